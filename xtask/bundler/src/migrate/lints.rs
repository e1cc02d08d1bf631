//! What rustc's migration lints mean for a bundle.

use super::drops;
use crate::refusal::changes_meaning;
use crate::rustc::{Diagnostic, Function, Location};
use anyhow::Result;
use cargo_metadata::Edition;

/// The lints on code that compiles in both editions and does something else, each with a way to
/// write it that means the same in all.
const CHANGES_MEANING: [(&str, &str); 6] = [
    ("array_into_iter", INTO_ITER),
    ("boxed_slice_into_iter", INTO_ITER),
    ("if_let_rescope", IF_LET),
    ("non_fmt_panics", "Start the message with a format string"),
    (
        "rust_2021_incompatible_closure_captures",
        "Bind the field to a variable before the closure",
    ),
    (
        "tail_expr_drop_order",
        "End the block with `let value = ..; value`",
    ),
];
const INTO_ITER: &str = "Call `.iter()` or `IntoIterator::into_iter(..)`";
pub const IF_LET: &str = "Write it as a `match`";

/// The lints on all that changes in `edition`.
pub fn group(edition: Edition) -> &'static str {
    match edition {
        Edition::E2018 => "rust-2018-compatibility",
        Edition::E2021 => "rust-2021-compatibility",
        _ => "rust-2024-compatibility",
    }
}

/// Fails if `finding`, which has no fix, means that its crate would run differently in `edition`.
pub fn ensure_harmless(
    finding: &Diagnostic,
    location: &Location,
    functions: &[Function],
    edition: Edition,
) -> Result<()> {
    let mut known = CHANGES_MEANING.iter();
    let Some((lint, rewrite)) = known.find(|(lint, _)| finding.is_from(&[lint])) else {
        return Ok(());
    };
    if *lint == "tail_expr_drop_order" && !drops::order_matters(finding, location, functions) {
        return Ok(());
    }
    Err(changes_meaning(
        location.krate,
        location.origin,
        edition,
        &finding.message,
        rewrite,
    ))
}
