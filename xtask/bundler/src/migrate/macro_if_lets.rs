//! Keeps the meaning of `if let .. else` inside `macro_rules`, where rustc's lint does not look.
//!
//! Edition 2024 drops the temporaries of the tested value before the `else`, and 2021 after it.

use super::lints::IF_LET;
use crate::crates::Crate;
use crate::refusal::changes_meaning;
use crate::syntax::{Kind, MacroPart, Token, follows, is_at, snippet, transcribers_mut, visit_mut};
use anyhow::Result;
use cargo_metadata::Edition::{self, E2024};

/// After one of these in a condition, the next braces need not be the block of the `if`.
const OBSCURES_BLOCK: [&str; 10] = [
    ";", "async", "const", "for", "if", "let", "loop", "match", "unsafe", "while",
];

/// Rewrites or refuses them in a crate that moves into or out of 2024 on its way to `edition`.
pub fn keep_temporaries(krate: &mut Crate, edition: Edition) -> Result<()> {
    let is_older = krate.edition < E2024;
    let mut unclear = Vec::new();
    visit_mut(&mut krate.code.inner, &mut |before, rules| {
        if let Some(MacroPart::Rules(_)) = MacroPart::after(before) {
            let bodies = transcribers_mut(rules);
            unclear.extend(bodies.filter_map(|body| mend_if_lets(body, is_older)));
        }
        Ok(())
    })?;
    let Some(token) = unclear.first() else {
        return Ok(());
    };
    let origin = token.origin.as_ref();
    let change = "an `if let` in a macro drops its temporaries before the `else` only from 2024 on";
    Err(changes_meaning(krate, origin, edition, change, IF_LET))
}

/// Rewrites each `if let .. else` in `group` as the `match` that it is before 2024, if the code
/// `is_older`. Returns the `if` of one that may have temporaries and cannot be rewritten.
fn mend_if_lets(group: &mut Token, is_older: bool) -> Option<Token> {
    for index in (0..group.inner.len()).rev() {
        if let Some(unclear) = mend_if_lets(&mut group.inner[index], is_older) {
            return Some(unclear);
        }
        let tokens = &group.inner;
        // A repetition may hold the `else`, as in `$(else { .. })?`.
        let is_else = |token: &Token| {
            token.is("else") || (token.is("(") && is_at(&token.inner, 0, &["else"]))
        };
        if !is_at(tokens, index, &["if", "let"]) || !tokens[index..].iter().any(is_else) {
            continue;
        }
        if let Some((value, block)) = parts_of_if(tokens, index) {
            let may_make_temporary =
                |token: &Token| matches!(token.kind, Kind::Group | Kind::Variable);
            let has_temporaries = tokens[value..block].iter().any(may_make_temporary);
            let next = tokens[block + 1..].iter().find(|token| !token.is("$"));
            let has_else = next.is_some_and(is_else);
            if !has_temporaries || !has_else {
                continue;
            }
            if is_older && let Some(end) = end_of_else(tokens, block) {
                let replacement = as_match(tokens, [index, value, block, end]);
                group.replace(index..end, replacement);
                continue;
            }
        }
        return Some(tokens[index].clone());
    }
    None
}

/// Where the value that the `if` at `start` tests begins, and where its block is.
fn parts_of_if(tokens: &[Token], start: usize) -> Option<(usize, usize)> {
    let mut value = start + 1;
    if is_at(tokens, value, &["let"]) {
        let is_equals = |&at: &usize| tokens[at].is("=") && !follows(tokens, at, ".");
        value = (value..tokens.len()).find(is_equals)? + 1;
    }
    let is_block = |&at: &usize| tokens[at].is("{") || is_at(tokens, at + 1, &["else"]);
    let block = (value + 1..tokens.len()).find(is_block)?;
    let condition = &tokens[value..block];
    let is_obscured = condition.iter().any(|it| it.is_any(&OBSCURES_BLOCK));
    (!is_obscured && !follows(tokens, block, "!")).then_some((value, block))
}

/// Where the chain of `else`s after the `block` of an `if` ends.
fn end_of_else(tokens: &[Token], block: usize) -> Option<usize> {
    match &tokens[block + 1..] {
        [keyword, next, ..] if keyword.is("else") && next.is("if") => {
            end_of_else(tokens, parts_of_if(tokens, block + 2)?.1)
        }
        [keyword, next, ..]
            if keyword.is("else") && (next.is("{") || next.kind == Kind::Variable) =>
        {
            Some(block + 3)
        }
        // A repetition may go on with the chain.
        [next, ..] if next.is_any(&["else", "$"]) => None,
        _ => Some(block + 1),
    }
}

/// The `if let` from `start` to `end` as a `match`, in braces if it follows an `else`.
fn as_match(tokens: &[Token], [start, value, block, end]: [usize; 4]) -> Vec<Token> {
    let mut code = snippet("match {}");
    code[1].inner = [
        &tokens[start + 2..value - 1],
        &snippet(" =>"),
        &tokens[block..=block],
        &snippet(", _ =>"),
        &tokens[block + 2..end],
    ]
    .concat();
    code.splice(1..1, tokens[value..block].iter().cloned());
    if !follows(tokens, start, "else") {
        return code;
    }
    let mut braces = snippet("{}");
    braces[0].inner = code;
    braces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::migrate::macro_fragments::keep_rules;
    use crate::test_crates;

    #[test]
    fn an_older_macro_keeps_its_patterns_and_its_temporaries() {
        let library = "macro_rules! m { ($p:pat, $e:expr, $then:block) => {
                if let $p = $e $then else if a { 1 } else { 2 };
                if a { 0 } else if let 0..=9 = f() { 1 } else { 2 };
                if let Some(_) = no.temporary { 1 } else { 2 };
                if let Some(_) = no_else() { 1 }
            } }";
        let mut crates = test_crates::program(Edition::E2018, library, "");
        keep_rules(&mut crates, E2024).unwrap();
        keep_temporaries(&mut crates[0], E2024).unwrap();
        insta::assert_snapshot!(crates[0].code, @r"
        macro_rules! m { ($p:pat_param, $e:expr, $then:block) => {
            match $e { $p => $then, _ => if a { 1 } else { 2 }};
            if a { 0 } else {match f() { 0..=9 => { 1 }, _ => { 2 }}};
            if let Some(_) = no.temporary { 1 } else { 2 };
            if let Some(_) = no_else() { 1 }
        } }
        ");
    }
}
