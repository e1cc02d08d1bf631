//! A bundle has one edition, so each crate must mean in it what it means in its own.
//!
//! rustc's migration [`lints`] know the differences. A crate from an older edition gets their fixes
//! in [`upgrade`], and one from a newer edition gets a [`backport`]. [`macro_fragments`],
//! [`macro_if_lets`] and [`witness`] cover what the lints do not look at, and [`drop_order`] clears
//! what they only suspect. Code that would still run differently is refused.

mod backport;
mod drop_order;
mod lints;
mod macro_fragments;
mod macro_if_lets;
mod upgrade;
mod witness;

use crate::compiler;
use crate::crates::Crate;
use crate::macro_uses::{Definition, definitions};
use crate::packages::Packages;
use crate::refusal::{CompileErrors, changes_meaning};
use crate::rustc::{Function, GroupCompiler, Rustc};
use crate::syntax::{Token, is_at, occurs};
use anyhow::{Error, Result};
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use itertools::Itertools;

/// What every step of a migration needs.
struct Migration<'a> {
    /// The bundle's edition.
    edition: Edition,
    /// The functions that `main` reaches.
    functions: &'a [Function],
    rustc: &'a Rustc<'a>,
}

pub fn migrate(
    crates: &mut [Crate],
    functions: &[Function],
    packages: &Packages,
    rustc: &Rustc,
) -> Result<()> {
    let edition = packages.request.judge.edition;
    if crates.iter().all(|it| it.edition == edition) {
        return Ok(());
    }
    // Only a compiler that has an edition knows what changed in it.
    let newest = rustc.newest_edition();
    let rustc = if crates.iter().any(|krate| krate.edition > newest) {
        &compiler::set_up(None, packages, crates)?
    } else {
        rustc
    };
    let migration = Migration {
        edition,
        functions,
        rustc,
    };

    macro_fragments::keep_rules(crates, edition)?;
    let crosses_2024 = |krate: &&mut Crate| (krate.edition < E2024) != (edition < E2024);
    for krate in crates.iter_mut().filter(crosses_2024) {
        macro_if_lets::keep_temporaries(krate, edition)?;
        witness::insert(&mut krate.code);
    }
    upgrade::upgrade(crates, &migration)?;
    for (older, newer) in [(E2018, E2021), (E2021, E2024)] {
        if edition <= older && crates.iter().any(|krate| krate.edition >= newer) {
            ensure_no_change(crates, edition, newer, &migration)?;
        }
        if edition >= newer
            && let Some(unchecked) = unchecked_macro(crates, newer)
        {
            let result = ensure_no_change(crates, older, newer, &migration);
            if result.as_ref().is_err_and(Error::is::<CompileErrors>) {
                let Definition { krate, name, .. } = unchecked;
                let origin = unchecked.rules.origin.as_ref();
                let change =
                    format!("`{name}!` can be checked only if all the program compiles in {older}");
                let rewrite = "Call a function in its place";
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

/// An exported macro from before `newer` that may change its meaning there. The lints say nothing
/// of a macro from another crate, so [`upgrade`] misses its calls from a crate of another edition.
fn unchecked_macro<'a>(crates: &'a [Crate], newer: Edition) -> Option<Definition<'a>> {
    if crates.iter().map(|it| it.edition).all_equal() {
        return None;
    }
    let calls_into_iter = |tokens: &[Token]| is_at(tokens, 0, &[".", "into_iter"]);
    definitions(crates).into_iter().find(|definition| {
        let has = |text| definition.rules.mentions(text);
        // 2021 changes what a closure captures. 2024 changes whether temporaries outlive variables,
        // and a witness is such a variable.
        let may_change = match newer {
            E2021 => has("move") && has("."),
            _ => has("let") && (has(".") || has("&")),
        };
        definition.is_exported
            && definition.krate.edition < newer
            && (may_change || occurs(&definition.rules.inner, &calls_into_iter))
    })
}

/// Lints all `crates` as one of edition `older`, and fails if one that moves into or out of `newer`
/// has code whose meaning changes there.
fn ensure_no_change(
    crates: &[Crate],
    older: Edition,
    newer: Edition,
    migration: &Migration,
) -> Result<()> {
    let mut crates = crates.to_vec();
    backport::backport(&mut crates, older);
    let compiler = GroupCompiler::new(migration.rustc, format!("changes_in_{newer}_"));
    let group = compiler.compile(&crates, older, &[lints::of_edition(newer)])?;
    for warning in group.report.warnings()? {
        let Some(location) = group.locate(&crates, &warning) else {
            continue;
        };
        let is_older = location.krate.edition < newer;
        // rustc reports every call of the backported `into_iter`, but in newer code those are
        // right.
        let is_affected = if warning.message.contains("will become ambiguous") {
            is_older
        } else {
            is_older != (migration.edition < newer)
        };
        if is_affected {
            lints::ensure_harmless(&warning, &location, migration)?;
        }
    }
    Ok(())
}
