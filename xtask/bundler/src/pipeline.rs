//! Runs the stages in order, and once more if a refusal leaves another way.

use crate::build::{Executable, build};
use crate::crates::Crate;
use crate::packages::Packages;
use crate::refusal::{CompileErrors, Refusal};
use crate::request::{LeaveToJudge, Request};
use crate::rustc::Rustc;
use crate::{cache, judge_crates, load, migrate, notes, print, prune, refuse, relocate};
use anyhow::{Error, Result};
use cargo_metadata::semver::Version;
use itertools::Itertools;
use process::Cancel;
use std::path::Path;

/// One source file that fits the judge's limit and compiles.
#[derive(Debug)]
pub struct Bundle {
    pub source: String,
    /// Its size as [`Judge::max_bytes`](crate::Judge::max_bytes) counts it.
    pub bytes: usize,
    pub executable: Executable,
    /// What the user may want to know of how it was made, a sentence each.
    pub notes: Vec<String>,
    /// The compiler's warnings, with their places in the user's files, or nothing.
    pub warnings: String,
    pub rustc_version: Version,
}

/// Bundles a binary. The error is a [`Refusal`] if only bundling is in the way.
pub fn bundle(request: &Request, cancel: &Cancel) -> Result<Bundle> {
    let _lock = cache::lock(&request.cache, cancel)?;
    let packages = Packages::resolve(request, cancel)?;
    let first = Attempt {
        packages: &packages,
        cancel,
        leaves_to_judge: request.leave_to_judge == LeaveToJudge::Always,
        keeps_unused: false,
    };
    let error = match first.run() {
        Ok(bundle) => return Ok(bundle),
        Err(error) => error,
    };
    cancel.check()?;
    let does_not_compile = error.is::<CompileErrors>();
    let may_turn_to_judge =
        request.leave_to_judge == LeaveToJudge::IfNeeded && !request.judge.crates.is_empty();
    if does_not_compile {
        packages.check()?;
    } else if !(may_turn_to_judge && error.is::<Refusal>()) {
        return Err(first.explain(error));
    }

    // Macros can mislead the pruner, and in a contest a larger file beats none.
    let second = Attempt {
        leaves_to_judge: request.leave_to_judge != LeaveToJudge::Never,
        keeps_unused: does_not_compile,
        ..first
    };
    let result = second.run();
    cancel.check()?;
    match result {
        Ok(mut bundle) => {
            let cause = error.to_string();
            let cause = cause
                .lines()
                .next()
                .unwrap_or_default()
                .trim_end_matches(':');
            bundle.notes.push(if does_not_compile {
                "the pruned bundle did not compile, so this one keeps unused code".to_owned()
            } else {
                format!("{cause}; so using the judge's own crates")
            });
            Ok(bundle)
        }
        Err(_) if does_not_compile => Err(first.explain(error)),
        Err(second_error) => Err(first.explain(second_error)),
    }
}

#[derive(Clone, Copy)]
struct Attempt<'a> {
    packages: &'a Packages<'a>,
    cancel: &'a Cancel,
    /// Whether the crates that the judge has stay outside.
    leaves_to_judge: bool,
    /// Whether the user's own crates stay whole, and the others are pruned by names alone.
    keeps_unused: bool,
}

impl<'a> Attempt<'a> {
    fn run(&self) -> Result<Bundle> {
        let (request, mut notes) = (self.packages.request, Vec::new());
        let (judge, edition) = (&request.judge, request.judge.edition);

        let mut crates = load::load(self.packages, self.leaves_to_judge)?;
        relocate::relocate(&mut crates, edition);
        let proposal = prune::propose(&crates, |it| self.keeps_unused && !it.is_third_party());
        let mut crates = proposal.crates;
        refuse::ensure_no_stand_in(&crates)?;
        if proposal.cuts_solution {
            // rustc will never see what was cut, and an error in the solution is one all the same.
            self.packages.check_current_sources()?;
        }

        let mut rustc = self.rustc(request.rustc.as_deref(), &crates, &mut notes)?;
        if !self.keeps_unused {
            crates = self.decide(&crates, &rustc, &mut notes)?;
        }
        refuse::ensure_self_contained(&crates)?;
        refuse::ensure_macros_mean_the_same(&crates)?;
        refuse::ensure_system_has_it(&crates, &judge.target, &rustc)?;

        // Only a compiler that has an edition knows what changed in it.
        if crates.iter().any(|it| it.edition > rustc.newest_edition()) {
            let newer_rustc = self.rustc(None, &crates, &mut notes)?;
            migrate::migrate(&mut crates, edition, &newer_rustc)?;
        } else {
            migrate::migrate(&mut crates, edition, &rustc)?;
        }
        let crates = prune::tidy(&crates, &rustc, edition)?;
        notes.extend(refuse::ensure_nothing_too_new(&crates, judge, &rustc)?);

        let printed = print::fit(&crates, request, &mut notes)?;
        if judge.all_crates_in_scope {
            judge_crates::link_namesakes(&crates, judge, &mut rustc)?;
        }
        let (executable, warnings) = build(&printed, request, &rustc)?;
        notes.extend(notes::about(&crates, self.packages));
        Ok(Bundle {
            bytes: printed.bytes(),
            source: printed.listing.text,
            executable,
            notes: notes.into_iter().unique().collect(),
            warnings,
            rustc_version: rustc.version,
        })
    }

    fn decide(
        &self,
        crates: &[Crate<'a>],
        rustc: &Rustc,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Crate<'a>>> {
        let error = match prune::decide(crates, rustc) {
            Err(error) if error.is::<CompileErrors>() => error,
            result => return result,
        };
        // Where one of these is the cause, it says more than rustc's errors.
        refuse::ensure_self_contained(crates)?;
        refuse::ensure_macros_mean_the_same(crates)?;
        if self.packages.request.rustc.is_none() {
            return Err(error);
        }
        // What is too new for the judge's compiler may be in code that turns out to be dead.
        prune::decide(crates, &self.rustc(None, crates, notes)?)
    }

    /// The compiler at `program`, or else cargo's, with what the judge's has for `crates`.
    fn rustc(
        &self,
        program: Option<&Path>,
        crates: &[Crate],
        notes: &mut Vec<String>,
    ) -> Result<Rustc<'a>> {
        let request = self.packages.request;
        let folder = if program.is_some() {
            "judges-rustc"
        } else {
            "rustc"
        };
        let mut rustc = Rustc::new(program, request.cache.join(folder), self.cancel)?;
        rustc
            .flags
            .extend(request.judge.cfgs.iter().map(|it| format!("--cfg={it}")));
        notes.extend(judge_crates::link(crates, self.packages, &mut rustc)?);
        Ok(rustc)
    }

    /// The error for the user. If cargo cannot build the source either, its messages say it best.
    fn explain(&self, error: Error) -> Error {
        // A crate that cannot be bundled is no reason to wait for cargo to build it.
        if let Some(Refusal {
            dependency: Some(_),
            ..
        }) = error.downcast_ref()
        {
            return error;
        }
        if let Err(sources_error) = self.packages.check() {
            return sources_error;
        }
        let Some(CompileErrors(errors)) = error.downcast_ref() else {
            return error;
        };
        let edition = self.packages.request.judge.edition;
        let mut message = format!(
            "the bundle does not compile as edition {edition}, though cargo builds its source:\n\
             {errors}\nRewrite that code so that the judge's compiler takes it."
        );
        if let Some(newest) = self
            .packages
            .of_newest_edition()
            .filter(|it| it.edition > edition)
        {
            let (name, own) = (&newest.name, newest.edition);
            message +=
                &format!("\n{name} is edition {own}; pass that as --edition if the judge has it.");
        }
        Error::new(Refusal {
            message,
            dependency: None,
        })
    }
}
