//! What rustc's migration lints mean for a bundle.

use crate::crates::Crate;
use crate::refusal::refusal;
use crate::rustc::Diagnostic;
use crate::syntax::{Origin, is_at, occurs};
use anyhow::{Error, Result};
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

/// A program's move to one edition.
#[derive(Clone, Copy)]
pub struct Move {
    edition: Edition,
    solution_has_destructor: bool,
}

impl Move {
    pub fn new(crates: &[Crate], edition: Edition) -> Self {
        let has_destructor =
            |krate: &Crate| occurs(&krate.code.inner, &|it| is_at(it, 0, &["Drop", "for"]));
        Self {
            edition,
            solution_has_destructor: crates.last().is_some_and(has_destructor),
        }
    }

    /// Fails if `finding`, which has no fix, means that `krate` would run differently.
    pub fn ensure_harmless(
        self,
        finding: &Diagnostic,
        krate: &Crate,
        origin: Option<&Origin>,
    ) -> Result<()> {
        let Some((lint, rewrite)) = CHANGES_MEANING
            .iter()
            .find(|(lint, _)| finding.is_from(&[lint]))
        else {
            return Ok(());
        };
        let mut change = finding.message.clone();
        // rustc reports any temporary of a generic type, as most iterator adaptors have. It is the
        // solution that chooses the type, so only a destructor of its own makes the order matter.
        let names_destructor = |note: &Diagnostic| {
            note.message.starts_with("`#") && note.message.ends_with("this custom destructor")
        };
        if *lint == "tail_expr_drop_order" && !finding.children.iter().any(names_destructor) {
            if !self.solution_has_destructor {
                return Ok(());
            }
            change += ", which the solution's `impl Drop` may notice";
        }
        Err(changes_meaning(
            krate,
            origin,
            self.edition,
            &change,
            rewrite,
        ))
    }
}

pub fn changes_meaning(
    krate: &Crate,
    origin: Option<&Origin>,
    edition: Edition,
    change: &str,
    rewrite: &str,
) -> Error {
    let own = krate.edition;
    let reason = format!("it is edition {own}, and may behave differently in {edition}: {change}");
    let way_out = format!(
        "{rewrite}, move the crate to edition {edition}, or pass --edition {own} if the judge has it."
    );
    refusal(krate, origin, &reason, &way_out)
}
