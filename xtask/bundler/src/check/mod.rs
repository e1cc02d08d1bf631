//! Refuses live code that a judge would not compile, or would run differently, in a single file.

mod buffers;
mod macros;
mod self_contained;
mod system;

use crate::crates::Crate;
use crate::packages::Packages;
use crate::prune::Pruned;
use crate::rustc::{Function, Rustc};
use anyhow::Result;

/// Returns the crates and their functions if nothing is in the way.
pub fn check<'a>(
    pruned: Pruned<'a>,
    packages: &Packages,
    rustc: &Rustc,
) -> Result<(Vec<Crate<'a>>, Vec<Function>)> {
    let request = packages.request;
    let crates = pruned.crates;
    // Where one of these keeps the code from compiling, it says more than rustc's errors.
    self_contained::ensure_no_stand_in(&crates)?;
    self_contained::ensure_self_contained(&crates)?;
    macros::ensure_callers_agree(&crates)?;
    macros::ensure_no_path_is_inspected(&crates)?;
    let functions = pruned.functions?;
    if pruned.cuts_solution {
        // rustc never saw what was cut, and an error in the solution is one all the same.
        packages.check_current_sources()?;
    }
    buffers::ensure_no_bypass(&crates, &functions, request.is_interactive)?;
    system::ensure_system_has_it(&crates, &request.judge.target, rustc)?;
    system::ensure_moved_code_is_seen(&crates, &request.judge, rustc)?;
    Ok((crates, functions))
}
