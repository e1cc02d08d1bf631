//! Refuses the macro calls whose meaning relocation has changed.

use crate::crates::{Crate, exported_name};
use crate::macro_uses::{Definition, expansions, leading_to};
use crate::refusal::refusal;
use crate::syntax::{Kind, MacroPart, Token, find, is_at, is_call, matchers, occurs, transcribers};
use anyhow::Result;

/// std's macros that print to standard error, where a longer path changes no answer.
const FOR_STANDARD_ERROR: [&str; 12] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "compile_error",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "panic",
    "unimplemented",
    "unreachable",
];

/// Fails if an exported macro is still called where its body would mean something else.
pub fn ensure_callers_agree(crates: &[Crate]) -> Result<()> {
    let expansions = expansions(crates);
    for krate in crates {
        for (name, exported) in &krate.exported_macros {
            let calls = expansions.get(&exported_name(&krate.module, name));
            let mut calls = calls.into_iter().flatten();
            if let Some(call) = calls.find(|it| exported.differs_in.contains(&it.origin.file)) {
                let reason = format!(
                    "a `cfg`, `env!`, `include!` or `crate::` in `{name}!` means one thing in this \
                     call and another elsewhere, and a bundle has one copy of the macro"
                );
                let way_out =
                    "Move that code out of the macro, into an item that it names by `$crate::`.";
                return Err(refusal(krate, Some(&call.origin), &reason, way_out));
            }
        }
    }
    Ok(())
}

/// Fails if a path was rewritten in the arguments of a macro that can tell.
pub fn ensure_no_path_is_inspected(crates: &[Crate]) -> Result<()> {
    let inspectors = leading_to(crates, |it| {
        shows_arguments(&it.rules.inner) || picks_rule_by_path(it) || counts_tokens(it)
    });
    let is_added = |tokens: &[Token]| tokens[0].is("::") && tokens[0].origin.is_none();
    for krate in crates {
        let call = find(&krate.code.inner, &|tokens| {
            is_call(tokens, 1)
                && inspectors.contains(tokens[0].name())
                && occurs(&tokens[2].inner, &is_added)
        });
        if let Some(call) = call {
            let reason = format!(
                "`{}!` reads the tokens of a path that is longer in a bundle",
                call.text
            );
            let way_out = "Import the item with `use`, and give the macro its bare name.";
            return Err(refusal(krate, call.origin.as_ref(), &reason, way_out));
        }
    }
    Ok(())
}

fn shows_arguments(tokens: &[Token]) -> bool {
    (0..tokens.len()).any(|index| match MacroPart::after(&tokens[..index]) {
        Some(MacroPart::Arguments("stringify")) => true,
        Some(MacroPart::Arguments(name)) if FOR_STANDARD_ERROR.contains(&name) => false,
        _ => shows_arguments(&tokens[index].inner),
    })
}

/// With a single rule, a path that no longer matches is a compile error.
fn picks_rule_by_path(definition: &Definition) -> bool {
    matchers(definition.rules).count() > 1 && matchers(definition.rules).any(|it| it.mentions("::"))
}

/// Whether it does something for each token of a list, rather than passing the list on as it is.
fn counts_tokens(definition: &Definition) -> bool {
    let is_token =
        |tokens: &[Token]| tokens[0].kind == Kind::Variable && is_at(tokens, 1, &[":", "tt"]);
    let is_list = |tokens: &[Token]| tokens.len() == 3 && is_token(tokens);
    let splits_off_first = |tokens: &[Token]| {
        is_token(tokens) && is_at(tokens, 3, &["$", "("]) && is_list(&tokens[4].inner)
    };
    let mut rules = matchers(definition.rules).zip(transcribers(definition.rules));
    rules.any(|(matcher, body)| {
        let list = find(&matcher.inner, &|tokens| is_list(&tokens[0].inner));
        let repeats_more = |tokens: &[Token]| match (tokens, list) {
            ([dollar, repeated, next, ..], Some(list)) if dollar.is("$") => {
                let is_plain = repeated.inner.len() == 1 && (next.is("*") || next.is("+"));
                // A separator of `+` or `*` comes before the sign of the repetition.
                let has_separator = is_at(tokens, 3, &["*"]) || is_at(tokens, 3, &["+"]);
                repeated.mentions(&list.inner[0].text) && (!is_plain || has_separator)
            }
            _ => false,
        };
        occurs(&matcher.inner, &splits_off_first) || occurs(&body.inner, &repeats_more)
    })
}
