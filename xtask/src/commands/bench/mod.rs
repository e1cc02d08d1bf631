//! `cargo xtask bench`: times a solution against its rivals, as whole processes.

mod benchmark;
mod plan;
mod table;
mod timings;

use crate::style::bold;
use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use benchmark::Benchmark;
use itertools::Itertools;
use plan::{Plan, name_of};
use problems::{Problem, Workspace};
use process::{Cancel, Limits, MEGABYTE};
use referee::Referee;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

/// These only stop a runaway, as a benchmark goes far beyond the statement's bounds.
const LIMITS: Limits = Limits::new(Duration::from_secs(60), 4096 * MEGABYTE);

/// Compare a solution's CPU time and memory with its rivals'
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask bench
  cargo xtask bench my-problem --rounds 3 --vs 'python3 other.py'
  cargo xtask bench my-problem --skip slow-rival -- 2000 10")]
pub struct Args {
    /// The problem, or a library's example [default: those that have rivals]
    name: Option<String>,
    /// How many times each program runs on each input
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// One more rival; may be repeated
    #[arg(long, value_name = "COMMAND")]
    vs: Vec<String>,
    /// Leave out one of the problem's rivals; may be repeated
    #[arg(long, value_name = "RIVAL")]
    skip: Vec<String>,
    /// Passed on to the problem's generator
    #[arg(last = true)]
    generator_args: Vec<OsString>,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    for (problem, plan) in choose(&workspace, &args)? {
        let name = &problem.name;
        let settings = &mut problem.settings()?;
        settings.limits = LIMITS;
        if settings.is_interactive() {
            bail!("{name} is interactive, so its time is not its own to compare");
        }
        // The inputs that are generated there stay until the next run.
        let dir = &workspace.target.join("bench").join(name);
        let _ = fs::remove_dir_all(dir);
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        let benchmark = Benchmark {
            workspace: &workspace,
            problem: &problem,
            plan: &plan,
            referee: Referee { settings, cancel },
            dir,
        };
        let cases = benchmark.cases(&args.generator_args)?;
        let entrants = benchmark.entrants(&args.vs)?;

        let rounds = args.rounds;
        let legend = format!("CPU ms and ratio to the release build (medians of {rounds} rounds)");
        println!("{}: {legend}", bold(name));
        table::print(&entrants, &cases, |case| {
            benchmark.time(&entrants, case, rounds)
        })?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The problems to run, each without the rivals to skip.
fn choose(workspace: &Workspace, args: &Args) -> Result<Vec<(Problem, Plan)>> {
    let mut chosen = plan::all(workspace)?;
    match &args.name {
        None => chosen.retain(|(_, plan)| !plan.rivals.is_empty()),
        Some(name) => {
            chosen.retain(|(problem, _)| problem.target.is_example() && problem.name == *name);
            if chosen.is_empty() {
                let problem = workspace.problem(name)?;
                chosen.push((problem.clone(), Plan::of(&problem.package)?));
            }
        }
    }
    if chosen.is_empty() {
        bail!("no problem has rivals; name the one to time");
    }

    let rivals = chosen.iter().flat_map(|(_, plan)| &plan.rivals);
    let names = rivals.map(|rival| name_of(rival)).collect_vec();
    if let Some(name) = args.skip.iter().find(|name| !names.contains(name)) {
        ensure!(!names.is_empty(), "there are no rivals to skip");
        bail!(
            "no rival is named `{name}`; there are: {}",
            names.join(", ")
        );
    }
    for (_, plan) in &mut chosen {
        let is_timed = |rival: &PathBuf| !args.skip.contains(&name_of(rival));
        plan.rivals.retain(is_timed);
    }
    Ok(chosen)
}
