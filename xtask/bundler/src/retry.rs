//! Tries once more where a refusal leaves another way, and picks the error that says the most.

use crate::packages::Packages;
use crate::pipeline::{self, Attempt, Bundle};
use crate::refusal::{Bypass, CompileErrors, Refusal};
use crate::request::{LeaveToJudge, Request};
use anyhow::{Error, Result};
use process::Cancel;

/// Bundles a binary. The error is a [`Refusal`] if only bundling is in the way.
pub fn bundle(request: &Request, cancel: &Cancel) -> Result<Bundle> {
    let _lock = process::lock_file(&request.cache.join("lock"), cancel, || {})?;
    let packages = Packages::resolve(request, cancel)?;
    let mut attempt = Attempt::first(request);
    let error = match pipeline::run(&packages, &attempt) {
        Ok(bundle) => return Ok(bundle),
        Err(error) => error,
    };

    if error.is::<Bypass>() {
        return Err(error);
    }
    let may_turn_to_judge =
        request.leave_to_judge == LeaveToJudge::IfNeeded && !request.judge.crates.is_empty();
    attempt.leaves_to_judge |= may_turn_to_judge;
    let note = if error.is::<CompileErrors>() {
        packages.check()?;
        // Macros can mislead the pruner, and in a contest a larger file beats none.
        attempt.keeps_unused = true;
        "the pruned bundle did not compile, so this one keeps unused code".to_owned()
    } else if may_turn_to_judge && let Some(Refusal { message, .. }) = error.downcast_ref() {
        let cause = message.lines().next().unwrap_or(message);
        format!(
            "{}; so using the judge's own crates",
            cause.trim_end_matches(':')
        )
    } else {
        return explain(error, &packages);
    };
    match pipeline::run(&packages, &attempt) {
        Ok(mut bundle) => {
            bundle.notes.push(note);
            Ok(bundle)
        }
        // What is wrong with unused code is of no interest.
        Err(_) if attempt.keeps_unused => explain(error, &packages),
        Err(second_error) => explain(second_error, &packages),
    }
}

/// The call with which a binary goes around grid-common's buffers, if it has one and can be read.
pub fn find_bypass(request: &Request, cancel: &Cancel) -> Result<Option<Bypass>> {
    let _lock = process::lock_file(&request.cache.join("lock"), cancel, || {})?;
    let packages = Packages::resolve(request, cancel)?;
    let checked = pipeline::run_to_check(&packages, &Attempt::first(request));
    Ok(checked.err().and_then(|error| error.downcast().ok()))
}

/// Fails with `error`, or with cargo's messages if it cannot build the source either.
fn explain(error: Error, packages: &Packages) -> Result<Bundle> {
    packages.cancel.check()?;
    // A crate that cannot be bundled is no reason to wait for cargo to build it.
    let refusal = error.downcast_ref::<Refusal>();
    if refusal.is_none_or(|it| it.dependency.is_none()) {
        packages.check()?;
    }
    let CompileErrors(errors) = error.downcast()?;
    let edition = packages.request.judge.edition;
    let compiler = match packages.request.rustc {
        Some(_) => " with the judge's version of rustc",
        None => "",
    };
    let mut message = format!(
        "the bundle does not compile as edition {edition}{compiler}, though cargo builds its source:\n\
         {errors}\nRewrite that code so that the judge's compiler takes it."
    );
    if let Some(newer) = packages.in_build().find(|it| it.edition > edition) {
        let (name, own) = (&newer.name, newer.edition);
        message += &format!("\n{name} is edition {own}; pass --edition {own} if the judge has it.");
    }
    let dependency = None;
    Err(Refusal {
        message,
        dependency,
    }
    .into())
}
