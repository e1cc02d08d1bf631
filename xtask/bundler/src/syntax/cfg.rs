//! Evaluates `cfg` predicates.

use super::{Kind, Token, comma_separated, is_at, occurs};

/// Whether `predicate` holds, or `None` if that is not known. `is_set` answers for one option,
/// given its name and its value. What a macro has yet to fill in is never known.
pub fn evaluate_cfg(
    predicate: &[Token],
    is_set: &impl Fn(&str, Option<&str>) -> Option<bool>,
) -> Option<bool> {
    let (first, rest) = predicate.split_first()?;
    match rest {
        _ if first.kind != Kind::Word => None,
        [] => is_set(first.name(), None),
        [equals, value] if equals.is("=") => is_set(first.name(), Some(&value.string_value()?)),
        [operands] if operands.is("(") => {
            let operands = comma_separated(&operands.inner);
            let values: Vec<_> = operands.map(|part| evaluate_cfg(part, is_set)).collect();
            let is_known = !values.contains(&None);
            match first.name() {
                "all" if values.contains(&Some(false)) => Some(false),
                "all" => is_known.then_some(true),
                "any" if values.contains(&Some(true)) => Some(true),
                "any" => is_known.then_some(false),
                "not" => values.first()?.map(|value| !value),
                _ => None,
            }
        }
        _ => None,
    }
}

/// An option as `--cfg` takes it.
pub fn cfg_option(name: &str, value: Option<&str>) -> String {
    value.map_or_else(|| name.to_owned(), |value| format!("{name}={value:?}"))
}

/// Whether `code` has a `#[cfg]` that loading left to the judge's compiler.
pub fn has_open_cfg(code: &[Token]) -> bool {
    occurs(code, &|tokens| {
        (is_at(tokens, 0, &["cfg", "("]) && is_open(&tokens[1])) || tokens[0].is("cfg_select")
    })
}

/// Whether `code` has a `cfg!` that loading left to the judge's compiler.
pub fn calls_open_cfg(code: &[Token]) -> bool {
    occurs(code, &|tokens| {
        is_at(tokens, 0, &["cfg", "!"]) && tokens.get(2).is_some_and(is_open)
    })
}

/// Loading turns each predicate that it can decide into `all()` or `any()`.
fn is_open(predicate: &Token) -> bool {
    !matches!(&predicate.inner[..], [_, operands] if operands.inner.is_empty())
}
