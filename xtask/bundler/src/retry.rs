//! Tries once more where a refusal leaves another way, and picks the error that says the most.

use crate::build::Bundle;
use crate::packages::Packages;
use crate::pipeline::{self, Attempt};
use crate::refusal::{Bypass, CompileErrors, Refusal};
use crate::request::{LeaveToJudge, Request};
use anyhow::{Error, Result, bail};
use cargo_metadata::Package;
use process::Cancel;

/// Bundles a binary. The error is a [`Refusal`] if only bundling is in the way.
pub fn bundle(request: &Request, cancel: &Cancel) -> Result<Bundle> {
    let _lock = process::lock_file(&request.cache.join("lock"), cancel, || {})?;
    let packages = Packages::resolve(request, cancel)?;
    let mut attempt = Attempt::default();
    let error = match pipeline::run(&packages, &attempt) {
        Err(error) if !error.is::<Bypass>() => error,
        result => return result,
    };

    attempt.turns_to_judge =
        request.leave_to_judge == LeaveToJudge::IfNeeded && !request.judge.crates.is_empty();
    let note = if error.is::<CompileErrors>() {
        packages.check()?;
        // Macros can mislead the pruner, and in a contest a larger file is better than none.
        attempt.keeps_unused = true;
        "pruning broke the bundle, so this one keeps unused code".to_owned()
    } else if attempt.turns_to_judge && error.is::<Refusal>() {
        let message = error.to_string();
        let first_line = message.lines().next().unwrap_or_default();
        let cause = first_line.trim_end_matches(':');
        format!("{cause}; so using the judge's own crates")
    } else {
        return explain(error, &packages);
    };
    match pipeline::run(&packages, &attempt) {
        Ok(mut bundle) => {
            bundle.notes.push(note);
            Ok(bundle)
        }
        // The second error may be about unused code, so the first one is the more useful.
        Err(_) if attempt.keeps_unused => explain(error, &packages),
        Err(second_error) => explain(second_error, &packages),
    }
}

/// The call with which a binary goes around grid-common's buffers, if it has one and can be read.
pub fn find_bypass(request: &Request, cancel: &Cancel) -> Result<Option<Bypass>> {
    let _lock = process::lock_file(&request.cache.join("lock"), cancel, || {})?;
    let packages = Packages::resolve(request, cancel)?;
    let checked = pipeline::run_to_check(&packages, &Attempt::default());
    Ok(checked.err().and_then(|error| error.downcast().ok()))
}

/// Fails with `error`, or with cargo's messages if it cannot build the source either.
fn explain(error: Error, packages: &Packages) -> Result<Bundle> {
    packages.cancel.check()?;
    // Where a dependency cannot be bundled, the user need not wait for cargo to build it.
    let refusal = error.downcast_ref::<Refusal>();
    if refusal.is_none_or(|refusal| refusal.dependency.is_none()) {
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
        let Package { name, edition, .. } = newer;
        message += &format!(
            "\n{name} is edition {edition}; pass --edition {edition} if the judge has it."
        );
    }
    bail!(Refusal::new(message))
}
