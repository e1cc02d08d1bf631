//! Runs the stages, once each and in order.

use crate::build::{Executable, build};
use crate::crates::Crate;
use crate::packages::Packages;
use crate::refusal::CompileErrors;
use crate::rustc::Rustc;
use crate::{judge_crates, load, migrate, notes, print, prune, refuse, relocate};
use anyhow::Result;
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

/// One way to make a bundle.
pub struct Attempt<'a> {
    pub packages: &'a Packages<'a>,
    pub cancel: &'a Cancel,
    /// Whether the crates that the judge has stay outside.
    pub leaves_to_judge: bool,
    /// Whether the user's own crates stay whole, and the others are pruned by names alone.
    pub keeps_unused: bool,
}

impl<'a> Attempt<'a> {
    pub fn run(&self) -> Result<Bundle> {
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

    /// Prunes with the judge's compiler, or with cargo's where only that takes the proposal.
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
        let folder = program.map_or("rustc", |_| "judges-rustc");
        let mut rustc = Rustc::new(program, request.cache.join(folder), self.cancel)?;
        let cfgs = request.judge.cfgs.iter();
        rustc.flags.extend(cfgs.map(|it| format!("--cfg={it}")));
        notes.extend(judge_crates::link(crates, self.packages, &mut rustc)?);
        Ok(rustc)
    }
}
