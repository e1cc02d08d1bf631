//! What rustc's migration lints mean for a bundle.

use super::{Migration, drop_order};
use crate::refusal::changes_meaning;
use crate::rustc::{Diagnostic, Location, lint_of};
use anyhow::Result;
use cargo_metadata::Edition;

pub const IF_LET: &str = "Write it as a `match`";

/// The group of lints on all that changes in `edition`.
pub fn of_edition(edition: Edition) -> String {
    format!("rust-{edition}-compatibility")
}

/// Fails if `warning`, which has no fix, is about code that compiles in both editions and does
/// something else in each.
pub fn ensure_harmless(
    warning: &Diagnostic,
    location: &Location,
    migration: &Migration,
) -> Result<()> {
    let rewrite = match lint_of(warning) {
        "array_into_iter" | "boxed_slice_into_iter" => {
            "Call `.iter()` or `IntoIterator::into_iter(..)`"
        }
        "if_let_rescope" => IF_LET,
        "non_fmt_panics" => "Start the message with a format string",
        "rust_2021_incompatible_closure_captures" => {
            "Bind the field to a variable before the closure"
        }
        "tail_expr_drop_order" if drop_order::matters(warning, location, migration.functions) => {
            "End the block with `let value = ..; value`"
        }
        _ => return Ok(()),
    };
    let Location { krate, origin, .. } = *location;
    let edition = migration.edition;
    let change = &warning.message;
    Err(changes_meaning(krate, origin, edition, change, rewrite))
}
