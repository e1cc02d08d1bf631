//! Runs the stages, once each and in order.

use crate::build::{Bundle, build};
use crate::check::check;
use crate::compilers::Compilers;
use crate::load::load;
use crate::migrate::migrate;
use crate::notes;
use crate::packages::Packages;
use crate::print::print;
use crate::prune::prune;
use crate::relocate::relocate;
use crate::request::{LeaveToJudge, Request};
use anyhow::Result;

/// One way to make a bundle.
pub struct Attempt {
    /// Whether the crates that the judge has stay outside.
    pub leaves_to_judge: bool,
    /// Whether the user's own crates stay whole, and the others are pruned by names alone.
    pub keeps_unused: bool,
}

impl Attempt {
    pub fn first(request: &Request) -> Self {
        Self {
            leaves_to_judge: request.leave_to_judge == LeaveToJudge::Always,
            keeps_unused: false,
        }
    }
}

pub fn run(packages: &Packages, attempt: &Attempt) -> Result<Bundle> {
    let request = packages.request;
    let edition = request.judge.edition;

    let mut crates = load(packages, attempt.leaves_to_judge)?;
    let compilers = Compilers::resolve(packages, &crates)?;
    relocate(&mut crates, edition);
    let pruned = prune(&crates, &compilers, attempt.keeps_unused);
    let (mut crates, functions) = check(pruned, packages, &compilers.judges)?;
    migrate(&mut crates, &functions, edition, &compilers)?;
    let printed = print(&crates, request)?;
    let mut bundle = build(printed, &crates, request, &compilers.judges)?;

    bundle.notes.extend(compilers.note);
    bundle.notes.extend(notes::about(&crates, packages));
    Ok(bundle)
}

/// The stages up to the check alone, for a caller that wants the refusal and no bundle.
pub fn run_to_check(packages: &Packages, attempt: &Attempt) -> Result<()> {
    let mut crates = load(packages, attempt.leaves_to_judge)?;
    let compilers = Compilers::resolve(packages, &crates)?;
    relocate(&mut crates, packages.request.judge.edition);
    let pruned = prune(&crates, &compilers, attempt.keeps_unused);
    check(pruned, packages, &compilers.judges).map(drop)
}
