//! Building the programs that are timed.

use super::plan::{Plan, Source, is_example};
use crate::workspace::Problem;
use anyhow::{Context, Result, ensure};
use referee::Program;
use std::env::{self, consts::EXE_EXTENSION};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub struct Entrant {
    pub name: String,
    pub program: Program,
    /// False for the empty program, which only shows what a process costs.
    pub answers: bool,
}

/// Builds every entrant but the `bundle` in `dir`. The release build comes first.
pub fn build(
    problem: &Problem,
    bundle: Option<&Program>,
    plan: &Plan,
    vs: &[String],
    dir: &Path,
) -> Result<Vec<Entrant>> {
    let solver = |name: &str, program| Entrant {
        name: name.to_owned(),
        program,
        answers: true,
    };
    let release = match is_example(problem) {
        true => problem.build_example(&problem.name)?,
        false => problem.build()?,
    };
    let mut entrants = vec![solver("release", Program::new(release))];
    entrants.extend(bundle.map(|program| solver("bundle", program.clone())));
    for (index, rival) in plan.rivals.iter().enumerate() {
        let executable = match rival.is_cpp() {
            true => build_cpp(problem, rival, &dir.join(format!("rival-{index}")))?,
            false => Some(rival.build_example(problem)?),
        };
        entrants.extend(executable.map(|path| solver(&rival.name(), Program::new(path))));
    }
    for command in vs {
        entrants.push(solver(&short_name(command), Program::parse(command)?));
    }
    entrants.push(Entrant {
        answers: false,
        ..solver("empty", Program::new(build_empty(dir)?))
    });
    Ok(entrants)
}

/// The end of a command, which is what tells most commands apart.
fn short_name(command: &str) -> String {
    let end = command.rsplit(std::path::is_separator).next();
    end.unwrap_or(command).trim_matches(['"', '\'']).to_owned()
}

fn build_empty(dir: &Path) -> Result<PathBuf> {
    let source = dir.join("empty.rs");
    fs::write(&source, "fn main() {}\n")
        .with_context(|| format!("cannot write {}", source.display()))?;
    let executable = source.with_extension(EXE_EXTENSION);
    let compiled = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()))
        .args(["-O", "--edition=2021", "-o"])
        .args([&executable, &source])
        .output();
    check(compiled.context("cannot run rustc")?, "rustc")?;
    Ok(executable)
}

/// Gives `None`, and says so, if there is no compiler.
fn build_cpp(problem: &Problem, source: &Source, stem: &Path) -> Result<Option<PathBuf>> {
    let executable = stem.with_extension(EXE_EXTENSION);
    let compiler = env::var_os("CXX").unwrap_or_else(|| "g++".into());
    let compiled = Command::new(&compiler)
        .args(["-O2", "-o"])
        .args([&executable, &problem.dir.join(&source.0)])
        .output();
    let compiler = compiler.display();
    if (compiled.as_ref()).is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        anstream::eprintln!("skipping {source}: no C++ compiler `{compiler}` (CXX names another)");
        return Ok(None);
    }
    let output = compiled.with_context(|| format!("cannot run {compiler}"))?;
    check(output, &format!("compiling {source}"))?;
    Ok(Some(executable))
}

fn check(output: Output, step: &str) -> Result<()> {
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{step} failed:\n{}", stderr.trim());
    Ok(())
}
