//! Keeps each macro call choosing the same rule.
//!
//! From 2021 on a `pat` takes `A | B`, and from 2024 on an `expr` takes `_` and `const { .. }`.

use crate::crates::Crate;
use crate::macro_uses::leading_to;
use crate::refusal::refusal;
use crate::syntax::{Kind, Token, find, is_at, is_call, matchers, occurs, snippet, visit_mut};
use anyhow::Result;
use cargo_metadata::Edition::{self, E2021, E2024};

pub fn keep_rules(crates: &mut [Crate], edition: Edition) -> Result<()> {
    ensure_same_rule(crates, edition, E2021, "pat", |tokens| tokens[1].is("|"))?;
    ensure_same_rule(crates, edition, E2024, "expr", |tokens| {
        let starts_argument = tokens[0].kind == Kind::Punctuation && !tokens[0].is("|");
        starts_argument && (tokens[1].is("_") || is_at(tokens, 1, &["const", "{"]))
    })?;
    // What was a `pat` before 2021 is a `pat_param` from then on. rustc's fixes cover `expr`.
    let crosses_2021 = |krate: &&mut Crate| krate.edition < E2021 && edition >= E2021;
    for krate in crates.iter_mut().filter(crosses_2021) {
        visit_mut(&mut krate.code.inner, &mut |before, token| {
            if let [.., name, colon] = before
                && name.kind == Kind::Variable
                && colon.is(":")
                && token.is("pat")
            {
                token.text = "pat_param".to_owned();
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Fails if a macro is given code that its `fragment` takes only `since` an edition that the bundle
/// is older than. `is_new` is given the token before some code, and then that code.
fn ensure_same_rule(
    crates: &[Crate],
    edition: Edition,
    since: Edition,
    fragment: &str,
    is_new: fn(&[Token]) -> bool,
) -> Result<()> {
    if edition >= since {
        return Ok(());
    }
    let takes_fragment =
        |matcher: &Token| occurs(&matcher.inner, &|tokens| is_at(tokens, 0, &[":", fragment]));
    let affected = leading_to(crates, |definition| {
        definition.krate.edition >= since
            && matchers(definition.rules).count() > 1
            && matchers(definition.rules).any(takes_fragment)
    });
    let has_new_code = |arguments: &Token| {
        let arguments = [&snippet(","), &arguments.inner[..]].concat();
        occurs(&arguments, &|tokens| tokens.len() > 1 && is_new(tokens))
    };
    let is_affected_call = |tokens: &[Token]| {
        is_call(tokens, 1) && affected.contains(tokens[0].name()) && has_new_code(&tokens[2])
    };
    for krate in crates {
        if let Some(call) = find(&krate.code.inner, &is_affected_call) {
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
