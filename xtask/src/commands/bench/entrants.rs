//! Building the programs that are timed.

use super::plan::{Plan, name_of};
use crate::style::print_progress;
use crate::submission::{Options, Submission};
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use problems::{Executable, Problem, Profile, Workspace};
use process::{Cancel, Program};
use std::any::Any;
use std::io::{self, ErrorKind};
use std::path::{self, Path};

pub struct Entrant {
    pub name: String,
    pub program: Program,
    /// False for the empty program, which only shows what a process costs.
    pub answers: bool,
    /// The temporary build that the program lasts as long as.
    _build: Box<dyn Any>,
}

/// The release build comes first, and the empty program last. `vs` are commands.
pub fn build(
    workspace: &Workspace,
    problem: &Problem,
    plan: &Plan,
    vs: &[String],
    cancel: &Cancel,
) -> Result<Vec<Entrant>> {
    let release = problem.build(
        Profile::Release,
        &problem.settings()?,
        cancel,
        &mut print_progress,
    )?;
    let mut entrants = vec![Entrant::new("release", release.program.clone(), release)];
    if problem.target.is_bin() {
        let submission =
            Submission::build(problem, &Options::default(), cancel).context("bundling failed")?;
        entrants.push(Entrant::new("bundle", submission.program(), submission));
    }
    for rival in &plan.rivals {
        if rival.extension().is_none_or(|it| it != "cpp") {
            let example = build_example(workspace, problem, rival, cancel)?;
            entrants.push(Entrant::new(
                &name_of(rival),
                example.program.clone(),
                example,
            ));
            continue;
        }
        let source = problem.dir.join(rival);
        match referee::build_cpp(&source, &workspace.target.join("jury"), cancel) {
            Err(error)
                if source.exists()
                    && error.downcast_ref().map(io::Error::kind) == Some(ErrorKind::NotFound) =>
            {
                print_progress(&format!(
                    "skipping {}: no C++ compiler (CXX names one)",
                    rival.display()
                ));
            }
            built => {
                let program = built.with_context(|| format!("cannot build {}", rival.display()))?;
                entrants.push(Entrant::new(&name_of(rival), program, ()));
            }
        }
    }
    for command in vs {
        // The end of a command is what tells most commands apart.
        let end = command.rsplit(path::is_separator).next().unwrap_or(command);
        entrants.push(Entrant::new(
            end.trim_matches(['"', '\'']),
            Program::parse(command)?,
            (),
        ));
    }
    let empty = bundler::compile("fn main() {}", Edition::E2021, &[], cancel)?;
    entrants.push(Entrant {
        answers: false,
        ..Entrant::new("empty", Program::new(empty.path()), empty)
    });
    Ok(entrants)
}

/// Builds the cargo example whose source is at `path` in the problem's folder.
pub fn build_example(
    workspace: &Workspace,
    problem: &Problem,
    path: &Path,
    cancel: &Cancel,
) -> Result<Executable> {
    let package = &problem.package;
    let example = package
        .targets
        .iter()
        .find(|it| it.is_example() && it.src_path == problem.dir.join(path));
    let example = example.with_context(|| {
        format!(
            "no [[example]] in {} has the path {}",
            package.manifest_path,
            path.display()
        )
    })?;
    workspace.problem_of(package, example).build(
        Profile::Release,
        &problem.settings()?,
        cancel,
        &mut print_progress,
    )
}

impl Entrant {
    fn new(name: &str, program: Program, build: impl Any) -> Self {
        Self {
            name: name.to_owned(),
            program,
            answers: true,
            _build: Box::new(build),
        }
    }
}
