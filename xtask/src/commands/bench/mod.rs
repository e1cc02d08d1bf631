//! `cargo xtask bench`: times a solution against its rivals, as whole processes.

mod entrants;
mod plan;
mod race;
mod score;
mod table;

use crate::style::bold;
use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use plan::{Plan, name_of};
use problems::{Problem, Workspace};
use process::Cancel;
use race::Race;
use referee::TestData;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::ExitCode;
use table::Table;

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
        bench(&workspace, &problem, &plan, &args, cancel)?;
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
    ensure!(
        !chosen.is_empty(),
        "no problem has rivals; name the one to time"
    );

    let names = chosen
        .iter()
        .flat_map(|(_, plan)| &plan.rivals)
        .map(|it| name_of(it))
        .collect_vec();
    for name in &args.skip {
        ensure!(!names.is_empty(), "there are no rivals to skip");
        ensure!(
            names.contains(name),
            "no rival is named `{name}`; there are: {}",
            names.join(", ")
        );
    }
    for (_, plan) in &mut chosen {
        plan.rivals
            .retain(|rival| !args.skip.contains(&name_of(rival)));
    }
    Ok(chosen)
}

/// Prints one problem's table. The inputs that it generates stay until the next run.
fn bench(
    workspace: &Workspace,
    problem: &Problem,
    plan: &Plan,
    args: &Args,
    cancel: &Cancel,
) -> Result<()> {
    let (name, settings) = (&problem.name, problem.settings()?);
    ensure!(
        !settings.is_interactive(),
        "{name} is interactive, so its time is not its own to compare"
    );
    let dir = workspace.target.join("bench").join(name);
    empty_folder(&dir)?;
    let mut inputs = problem.testdata.clone();
    if let Some(generator) = &plan.generator {
        inputs = dir.join("inputs");
        empty_folder(&inputs)?;
        let generator = entrants::build_example(workspace, problem, generator, cancel)?;
        let status = process::status_of(
            generator
                .program
                .command()
                .arg(&inputs)
                .args(&args.generator_args),
            cancel,
        )?;
        ensure!(status.success(), "the generator failed ({status})");
    } else {
        ensure!(
            args.generator_args.is_empty(),
            "{name} has no generator to take arguments"
        );
    }
    let mut cases = TestData::find(&inputs)?.cases;
    cases.retain(|case| case.error.is_none());
    ensure!(!cases.is_empty(), "no CASE.in in {}", inputs.display());

    let entrants = entrants::build(workspace, problem, plan, &args.vs, cancel)?;
    let race = Race::new(&entrants, settings, args.rounds, &dir, cancel);
    println!(
        "{}: CPU ms and ratio to the release build (medians of {} rounds)",
        bold(name),
        args.rounds
    );
    let mut table = Table::start(&entrants, &cases);
    for case in &cases {
        table.add(case, &race.run(case)?);
    }
    table.finish();
    Ok(())
}

fn empty_folder(dir: &Path) -> Result<()> {
    let context = || format!("cannot prepare {}", dir.display());
    if dir.exists() {
        fs::remove_dir_all(dir).with_context(context)?;
    }
    fs::create_dir_all(dir).with_context(context)
}
