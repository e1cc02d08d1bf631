//! `cargo xtask stress`: looks for an input that breaks a solution, and shrinks it.

mod generator;
mod report;
mod trial;

use crate::style::good;
use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result, ensure};
use generator::{Generator, Seeded, Strategy};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use referee::stress::Role;
use referee::{Program, Settings, Verdict};
use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use trial::{Failure, Oracle, Trial};

const SHRINK_TIME: Duration = Duration::from_secs(30);

/// Compare a solution with its slow reference on random inputs, and shrink one that breaks it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask stress my-problem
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
    /// Compare with this command instead of the reference (quoted as in a shell, but run directly)
    #[arg(long, value_name = "COMMAND")]
    vs: Option<String>,
    /// Take each input from this command, which gets a seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND")]
    generator: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load(None)?;
    let problem = workspace.problem_or_current(args.name.as_deref())?;
    let random_seed = || RandomState::new().hash_one(()) % 1_000_000_000;
    let seed = args.seed.unwrap_or_else(random_seed);
    let (mut generator, oracle) = cast(problem, &args, seed)?;
    let dir = workspace.target.join("stress");
    let trial = Trial::new(problem, oracle, &dir)?;

    let found = search(&mut *generator, &trial, args.cases);
    let Some((number, failure)) = found.with_context(|| format!("with seed {seed}"))? else {
        let (cases, oracle) = (args.cases, &trial.oracle);
        let passed = good("passed");
        anstream::println!("{passed}: no difference from {oracle} in {cases} cases (seed {seed})");
        return Ok(ExitCode::SUCCESS);
    };
    let finding = match (failure.verdict, &trial.oracle) {
        // Nothing says which of the two is right.
        (Some(Verdict::WrongAnswer), Oracle::Rival(rival)) => {
            format!("the solution and `{rival}` differ")
        }
        (Some(_), _) => "the solution fails".to_owned(),
        (None, oracle) => format!("{oracle} fails"),
    };
    anstream::println!("{finding} on case {number} of seed {seed}; looking for a smaller input");
    // Saved now as well, in case the user does not wait.
    report::save(&failure, problem, &dir)?;
    let failure = shrink(&mut *generator, &trial, failure)?;
    let saved = report::save(&failure, problem, &dir)?;
    report::print_failure(&failure, &trial.oracle);
    report::print_next_steps(&failure, &saved, problem, &args, seed)?;
    Ok(ExitCode::FAILURE)
}

/// What makes the inputs and what answers them. `tests/stress.rs` plays the parts that are left.
fn cast(problem: &Problem, args: &Args, seed: u64) -> Result<(Box<dyn Generator>, Oracle)> {
    let parse = |command: &Option<String>| command.as_deref().map(Program::parse).transpose();
    let (seeded, rival) = (parse(&args.generator)?, parse(&args.vs)?);
    let settings = problem.settings()?;
    ensure!(!settings.lacks_interactor(), Settings::INTERACTOR_ADVICE);
    ensure!(
        !settings.interactive || rival.is_none(),
        "an interactor judges this problem, so leave out --vs"
    );
    let test = |part: &str, flag: &str| {
        let has_test = (problem.package.targets.iter()).any(|t| t.is_test() && t.name == "stress");
        ensure!(
            has_test,
            "{} has no {part}: use {flag} COMMAND, or copy xtask/templates/stress.rs to {} and fill it in",
            problem.name,
            problem.dir.join("tests/stress.rs").display()
        );
        problem.build_test("stress")
    };
    let (generator, built): (Box<dyn Generator>, _) = match seeded {
        Some(program) => (Box::new(Seeded::new(program, seed, args.cases)), None),
        None => {
            let test = test("generator", "--gen")?;
            (Box::new(Strategy::start(&test, seed)?), Some(test))
        }
    };
    let oracle = match (rival, built) {
        (Some(rival), _) => Oracle::Rival(rival),
        _ if settings.interactive => Oracle::Interactor,
        (None, Some(test)) => Oracle::Reference(Role::Reference.program(&test)),
        (None, None) => Oracle::Reference(Role::Reference.program(&test("reference", "--vs")?)),
    };
    Ok((generator, oracle))
}

/// The first case that fails, with its number.
fn search(
    generator: &mut dyn Generator,
    trial: &Trial,
    cases: u32,
) -> Result<Option<(u32, Failure)>> {
    let bar = progress("{wide_bar} {pos}/{len} cases, {eta} left")?;
    bar.set_length(cases.into());
    for number in 1..=cases {
        if let Some(failure) = trial.attempt(generator.fresh()?)? {
            return Ok(Some((number, failure)));
        }
        bar.inc(1);
    }
    Ok(None)
}

/// The simplest input that the generator finds to fail in the same way.
fn shrink(generator: &mut dyn Generator, trial: &Trial, mut simplest: Failure) -> Result<Failure> {
    let bar = progress("{spinner} {pos} tries, down to {msg} bytes")?;
    let start = Instant::now();
    let mut candidate = generator.simplify()?;
    while let Some(input) = candidate {
        if start.elapsed() > SHRINK_TIME {
            bar.suspend(|| anstream::println!("stopped shrinking after {SHRINK_TIME:?}"));
            break;
        }
        bar.set_message(simplest.input.len().to_string());
        bar.inc(1);
        candidate = match trial.attempt(input)? {
            Some(failure) if failure.verdict == simplest.verdict => {
                simplest = failure;
                generator.simplify()?
            }
            _ => generator.complicate()?,
        };
    }
    Ok(simplest)
}

/// A bar that shows only on a terminal, and goes when it is dropped.
fn progress(template: &str) -> Result<ProgressBar> {
    let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template(template)?);
    Ok(bar.with_finish(ProgressFinish::AndClear))
}
