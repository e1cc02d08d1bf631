//! Refuses live code that a judge would not compile, or would run differently, in a single file.

mod buffers;
mod exported_macros;
mod inspected_paths;
mod judges_system;
mod self_contained;

use crate::crates::Crate;
use crate::packages::Packages;
use crate::prune::Pruned;
use crate::rustc::{Function, Rustc};
use anyhow::Result;

/// Returns the functions that `main` reaches, if nothing is in the way.
pub fn check(
    crates: &[Crate],
    pruned: Pruned,
    packages: &Packages,
    rustc: &Rustc,
) -> Result<Vec<Function>> {
    let request = packages.request;
    // These checks come first, as their messages name the cause and rustc's errors would not.
    self_contained::ensure_no_stand_in(crates)?;
    self_contained::ensure_self_contained(crates)?;
    exported_macros::ensure_callers_agree(crates)?;
    inspected_paths::ensure_no_path_is_inspected(crates)?;
    let functions = pruned.functions?;
    if pruned.cuts_solution {
        // rustc never saw the code that was cut, so have cargo report any error in it.
        packages.check_current_sources()?;
    }
    buffers::ensure_no_bypass(crates, &functions, request.is_interactive)?;
    judges_system::ensure_system_has_it(crates, &request.judge.target, rustc)?;
    judges_system::ensure_moved_code_is_seen(crates, &request.judge, rustc)?;
    Ok(functions)
}
