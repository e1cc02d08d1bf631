//! Runs the stages, once each and in order.

use crate::build::{Bundle, build};
use crate::check::check;
use crate::compiler;
use crate::crates::Crate;
use crate::load::load;
use crate::migrate::migrate;
use crate::notes;
use crate::packages::Packages;
use crate::print::print;
use crate::prune::prune;
use crate::relocate::relocate;
use crate::request::LeaveToJudge;
use crate::rustc::{Function, Rustc};
use anyhow::Result;

/// How a run differs from the first one, which has the default.
#[derive(Default)]
pub struct Attempt {
    /// Whether the crates that the judge has stay outside, though the request does not insist.
    pub turns_to_judge: bool,
    /// Whether the user's own crates stay whole, and the others are pruned by names alone.
    pub keeps_unused: bool,
}

/// The stages up to the check. They also serve a caller that wants the refusal and no bundle.
pub fn run_to_check<'a>(
    packages: &'a Packages,
    attempt: &Attempt,
) -> Result<(Vec<Crate<'a>>, Vec<Function>, Rustc<'a>)> {
    let request = packages.request;
    let leaves_to_judge = attempt.turns_to_judge || request.leave_to_judge == LeaveToJudge::Always;
    let mut crates = load(packages, leaves_to_judge)?;
    let rustc = compiler::set_up(request.rustc.as_deref(), packages, &crates)?;
    relocate(&mut crates, request.judge.edition);
    let pruned = prune(&mut crates, packages, &rustc, attempt.keeps_unused);
    let functions = check(&crates, pruned, packages, &rustc)?;
    Ok((crates, functions, rustc))
}

pub fn run(packages: &Packages, attempt: &Attempt) -> Result<Bundle> {
    let (mut crates, functions, rustc) = run_to_check(packages, attempt)?;
    migrate(&mut crates, &functions, packages, &rustc)?;
    let printed = print(&crates, packages.request)?;
    let mut bundle = build(printed, &crates, packages.request, &rustc)?;

    bundle.notes.extend(rustc.note.map(str::to_owned));
    bundle.notes.extend(notes::about(&crates, packages));
    Ok(bundle)
}
