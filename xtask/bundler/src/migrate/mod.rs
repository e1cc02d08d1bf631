//! A bundle has one edition, so each crate must mean in it what it means in its own.
//!
//! rustc's migration lints know the differences. A crate from an older edition gets their fixes in
//! [`upgrade`], and one from a newer edition gets a [`backport`]. [`macros`] covers what the lints
//! do not look at. Code that would still run differently is refused.

mod backport;
mod lints;
mod macros;
mod upgrade;

use crate::crates::Crate;
use crate::groups::EditionGroups;
use crate::macro_uses::{Definition, definitions};
use crate::refusal::CompileErrors;
use crate::rustc::Rustc;
use crate::syntax::{is_at, occurs};
use anyhow::Result;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use itertools::Itertools;

pub fn migrate(crates: &mut [Crate], edition: Edition, rustc: &Rustc) -> Result<()> {
    if crates.iter().all(|it| it.edition == edition) {
        return Ok(());
    }
    macros::keep_meaning(crates, edition)?;
    upgrade::upgrade(crates, edition, rustc)?;
    for (older, newer) in [(E2018, E2021), (E2021, E2024)] {
        if edition <= older && crates.iter().any(|it| it.edition >= newer) {
            ensure_no_change(crates, edition, newer, edition, rustc)?;
        }
        if edition >= newer
            && let Some(unchecked) = unchecked_macro(crates, newer)
        {
            ensure_no_change(crates, older, newer, edition, rustc).map_err(|error| {
                if !error.is::<CompileErrors>() {
                    return error;
                }
                let reason = format!(
                    "`{}!` can be checked only if all the program compiles in {older}",
                    unchecked.name
                );
                lints::changes_meaning(
                    unchecked.krate,
                    unchecked.rules.origin.as_ref(),
                    edition,
                    &reason,
                    "Call a function in its place",
                )
            })?;
        }
    }
    backport::backport(crates, edition);
    Ok(())
}

/// An exported macro from before `newer` that may change its meaning there. The lints say nothing of
/// a macro from another crate, so [`upgrade`] misses its calls from a crate of another edition.
fn unchecked_macro<'a>(crates: &'a [Crate], newer: Edition) -> Option<Definition<'a>> {
    if crates.iter().map(|it| it.edition).all_equal() {
        return None;
    }
    definitions(crates).into_iter().find(|it| {
        let has = |text| it.rules.mentions(text);
        // 2021 changes what a closure captures, and 2024 whether temporaries outlive variables.
        let may_change = if newer == E2021 {
            has("move") && has(".")
        } else {
            has("let") && (has(".") || has("&"))
        };
        it.is_exported && it.krate.edition < newer && (may_change || has_into_iter(it))
    })
}

fn has_into_iter(definition: &Definition) -> bool {
    occurs(&definition.rules.inner, &|it| {
        is_at(it, 0, &[".", "into_iter"])
    })
}

/// Lints all `crates` as one of edition `older`, and fails if one that crosses into or out of
/// `newer` on its way to `edition` has code whose meaning changes there.
fn ensure_no_change(
    crates: &[Crate],
    older: Edition,
    newer: Edition,
    edition: Edition,
    rustc: &Rustc,
) -> Result<()> {
    let to = lints::Move::new(crates, edition);
    let mut crates = crates.to_vec();
    backport::backport(&mut crates, older);
    let question = format!("changes_in_{newer}_");
    let groups = EditionGroups::new(rustc, &question);
    let listed = groups.list(&crates);
    let report = groups.lint(&listed.listing, older, &[lints::group(newer)])?;
    for finding in report.of_level("warning")? {
        let Some(offset) = report.offset_in_code(&finding) else {
            continue;
        };
        let Some(krate) = listed.crate_at(&crates, offset) else {
            continue;
        };
        // The backported `into_iter` is reported wherever it is called, and is right for newer code.
        let is_affected = if finding.message.contains("will become ambiguous") {
            krate.edition < newer
        } else {
            (krate.edition < newer) != (edition < newer)
        };
        if is_affected {
            to.ensure_harmless(&finding, krate, listed.listing.origin_at(offset))?;
        }
    }
    Ok(())
}
