//! `cargo xtask bench`: times a solution against its rivals, as whole processes.

mod entrants;
mod plan;
mod race;
mod score;
mod table;

use crate::bundle;
use crate::style::bold;
use crate::workspace::{Problem, Workspace};
use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use plan::Plan;
use race::Race;
use referee::Case;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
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

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load(None)?;
    let examples = plan::examples(&workspace)?;
    for (problem, plan) in choose(&workspace, &examples, &args)? {
        let dir = workspace.target.join("bench").join(&problem.name);
        bench(&workspace, problem, &plan, &dir, &args)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The problems to run, each without the rivals to skip.
fn choose<'a>(
    workspace: &'a Workspace,
    examples: &'a [Problem],
    args: &Args,
) -> Result<Vec<(&'a Problem, Plan)>> {
    let with_plan = |problem| Plan::of(problem).map(|plan| (problem, plan));
    let mut chosen = match &args.name {
        Some(name) => match examples.iter().find(|example| example.name == *name) {
            Some(example) => vec![with_plan(example)?],
            None => vec![with_plan(workspace.problem(name)?)?],
        },
        None => (workspace.problems.iter().chain(examples).map(with_plan))
            .filter_ok(|(_, plan)| !plan.rivals.is_empty())
            .try_collect()?,
    };
    ensure!(
        !chosen.is_empty(),
        "no problem has rivals; name the one to time"
    );

    let rivals = chosen.iter().flat_map(|(_, plan)| &plan.rivals);
    let names = rivals.map(|rival| rival.name()).collect_vec();
    for name in &args.skip {
        ensure!(!names.is_empty(), "there are no rivals to skip");
        ensure!(
            names.contains(name),
            "no rival is named `{name}`; there are: {}",
            names.join(", ")
        );
    }
    for (_, plan) in &mut chosen {
        (plan.rivals).retain(|rival| !args.skip.contains(&rival.name()));
    }
    Ok(chosen)
}

/// Prints one problem's table. What it builds and generates stays in `dir` until next time.
fn bench(
    workspace: &Workspace,
    problem: &Problem,
    plan: &Plan,
    dir: &Path,
    args: &Args,
) -> Result<()> {
    let settings = problem.settings()?;
    ensure!(
        !settings.interactive,
        "{} is interactive, so its time is not its own to compare",
        problem.name
    );
    empty_folder(dir)?;
    let cases = inputs(problem, plan, dir, &args.generator_args)?;
    let bundle = (!plan::is_example(problem)).then(|| bundle::build(workspace, problem));
    let bundle = bundle.transpose().context("bundling failed")?;
    let bundled = bundle
        .as_ref()
        .map(|it| referee::Program::new(it.executable.path()));
    let entrants = entrants::build(problem, bundled.as_ref(), plan, &args.vs, dir)?;
    let race = Race::new(&entrants, settings, args.rounds, dir);

    let (name, rounds) = (bold(&problem.name), args.rounds);
    println!("{name}: CPU ms and ratio to the release build (medians of {rounds} rounds)");
    let mut table = Table::start(&entrants, &cases);
    for case in &cases {
        table.add(case, &race.run(case)?);
    }
    table.finish();
    Ok(())
}

/// What the generator writes, or else the valid cases of the problem's test data.
fn inputs(problem: &Problem, plan: &Plan, dir: &Path, args: &[OsString]) -> Result<Vec<Case>> {
    let mut folder = problem.testdata.clone();
    if let Some(generator) = &plan.generator {
        folder = dir.join("inputs");
        empty_folder(&folder)?;
        let mut command = Command::new(generator.build_example(problem)?);
        let status = command.arg(&folder).args(args).status();
        let status = status.context("cannot run the generator")?;
        ensure!(status.success(), "the generator failed ({status})");
    } else {
        let name = &problem.name;
        ensure!(args.is_empty(), "{name} has no generator to take arguments");
    }
    let mut cases = referee::find_cases(&folder)?;
    cases.retain(|case| case.error.is_none());
    ensure!(!cases.is_empty(), "no CASE.in in {}", folder.display());
    Ok(cases)
}

fn empty_folder(dir: &Path) -> Result<()> {
    let context = || format!("cannot prepare {}", dir.display());
    if dir.exists() {
        fs::remove_dir_all(dir).with_context(context)?;
    }
    fs::create_dir_all(dir).with_context(context)
}
