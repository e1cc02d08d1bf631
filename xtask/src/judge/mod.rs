//! `cargo xtask judge`: runs solutions on their cases and prints the verdicts.

mod report;
mod suite;

use crate::limit_flags::LimitFlags;
use crate::style::{bad, bold, good, print_error};
use crate::workspace::{Problem, Workspace};
use anstream::println;
use anyhow::{Result, ensure};
use referee::{Program, Settings};
use report::Report;
use std::path::PathBuf;
use std::process::ExitCode;
use suite::Suite;

/// Run solutions on their test cases, as an online judge would
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask judge
  cargo xtask judge my-problem ~/Downloads/data --time-limit 2
  cargo xtask judge my-problem testdata/my-problem/sample.in --debug")]
#[command(mut_arg("time_limit", |it| it.help("CPU time for each case, in place of the problem's limit")))]
#[command(mut_arg("memory_limit", |it| it.help("Memory for each case, in place of the problem's limit")))]
pub struct Args {
    /// The problem [default: all]
    name: Option<String>,
    #[command(flatten)]
    options: Options,
}

/// How to judge a problem. The default is what a bare `judge NAME` does.
#[derive(clap::Args, Default)]
pub struct Options {
    /// A folder of cases, a Kattis package, or one CASE.in [default: testdata/NAME]
    pub cases: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitFlags,
    /// Build with overflow checks, so that an overflow panics and names its line
    #[arg(long = "debug")]
    pub overflow_checks: bool,
    /// Stop at the first case that fails
    #[arg(long)]
    pub fail_fast: bool,
    /// Show a failure's input, expected output, found output and stderr
    #[arg(long, short)]
    pub verbose: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load(None)?;
    let passed = match &args.name {
        Some(name) => judge_problem(workspace.problem(name)?, &args.options)?,
        None => judge_all(&workspace.problems, &args.options)?,
    };
    Ok(ExitCode::from(u8::from(!passed)))
}

/// One problem that does not build must not hide the others' verdicts.
fn judge_all(problems: &[Problem], options: &Options) -> Result<bool> {
    ensure!(!problems.is_empty(), "this workspace has no problems");
    let mut failed = Vec::new();
    for problem in problems {
        let passed = judge_problem(problem, options).unwrap_or_else(|error| {
            print_error(&error);
            false
        });
        if !passed {
            failed.push(problem.name.as_str());
        }
        println!();
        if !passed && options.fail_fast {
            break;
        }
    }
    match failed.as_slice() {
        [] => println!("{}", good("every problem passed")),
        names => println!("{}: {}", bad("failed"), names.join(", ")),
    }
    Ok(failed.is_empty())
}

/// Builds the problem as it is now, prints a verdict for each case, and says whether all passed.
///
/// An error means that there is no verdict, as when the source does not build.
pub fn judge_problem(problem: &Problem, options: &Options) -> Result<bool> {
    let path = options.cases.as_ref().unwrap_or(&problem.testdata);
    let Suite {
        mut settings,
        data,
        notes,
    } = Suite::at(path, problem.settings()?)?;
    let limits = &mut settings.limits;
    limits.time = options.limits.time_limit.unwrap_or(limits.time);
    limits.memory = options.limits.memory_limit.unwrap_or(limits.memory);
    println!("{} ({limits})", bold(&problem.name));
    notes.iter().for_each(|note| println!("  {note}"));

    let solution = Program::new(problem.build_solution(options.overflow_checks, limits.memory)?);
    ensure!(!settings.lacks_interactor(), Settings::INTERACTOR_ADVICE);
    ensure!(
        !data.cases.is_empty() || !data.strays.is_empty(),
        "no cases in {}: add CASE.in with CASE.ans",
        path.display()
    );

    let is_single = path.is_file();
    let mut report = Report::new(options.verbose || is_single);
    for case in &data.cases {
        if settings.can_judge(case) {
            report.add(case, &referee::judge(&solution, case, &settings)?);
        } else {
            report.add_unanswered(case);
            if is_single {
                let run = referee::run(&solution, &case.input, settings.limits)?;
                report::print_section("found", &run.stdout);
                report::print_section("ending", run.postmortem().as_bytes());
            }
        }
        if options.fail_fast && report.has_failing_run() {
            break;
        }
    }
    for stray in &data.strays {
        report.add_stray(stray.strip_prefix(path).unwrap_or(stray));
    }
    Ok(report.finish(data.cases.len()))
}
