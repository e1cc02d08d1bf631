//! The changes between editions that rustc's lints do not report inside `macro_rules`.

use super::lints::IF_LET;
use crate::crates::Crate;
use crate::macro_uses::leading_to;
use crate::refusal::{changes_meaning, refusal};
use crate::syntax::{
    Kind, MacroPart, Token, find, follows, is_at, is_call, matchers, occurs, snippet,
    transcribers_mut, visit_mut,
};
use anyhow::Result;
use cargo_metadata::Edition::{self, E2021, E2024};

/// After one of these in a condition, the next braces need not be the block of the `if`.
const OBSCURES_BLOCK: [&str; 10] = [
    ";", "async", "const", "for", "if", "let", "loop", "match", "unsafe", "while",
];

pub fn keep_meaning(crates: &mut [Crate], edition: Edition) -> Result<()> {
    // From 2021 on a `pat` takes `A | B`, and from 2024 on an `expr` takes `_` and `const { .. }`.
    ensure_same_rule(crates, edition, (E2021, "pat"), |it| it[1].is("|"))?;
    ensure_same_rule(crates, edition, (E2024, "expr"), |it| {
        let starts_argument = it[0].kind == Kind::Punctuation && !it[0].is("|");
        starts_argument && (it[1].is("_") || is_at(it, 1, &["const", "{"]))
    })?;

    for krate in crates {
        let (own, mut unclear) = (krate.edition, None);
        visit_mut(&mut krate.code, &mut |group, index| {
            if let Some(MacroPart::Rules(_)) = MacroPart::after(&group.inner[..index]) {
                let rules = &mut group.inner[index];
                if own < E2021 && edition >= E2021 {
                    narrow_patterns(rules)?;
                }
                if (own < E2024) != (edition < E2024) {
                    let found =
                        transcribers_mut(rules).find_map(|it| mend_if_lets(it, own < E2024));
                    unclear = unclear.take().or(found);
                }
            }
            Ok(())
        })?;
        if let Some(token) = unclear {
            let change =
                "an `if let` in a macro drops its temporaries before the `else` only from 2024 on";
            return Err(changes_meaning(
                krate,
                token.origin.as_ref(),
                edition,
                change,
                IF_LET,
            ));
        }
    }
    Ok(())
}

/// Fails if a macro is given code that its `fragment` takes only `since` an edition that the bundle
/// is older than, as another rule may then be chosen. `is_new` looks at the second of its tokens.
fn ensure_same_rule(
    crates: &[Crate],
    edition: Edition,
    (since, fragment): (Edition, &str),
    is_new: fn(&[Token]) -> bool,
) -> Result<()> {
    if edition >= since {
        return Ok(());
    }
    let affected = leading_to(crates, |it| {
        let takes_fragment =
            |matcher: &Token| occurs(&matcher.inner, &|it| is_at(it, 0, &[":", fragment]));
        it.krate.edition >= since
            && matchers(it.rules).count() > 1
            && matchers(it.rules).any(takes_fragment)
    });
    let has_new_code = |arguments: &Token| {
        let arguments = [&snippet(","), &arguments.inner[..]].concat();
        occurs(&arguments, &|it| it.len() > 1 && is_new(it))
    };
    for krate in crates {
        let is_affected = |it: &[Token]| {
            is_call(it, 1) && affected.contains(it[0].name()) && has_new_code(&it[2])
        };
        if let Some(call) = find(&krate.code.inner, &is_affected) {
            let reason = format!(
                "`{}!` is given code that its `{fragment}` takes in {since}, and not in {edition}",
                call.text
            );
            let way_out = format!(
                "Put that argument in parentheses, or pass --edition {since} if the judge has it."
            );
            return Err(refusal(krate, call.origin.as_ref(), &reason, &way_out));
        }
    }
    Ok(())
}

/// What was a `pat` before 2021 is a `pat_param` from then on.
fn narrow_patterns(rules: &mut Token) -> Result<()> {
    visit_mut(rules, &mut |group, index| {
        if group.inner[index].kind == Kind::Variable
            && is_at(&group.inner, index + 1, &[":", "pat"])
        {
            group.inner[index + 2].text = "pat_param".to_owned();
        }
        Ok(())
    })
}

/// Rewrites each `if let .. else` in `group` as the `match` that it is before 2024, if the code
/// `is_older`. Returns the `if` of one that may have temporaries and cannot be rewritten.
fn mend_if_lets(group: &mut Token, is_older: bool) -> Option<Token> {
    for index in (0..group.inner.len()).rev() {
        if let Some(unclear) = mend_if_lets(&mut group.inner[index], is_older) {
            return Some(unclear);
        }
        let tokens = &group.inner;
        let is_else = |it: &Token| it.is("else") || (it.is("(") && is_at(&it.inner, 0, &["else"]));
        if !is_at(tokens, index, &["if", "let"]) || !tokens[index..].iter().any(is_else) {
            continue;
        }
        if let Some((value, block)) = parts_of_if(tokens, index) {
            let has_temporaries = tokens[value..block]
                .iter()
                .any(|it| matches!(it.kind, Kind::Group | Kind::Variable));
            let has_else = tokens[block + 1..]
                .iter()
                .find(|it| !it.is("$"))
                .is_some_and(is_else);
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
        value = 1
            + (value..tokens.len()).find(|&at| tokens[at].is("=") && !follows(tokens, at, "."))?;
    }
    let is_block = |&at: &usize| tokens[at].is("{") || is_at(tokens, at + 1, &["else"]);
    let block = (value + 1..tokens.len()).find(is_block)?;
    let is_obscured = tokens[value..block]
        .iter()
        .any(|it| OBSCURES_BLOCK.contains(&it.name()));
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
        [next, ..] if next.is("else") || next.is("$") => None,
        _ => Some(block + 1),
    }
}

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
    use crate::sample;

    #[test]
    fn an_older_macro_keeps_its_patterns_and_its_temporaries() {
        let library = "macro_rules! m { ($p:pat, $e:expr, $then:block) => {
                if let $p = $e $then else if a { 1 } else { 2 };
                if a { 0 } else if let 0..=9 = f() { 1 } else { 2 };
                if let Some(_) = no.temporary { 1 } else { 2 };
                if let Some(_) = no_else() { 1 }
            } }";
        let mut crates = sample::program(Edition::E2018, library, "");
        keep_meaning(&mut crates, E2024).unwrap();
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
