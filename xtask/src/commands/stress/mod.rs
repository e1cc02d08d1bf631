//! `cargo xtask stress`: looks for an input that breaks a solution, and shrinks it.

mod generator;
mod report;
mod trial;

use crate::files;
use crate::style::{good, print_progress};
use anyhow::{Context, Result, ensure};
use generator::{Generator, Seeded, Strategy};
use problems::{Executable, Profile, Workspace};
use process::{Cancel, Program};
use referee::Verdict;
use referee::stress::Role;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use trial::{Failure, Oracle, Trial};

const SHRINK_TIME: Duration = Duration::from_secs(30);

/// Compare a solution with its slow reference on random inputs, and shrink one that breaks it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask stress my-problem
  cargo xtask stress my-problem --vs brute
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
    /// Take each input from this command, which gets a seed as its last argument
    #[arg(long = "gen", value_name = "COMMAND")]
    generator: Option<String>,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    let problem = workspace.problem_or_current(args.name.as_deref())?;
    let settings = problem.settings()?;
    settings.ensure_runnable()?;
    ensure!(
        !settings.is_interactive() || args.vs.is_none(),
        "an interactor judges this problem, so leave out --vs"
    );
    let build = |target, profile| -> Result<Executable> {
        workspace.problem_of(&problem.package, target).build(
            profile,
            &settings,
            cancel,
            &mut print_progress,
        )
    };
    let mut targets = problem.package.targets.iter();
    let twin = targets
        .clone()
        .find(|it| it.is_bin() && Some(&it.name) == args.vs.as_ref());
    let twin = twin.map(|it| build(it, Profile::Release)).transpose()?;
    let needs_test = args.generator.is_none() || (args.vs.is_none() && !settings.is_interactive());
    let test = targets.find(|it| needs_test && it.is_test() && it.name == "stress");
    let test = test.map(|it| build(it, Profile::Test)).transpose()?;
    let test = |part: &str, flag: &str| {
        test.as_ref().map(|it| it.program.clone()).with_context(|| {
            let (name, path) = (&problem.name, problem.dir.join("tests/stress.rs"));
            let path = files::shown(&path);
            format!("{name} has no {part}: use {flag} COMMAND, or copy xtask/templates/stress.rs to {path} and fill it in")
        })
    };

    let seed = args
        .seed
        .unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let mut generator: Box<dyn Generator> = match &args.generator {
        Some(command) => Box::new(Seeded::new(
            Program::parse(command)?,
            seed,
            args.cases,
            cancel,
        )),
        None => Box::new(Strategy::start(test("generator", "--gen")?, seed, cancel)?),
    };
    let oracle = match (&args.vs, &twin) {
        (Some(name), Some(twin)) => Oracle::Twin(twin.program.clone(), name.clone()),
        (Some(command), None) => Oracle::Rival(Program::parse(command)?),
        _ if settings.is_interactive() => Oracle::Interactor,
        _ => Oracle::Reference(Role::Reference.program(test("reference", "--vs")?)),
    };
    let solution = build(&problem.target, Profile::Release)?;
    let trial = Trial::new(&solution.program, oracle, &settings, cancel)?;
    let dir = workspace.target.join("stress");

    let found = search(&mut *generator, &trial, args.cases);
    let Some((number, failure)) = found.with_context(|| format!("with seed {seed}"))? else {
        let (cases, oracle) = (args.cases, &trial.oracle);
        let passed = good("passed");
        anstream::println!("{passed}: no difference from {oracle} in {cases} cases (seed {seed})");
        return Ok(ExitCode::SUCCESS);
    };
    let finding = match (failure.verdict, &trial.oracle) {
        // Nothing says which of the two is right.
        (Some(Verdict::WrongAnswer), oracle @ (Oracle::Rival(_) | Oracle::Twin(..))) => {
            format!("the solution and {oracle} differ")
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
    report::print_next_steps(&failure, &saved, problem, &args, seed);
    Ok(ExitCode::FAILURE)
}

/// The first case that fails, with its number.
fn search(
    generator: &mut dyn Generator,
    trial: &Trial,
    cases: u32,
) -> Result<Option<(u32, Failure)>> {
    for number in 1..=cases {
        let _counter = Counter::show(format_args!("case {number} of {cases}"));
        if let Some(failure) = trial.attempt(generator.fresh()?)? {
            return Ok(Some((number, failure)));
        }
    }
    Ok(None)
}

/// The simplest input that the generator finds to fail in the same way.
fn shrink(generator: &mut dyn Generator, trial: &Trial, mut simplest: Failure) -> Result<Failure> {
    let start = Instant::now();
    let mut candidate = generator.simplify()?;
    while let Some(input) = candidate {
        if start.elapsed() > SHRINK_TIME {
            anstream::println!("stopped shrinking after {SHRINK_TIME:?}");
            break;
        }
        let _counter = Counter::show(format_args!("down to {} bytes", simplest.input.len()));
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

/// A line that shows only on a terminal, and goes when this is dropped.
struct Counter;

impl Counter {
    fn show(text: std::fmt::Arguments) -> Option<Self> {
        io::stderr().is_terminal().then(|| {
            anstream::eprint!("{text}");
            Self
        })
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        anstream::eprint!("\r{:40}\r", "");
    }
}
