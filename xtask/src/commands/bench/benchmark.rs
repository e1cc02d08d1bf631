//! Building one problem's programs and inputs, and running those in turns.

use super::plan::{Plan, name_of};
use super::timings::Timings;
use crate::style::print_progress;
use crate::submission::{Options, Submission};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Edition;
use problems::{Problem, Profile, Workspace};
use process::Program;
use referee::{Case, Referee, TestData, Verdict, ending_and_stderr};
use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Path};

pub struct Benchmark<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub plan: &'a Plan,
    pub referee: Referee<'a>,
    /// An empty folder for the generated inputs and the release build's answer.
    pub dir: &'a Path,
}

/// A program to time.
pub struct Entrant {
    pub name: String,
    program: Program,
}

impl Benchmark<'_> {
    /// What the plan's generator makes of `args`, or else the problem's valid cases.
    pub fn cases(&self, args: &[OsString]) -> Result<Vec<Case>> {
        let mut inputs = self.problem.testdata.clone();
        if let Some(generator) = &self.plan.generator {
            inputs = self.dir.join("inputs");
            fs::create_dir(&inputs)?;
            let generator = self.build_example(generator)?;
            let mut command = generator.command();
            let status = process::status_of(command.arg(&inputs).args(args), self.referee.cancel)?;
            ensure!(status.success(), "the generator failed ({status})");
        } else if !args.is_empty() {
            bail!("{} has no generator to take arguments", self.problem.name);
        }
        let mut cases = TestData::find(&inputs)?.cases;
        cases.retain(|case| case.error.is_none());
        ensure!(!cases.is_empty(), "no CASE.in in {}", inputs.display());
        Ok(cases)
    }

    /// The release build comes first. Last is an empty program, which shows what a process costs.
    pub fn entrants(&self, commands: &[String]) -> Result<Vec<Entrant>> {
        let cancel = self.referee.cancel;
        let mut entrants = Vec::new();
        let mut add = |name: &str, program| {
            let name = name.to_owned();
            entrants.push(Entrant { name, program });
        };
        add("release", self.build(self.problem)?);
        if self.problem.target.is_bin() {
            let submission = Submission::build(self.problem, &Options::default(), cancel);
            add(
                "bundle",
                submission.context("bundling failed")?.bundle.executable,
            );
        }
        for rival in &self.plan.rivals {
            if rival.extension().is_none_or(|extension| extension != "cpp") {
                add(&name_of(rival), self.build_example(rival)?);
            } else if let Some(program) = self.build_cpp(rival)? {
                add(&name_of(rival), program);
            }
        }
        for command in commands {
            // The end of a command is what tells most commands apart.
            let end = command.rsplit(path::is_separator).next().unwrap_or(command);
            let name = end.trim_matches(['"', '\'']);
            add(name, Program::parse(command)?);
        }
        let empty = bundler::compile("fn main() {}", Edition::E2021, &[], cancel)?;
        add("empty", empty);
        Ok(entrants)
    }

    fn build(&self, problem: &Problem) -> Result<Program> {
        let Referee { settings, cancel } = self.referee;
        problem.build(Profile::Release, settings, cancel, &mut print_progress)
    }

    /// Builds the cargo example whose source is at `path` in the problem's folder.
    fn build_example(&self, path: &Path) -> Result<Program> {
        let Problem { package, dir, .. } = self.problem;
        let mut examples = package.targets.iter().filter(|target| target.is_example());
        let Some(example) = examples.find(|target| target.src_path == dir.join(path)) else {
            let manifest = &package.manifest_path;
            bail!(
                "no [[example]] in {manifest} has the path {}",
                path.display()
            );
        };
        self.build(&self.workspace.problem_of(package, example))
    }

    /// Without a compiler, the rival is skipped.
    fn build_cpp(&self, path: &Path) -> Result<Option<Program>> {
        let source = self.problem.dir.join(path);
        let built = self.referee.build_cpp(&source);
        let cause = built.as_ref().err().and_then(|error| error.downcast_ref());
        let path = path.display();
        if source.exists() && cause.map(io::Error::kind) == Some(ErrorKind::NotFound) {
            print_progress(&format!("skipping {path}: no C++ compiler (CXX names one)"));
            return Ok(None);
        }
        Ok(Some(built.with_context(|| format!("cannot build {path}"))?))
    }

    /// Each entrant's timings. Taking turns spreads the machine's noise over all of them.
    pub fn time(&self, entrants: &[Entrant], case: &Case, rounds: u32) -> Result<Vec<Timings>> {
        // This run gives the answer that all must agree with, and brings the input into the cache.
        let run = self.referee.run(&entrants[0].program, case)?;
        if !run.ending.is_success() {
            bail!("release fails on {case}: {}", ending_and_stderr(&run));
        }
        let mut case = case.clone();
        fs::write(case.answer.insert(self.dir.join("answer")), run.stdout)?;

        let mut timings = vec![Timings::default(); entrants.len()];
        let empty = entrants.len() - 1;
        for _ in 0..rounds {
            for (Entrant { name, program }, timings) in entrants[..empty].iter().zip(&mut timings) {
                let outcome = self.referee.judge(program, &case)?;
                let detail = outcome.detail;
                match outcome.verdict {
                    Verdict::Accepted | Verdict::Unconfirmed => timings.add(&outcome.run),
                    Verdict::WrongAnswer => {
                        bail!("{name} disagrees with the release build on {case}: {detail}")
                    }
                    _ => bail!("{name} fails on {case}: {detail}"),
                }
            }
            timings[empty].add(&self.referee.run(&entrants[empty].program, &case)?);
        }
        Ok(timings)
    }
}
