//! A bundle has one edition, so each crate must mean in it what it means in its own.
//!
//! rustc's migration lints know the differences. A crate from an older edition gets their fixes in
//! [`upgrade`], and one from a newer edition gets a [`backport`]. [`macros`] and [`witness`] cover
//! what the lints do not look at, and [`drops`] clears what they only suspect. Code that would still
//! run differently is refused.

mod backport;
mod drops;
mod lints;
mod macros;
mod upgrade;
mod witness;

use crate::compilers::Compilers;
use crate::crates::Crate;
use crate::macro_uses::{Definition, definitions};
use crate::refusal::{CompileErrors, changes_meaning};
use crate::rustc::{EditionGroups, Function, Rustc};
use crate::syntax::{Token, is_at, occurs};
use anyhow::{Error, Result};
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use itertools::Itertools;

pub fn migrate(
    crates: &mut [Crate],
    functions: &[Function],
    edition: Edition,
    compilers: &Compilers,
) -> Result<()> {
    if crates.iter().all(|it| it.edition == edition) {
        return Ok(());
    }
    // Only a compiler that has an edition knows what changed in it.
    let newest = compilers.judges.newest_edition();
    let rustc = if crates.iter().any(|krate| krate.edition > newest) {
        &compilers.cargos()?
    } else {
        &compilers.judges
    };
    macros::keep_meaning(crates, edition)?;
    let crosses_2024 = |it: &&mut Crate| (it.edition < E2024) != (edition < E2024);
    for krate in crates.iter_mut().filter(crosses_2024) {
        witness::insert(&mut krate.code);
    }
    upgrade::upgrade(crates, functions, edition, rustc)?;
    for (older, newer) in [(E2018, E2021), (E2021, E2024)] {
        if edition <= older && crates.iter().any(|it| it.edition >= newer) {
            ensure_no_change(crates, functions, edition, newer, edition, rustc)?;
        }
        if edition >= newer
            && let Some(unchecked) = unchecked_macro(crates, newer)
        {
            let result = ensure_no_change(crates, functions, older, newer, edition, rustc);
            if result.as_ref().is_err_and(Error::is::<CompileErrors>) {
                let Definition {
                    krate, name, rules, ..
                } = unchecked;
                let change =
                    format!("`{name}!` can be checked only if all the program compiles in {older}");
                let (origin, rewrite) = (rules.origin.as_ref(), "Call a function in its place");
                return Err(changes_meaning(krate, origin, edition, &change, rewrite));
            }
            result?;
        }
    }
    for krate in crates.iter_mut().filter(crosses_2024) {
        witness::remove(&mut krate.code);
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
    let calls_into_iter = |tokens: &[Token]| is_at(tokens, 0, &[".", "into_iter"]);
    definitions(crates).into_iter().find(|it| {
        let has = |text| it.rules.mentions(text);
        // 2021 changes what a closure captures, and 2024 whether temporaries outlive variables,
        // of which a witness is one.
        let may_change = if newer == E2021 {
            has("move") && has(".")
        } else {
            has("let") && (has(".") || has("&"))
        };
        it.is_exported
            && it.krate.edition < newer
            && (may_change || occurs(&it.rules.inner, &calls_into_iter))
    })
}

/// Lints all `crates` as one of edition `older`, and fails if one that crosses into or out of
/// `newer` on its way to `edition` has code whose meaning changes there.
fn ensure_no_change(
    crates: &[Crate],
    functions: &[Function],
    older: Edition,
    newer: Edition,
    edition: Edition,
    rustc: &Rustc,
) -> Result<()> {
    let mut crates = crates.to_vec();
    backport::backport(&mut crates, older);
    let question = format!("changes_in_{newer}_");
    let mut groups = EditionGroups::new(rustc, &question);
    let listed = groups.list(&crates);
    let report = groups.lint(&listed.listing, older, &[lints::group(newer)])?;
    for finding in report.of_level("warning")? {
        let Some(location) = listed.locate(&crates, &report, &finding) else {
            continue;
        };
        // The backported `into_iter` is reported wherever it is called, and is right for newer code.
        let is_affected = if finding.message.contains("will become ambiguous") {
            location.krate.edition < newer
        } else {
            (location.krate.edition < newer) != (edition < newer)
        };
        if is_affected {
            lints::ensure_harmless(&finding, &location, functions, edition)?;
        }
    }
    Ok(())
}
