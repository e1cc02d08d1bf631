//! Runs the stages, once each and in order.

use crate::build::{Bundle, build};
use crate::check::check;
use crate::compilers::Compilers;
use crate::crates::Crate;
use crate::load::load;
use crate::migrate::migrate;
use crate::notes;
use crate::packages::Packages;
use crate::print::print;
use crate::prune::prune;
use crate::relocate::relocate;
use crate::request::{LeaveToJudge, Request};
use crate::rustc::Function;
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

/// A program that nothing stands in the way of, before it moves to the judge's edition.
pub struct Checked<'a> {
    crates: Vec<Crate<'a>>,
    functions: Vec<Function>,
    compilers: Compilers<'a>,
}

/// The stages up to the check. They also serve a caller that wants the refusal and no bundle.
pub fn run_to_check<'a>(packages: &'a Packages, attempt: &Attempt) -> Result<Checked<'a>> {
    let mut crates = load(packages, attempt.leaves_to_judge)?;
    let compilers = Compilers::resolve(packages, &crates)?;
    relocate(&mut crates, packages.request.judge.edition);
    let pruned = prune(&crates, &compilers, attempt.keeps_unused);
    let (crates, functions) = check(pruned, packages, &compilers.judges)?;
    Ok(Checked {
        crates,
        functions,
        compilers,
    })
}

pub fn run(packages: &Packages, attempt: &Attempt) -> Result<Bundle> {
    let request = packages.request;
    let Checked {
        mut crates,
        functions,
        compilers,
    } = run_to_check(packages, attempt)?;
    migrate(&mut crates, &functions, request.judge.edition, &compilers)?;
    let printed = print(&crates, request)?;
    let mut bundle = build(printed, &crates, request, &compilers.judges)?;

    bundle.notes.extend(compilers.note);
    bundle.notes.extend(notes::about(&crates, packages));
    Ok(bundle)
}
