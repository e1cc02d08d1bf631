//! `cargo xtask stress`: looks for an input that breaks a solution, and shrinks it.

mod programs;
mod report;

use crate::style::print_progress;
use anyhow::{Context, Result, bail};
use cargo_metadata::TargetKind;
use problems::{Profile, Workspace};
use process::{Cancel, Program};
use referee::stress::Stress;
use referee::{Referee, shown};
use report::Report;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::process::ExitCode;

/// Compare a solution with its slow reference on random inputs, and shrink one that breaks it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask stress my-problem
  cargo xtask stress my-problem --gen gen --vs brute
  cargo xtask stress my-problem --seed 7 --cases 5000 --vs 'python3 accepted.py'
  cargo xtask stress my-problem --gen 'python3 gen.py' --vs ./brute")]
pub struct Args {
    /// The problem, whose tests/stress.rs holds the generator and the reference [default: this folder's]
    name: Option<String>,
    /// Repeat the inputs of an earlier run [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    cases: u32,
    /// Compare with this instead of the reference: a binary of the problem's, such as `brute` for
    /// src/bin/brute.rs, or a command (quoted as in a shell, but run directly)
    #[arg(long, value_name = "COMMAND")]
    vs: Option<String>,
    /// Take each input from this binary or command, which gets a seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND")]
    generator: Option<String>,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    let problem = workspace.problem_or_current(args.name.as_deref())?;
    let settings = &problem.settings()?;
    settings.ensure_runnable()?;
    if settings.is_interactive() && args.vs.is_some() {
        bail!("an interactor judges this problem, so leave out --vs");
    }
    let build_own = |kind: TargetKind, name: &str, profile| {
        let mut targets = problem.package.targets.iter();
        let target = targets.find(|target| target.name == name && target.kind.contains(&kind))?;
        let own = workspace.problem_of(&problem.package, target);
        Some(own.build(profile, settings, cancel, &mut print_progress))
    };
    let build_binary = |name: &String| build_own(TargetKind::Bin, name, Profile::Release);
    let own_generator = args.generator.as_ref().and_then(build_binary).transpose()?;
    let own_rival = args.vs.as_ref().and_then(build_binary).transpose()?;
    let mut test = None;
    if args.generator.is_none() || (args.vs.is_none() && !settings.is_interactive()) {
        test = build_own(TargetKind::Test, "stress", Profile::Test).transpose()?;
    }
    let test = |part: &str, flag: &str| {
        let Some(test) = &test else {
            let path = shown(&problem.dir.join("tests/stress.rs"));
            let copy = format!("copy xtask/templates/stress.rs to {path} and fill it in");
            let name = &problem.name;
            bail!("{name} has no {part}: use {flag} COMMAND, or {copy}");
        };
        Ok(test.clone())
    };

    let referee = Referee { settings, cancel };
    let random_seed = RandomState::new().hash_one(()) % 1_000_000_000;
    let seed = args.seed.unwrap_or(random_seed);
    let generator = match &args.generator {
        Some(name) => {
            let seeds = (0..args.cases).map(|offset| seed.wrapping_add(offset.into()));
            let program = own_generator.map_or_else(|| Program::parse(name), Ok)?;
            programs::generator_of_seeds(program, name, seeds, cancel)
        }
        None => programs::generator_of_test(test("generator", "--gen")?, seed, cancel)?,
    };
    let (oracle, oracle_name) = match &args.vs {
        Some(name) => {
            let is_own = own_rival.is_some();
            let program = own_rival.map_or_else(|| Program::parse(name), Ok)?;
            let oracle = programs::oracle(program, is_own, referee);
            (Some(oracle), format!("`{name}`"))
        }
        None if settings.is_interactive() => (None, "the interactor".to_owned()),
        None => {
            let oracle = programs::oracle_of_test(test("reference", "--vs")?, referee);
            (Some(oracle), "the reference".to_owned())
        }
    };
    let solution = problem.build(Profile::Release, settings, cancel, &mut print_progress)?;
    let mut stress = Stress {
        referee,
        solution: &solution,
        generator,
        oracle,
        show_progress,
    };
    let report = Report {
        problem,
        args: &args,
        seed,
        oracle_name,
    };

    let findings = stress.search(args.cases);
    let mut findings = findings.with_context(|| format!("with seed {seed}"))?;
    let Some((number, failure)) = findings.failure.take() else {
        return report.no_failure(&findings).map(|()| ExitCode::SUCCESS);
    };
    report.first_failure(number, &failure)?;
    report.smallest_failure(&stress.shrink(failure)?)?;
    Ok(ExitCode::FAILURE)
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        anstream::eprint!("{text:40}\r");
    }
}
