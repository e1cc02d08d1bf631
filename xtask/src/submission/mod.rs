//! The file that goes to a judge: making it, verifying it and handing it over.

pub mod file;
pub mod send;
pub mod toolchain;

mod clipboard;
mod options;

pub use clipboard::Clipboard;
pub use options::{Options, judge_names};

use crate::style::{good, print_note, print_progress};
use anyhow::{Result, ensure};
use bundler::{Bundle, Refusal};
use itertools::Itertools;
use problems::Problem;
use process::Cancel;
use referee::{Case, JUDGES, Settings, Suite, Verdict, shown};

/// A bundle that compiles, with what there is to say about it.
pub struct Submission {
    pub problem: Problem,
    pub bundle: Bundle,
    pub settings: Settings,
    /// Which cases it has passed, in words.
    pub tested: String,
    judge: bundler::Judge,
}

impl Submission {
    /// Bundles the problem and builds that. No case is run yet.
    pub fn build(problem: &Problem, options: &Options, cancel: &Cancel) -> Result<Self> {
        ensure!(
            !problem.is_template(),
            "{} is still the template",
            shown(problem.source())
        );
        let settings = options.settings(problem)?;
        let request = options.request(problem, &settings, cancel)?;
        let bundle = bundler::bundle(&request, cancel).map_err(name_judges_that_help)?;
        Ok(Self {
            problem: problem.clone(),
            bundle,
            settings,
            tested: "untested: no cases were run".to_owned(),
            judge: request.judge,
        })
    }

    /// What `bundle` and `submit` share. The compiler's warnings and the bundler's notes are printed.
    /// The last bundle is removed first, so that no failure can leave it to be submitted.
    pub fn build_and_test(
        problem: &Problem,
        options: &Options,
        advice: &str,
        cancel: &Cancel,
    ) -> Result<Self> {
        file::remove_old_bundle(problem)?;
        let sources = problem.source_hash();
        let mut submission = Self::build(problem, options, cancel)?;
        submission.bundle.warnings.lines().for_each(print_progress);
        for note in &submission.bundle.notes {
            print_note(note);
        }
        if !options.no_test {
            submission.test(advice, cancel)?;
        }
        ensure!(
            problem.source_hash() == sources,
            "{} was saved meanwhile; run this again",
            problem.name
        );
        Ok(submission)
    }

    /// Runs the bundle's own executable on each case that has an answer. If one fails, so does this,
    /// with the command's own `advice`.
    pub fn test(&mut self, advice: &str, cancel: &Cancel) -> Result<()> {
        let mut suite = Suite::at(&self.problem.testdata, self.settings.clone())?;
        suite.settings.is_bundle = true;
        let mut unconfirmed = Vec::new();
        let is_try = |case: &mut Case| !self.settings.can_judge(case);
        let tries = suite.data.cases.extract_if(.., is_try).join(", ");
        for (case, outcome) in suite.run(&self.bundle.executable, cancel) {
            let outcome = outcome?;
            ensure!(
                !outcome.verdict.is_failure(),
                "the bundle gets {} on {case}\n{}\n{advice}",
                outcome.verdict,
                outcome.detail
            );
            if outcome.verdict == Verdict::Unconfirmed {
                unconfirmed.push(format!("{case}: {}", outcome.detail));
            }
        }
        let count = suite.data.cases.len();
        self.tested = match suite.ensure_has_cases() {
            Ok(()) => format!("{} of {count} samples passed", count - unconfirmed.len()),
            Err(reason) => format!("untested: {reason}"),
        };
        if !tries.is_empty() {
            self.tested += &format!("; no answer file for {tries}");
        }
        if let Some(first) = unconfirmed.first() {
            self.tested += &format!("; {} unconfirmed\n{first}", unconfirmed.len());
        }
        Ok(())
    }

    /// Its size, its cases and its compiler, each on a line.
    pub fn summary(&self) -> String {
        let judge = &self.judge;
        let compiler = toolchain::describe(&self.bundle.rustc_version, &self.settings);
        format!(
            "{} of {} bytes, edition {}\n{}\n{compiler}",
            self.bundle.bytes, judge.max_bytes, judge.edition, self.tested
        )
    }

    /// Puts it on the clipboard, and returns a line that says what is there or why it is not.
    pub fn copy(&self, clipboard: &mut Clipboard, cancel: &Cancel) -> Result<String> {
        let judge = self.settings.keys.judge.as_deref().unwrap_or("any judge");
        let name = &self.problem.name;
        let edition = self.judge.edition;
        let written = clipboard.write(&self.bundle.source, cancel);
        cancel.check()?;
        Ok(match written {
            Ok(()) => good(format!(
                "copied {name} to the clipboard, for {judge}, edition {edition}"
            )),
            Err(error) => format!("not copied: {error}"),
        })
    }
}

/// Names the call that goes around grid-common's buffers, if that is why `problem` fails its cases.
pub fn explain_failure(problem: &Problem, cancel: &Cancel) -> Option<String> {
    let mut dependencies = problem.package.dependencies.iter();
    dependencies.find(|dependency| dependency.name == "grid-common")?;
    let options = Options::default();
    let settings = options.settings(problem).ok()?;
    let request = options.request(problem, &settings, cancel).ok()?;
    let bypass = bundler::find_bypass(&request, cancel).ok()??;
    Some(format!("the likely cause: {bypass}"))
}

/// Adds to a refusal the judges that have the crate which is in the way.
fn name_judges_that_help(mut error: anyhow::Error) -> anyhow::Error {
    if let Some(Refusal {
        message,
        dependency: Some(name),
    }) = error.downcast_mut()
    {
        for (judge, rules) in JUDGES.iter() {
            if let Some(theirs) = rules.crates.get(name) {
                let version = theirs.version.trim_start_matches('=');
                *message += &format!(
                    "\nOn {judge}, use its own: `cargo add {name}@{version}`, and `--judge {judge}`."
                );
            }
        }
    }
    error
}
