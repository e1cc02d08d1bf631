//! Refuses a path that relocation made longer, in the arguments of a macro that can tell.

use crate::crates::Crate;
use crate::macro_uses::leading_to;
use crate::refusal::refusal;
use crate::syntax::{Kind, MacroPart, Token, find, is_at, is_call, matchers, occurs, transcribers};
use anyhow::Result;
use itertools::Itertools;

/// std's macros that print to standard error, where a longer path changes no answer.
const FOR_STANDARD_ERROR: &str = "assert assert_eq assert_ne compile_error debug_assert \
    debug_assert_eq debug_assert_ne eprint eprintln panic unimplemented unreachable";

pub fn ensure_no_path_is_inspected(crates: &[Crate]) -> Result<()> {
    // A macro such as `input!` also takes its tokens one by one, but it passes them all on, so a
    // path arrives whole. Only a macro that discards them can count them.
    let discarding = leading_to(crates, |definition| {
        any_rule(definition.rules, discards_token)
    });
    let inspecting = leading_to(crates, |definition| {
        let rules = definition.rules;
        let counts = discarding.contains(definition.name) && any_rule(rules, takes_tokens_singly);
        counts || stringifies(&rules.inner) || picks_rule_by_path(rules)
    });
    let is_added = |tokens: &[Token]| tokens[0].is("::") && tokens[0].origin.is_none();
    let is_affected_call = |tokens: &[Token]| {
        is_call(tokens, 1)
            && inspecting.contains(tokens[0].name())
            && occurs(&tokens[2].inner, &is_added)
    };
    for krate in crates {
        if let Some(call) = find(&krate.code.inner, &is_affected_call) {
            let name = &call.text;
            let reason = format!("`{name}!` reads the tokens of a path that is longer in a bundle");
            let way_out = "Import the item with `use`, and give the macro its bare name.";
            return Err(refusal(krate, call.origin.as_ref(), &reason, way_out));
        }
    }
    Ok(())
}

fn stringifies(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|index| match MacroPart::after(&tokens[..index]) {
        Some(MacroPart::Arguments("stringify")) => true,
        Some(MacroPart::Arguments(name)) if FOR_STANDARD_ERROR.split(' ').contains(name) => false,
        _ => stringifies(&tokens[index].inner),
    })
}

/// With a single rule, a path that no longer matches is a compile error, which the build reports.
fn picks_rule_by_path(rules: &Token) -> bool {
    matchers(rules).count() > 1 && matchers(rules).any(|matcher| matcher.mentions("::"))
}

fn any_rule(rules: &Token, is_wanted: fn(&Token, &Token) -> bool) -> bool {
    let mut pairs = matchers(rules).zip(transcribers(rules));
    pairs.any(|(matcher, body)| is_wanted(matcher, body))
}

fn discards_token(matcher: &Token, body: &Token) -> bool {
    let is_discarded = |tokens: &[Token]| is_tt(tokens) && !body.mentions(&tokens[0].text);
    occurs(&matcher.inner, &is_discarded) && !body.mentions("compile_error")
}

/// Whether a rule splits off the first token of a list, or repeats some code for each token.
fn takes_tokens_singly(matcher: &Token, body: &Token) -> bool {
    let is_list = |group: &Token| group.inner.len() == 3 && is_tt(&group.inner);
    let splits_off_first =
        |tokens: &[Token]| is_tt(tokens) && is_at(tokens, 3, &["$", "("]) && is_list(&tokens[4]);
    let list = find(&matcher.inner, &|tokens| is_list(&tokens[0]));
    let repeats_code = |tokens: &[Token]| match (tokens, list) {
        ([dollar, repeated, ..], Some(list)) if dollar.is("$") => {
            repeated.inner.len() > 1 && repeated.mentions(&list.inner[0].text)
        }
        _ => false,
    };
    occurs(&matcher.inner, &splits_off_first) || occurs(&body.inner, &repeats_code)
}

/// Whether `tokens` start with `$name:tt`.
fn is_tt(tokens: &[Token]) -> bool {
    tokens[0].kind == Kind::Variable && is_at(tokens, 1, &[":", "tt"])
}
