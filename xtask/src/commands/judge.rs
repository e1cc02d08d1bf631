//! `cargo xtask judge`: runs solutions on their cases and prints the verdicts.

use crate::limit_flags::LimitFlags;
use crate::report::{self, Report};
use crate::style::{bad, bold, good, print_error, print_progress};
use anstream::println;
use anyhow::{Result, bail, ensure};
use problems::{Problem, Profile, Workspace};
use process::Cancel;
use referee::{Suite, Verdict};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

/// Run solutions on their test cases, as an online judge would
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask judge
  cargo xtask judge my-problem ~/Downloads/data --time-limit 2
  cargo xtask judge my-problem testdata/my-problem/sample.in --debug

The exit status is 0 only if there is a case, none fails, and each has an answer.")]
pub struct Args {
    /// A problem's name, folder or source file, the start of its name, or a round's folder [default: this folder's problem, or else all]
    name: Option<String>,
    /// A folder of cases, a Kattis package, or one input [default: testdata/NAME]
    cases: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Turn on overflow checks, `debug_assert!` and `debug!`
    #[arg(long)]
    debug: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// Show a failure's input, expected output and found output
    #[arg(long, short)]
    verbose: bool,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    let name = args.name.as_deref();
    let standing = match (name.and_then(|name| round_at(name, &workspace)), name) {
        (Some(round), _) => judge_all(&round, &args, cancel)?,
        (None, Some(name)) => judge(workspace.problem(name)?, &args, cancel)?,
        (None, None) => match workspace.problem_or_current(None) {
            Ok(problem) => judge(problem, &args, cancel)?,
            Err(_) => judge_all(&workspace.problems, &args, cancel)?,
        },
    };
    Ok(ExitCode::from(u8::from(standing == Standing::Failed)))
}

/// The problems below the folder `name`, unless that is no folder or a problem's own.
fn round_at(name: &str, workspace: &Workspace) -> Option<Vec<Problem>> {
    let folder = fs::canonicalize(name)
        .ok()
        .filter(|folder| !folder.join("Cargo.toml").exists())?;
    let mut problems = workspace.problems.clone();
    problems
        .retain(|problem| fs::canonicalize(&problem.dir).is_ok_and(|dir| dir.starts_with(&folder)));
    Some(problems).filter(|problems| !problems.is_empty())
}

/// The sum of a problem's verdicts, from the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Passed,
    Unconfirmed,
    Unsolved,
    Failed,
}

/// One problem that does not build must not hide the others' verdicts.
fn judge_all(problems: &[Problem], args: &Args, cancel: &Cancel) -> Result<Standing> {
    ensure!(!problems.is_empty(), "this workspace has no problems");
    let mut names = BTreeMap::<Standing, Vec<&str>>::new();
    for problem in problems {
        let mut standing = Standing::Unsolved;
        let is_marked = problem.keys().is_ok_and(|keys| keys.unsolved == Some(true));
        if !is_marked && !problem.is_template() {
            let outcome = judge(problem, args, cancel);
            cancel.check()?;
            standing = outcome.inspect_err(print_error).unwrap_or(Standing::Failed);
            println!();
        }
        names.entry(standing).or_default().push(&problem.name);
        if standing == Standing::Failed && args.fail_fast {
            break;
        }
    }
    for (standing, group) in &names {
        let group = group.join(", ");
        match standing {
            Standing::Passed if names.len() == 1 => println!("{}", good("every problem passed")),
            Standing::Passed => {}
            Standing::Unconfirmed => println!("{}: {group}", bold("unconfirmed")),
            Standing::Unsolved => println!("{}: {group}", bold("skipped as unsolved")),
            Standing::Failed => println!("{}: {group}", bad("failed")),
        }
    }
    Ok(names.into_keys().fold(Standing::Passed, Standing::max))
}

/// An error means that there is no verdict.
fn judge(problem: &Problem, args: &Args, cancel: &Cancel) -> Result<Standing> {
    let path = args.cases.as_ref().unwrap_or(&problem.testdata);
    if args.cases.is_some() && !path.exists() {
        bail!("{} is not a folder or a file", path.display());
    }
    let mut suite = Suite::at(path, problem.settings()?)?;
    args.limits.apply_to(&mut suite.settings)?;
    let mut profile = Profile::Release;
    if args.debug {
        profile = Profile::Debug;
        suite.settings.allow_debug_output();
    }
    let name = &problem.name;
    println!("{}", report::heading(name, &suite));

    let solution = problem.build(profile, &suite.settings, cancel, &mut print_progress)?;
    match suite.ensure_has_cases() {
        Err(error) if !problem.has_snapshot_test() => bail!(
            "{error}\n`cargo xtask new {name}` makes this crate a problem, and keeps its source."
        ),
        result => result?,
    }
    let mut report = Report {
        problem,
        verbose: args.verbose || path.is_file(),
        fail_fast: args.fail_fast,
        say: &mut |line| println!("{line}"),
    };
    let verdicts = report.run(&suite, &solution, cancel)?;
    let standings = verdicts.iter().map(|(_, verdict)| match verdict {
        Verdict::Accepted => Standing::Passed,
        Verdict::Unconfirmed => Standing::Unconfirmed,
        _ => Standing::Failed,
    });
    Ok(standings.fold(Standing::Passed, Standing::max))
}
