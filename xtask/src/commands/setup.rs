//! `cargo xtask setup`: does before a round all that its first save would wait for.

use crate::style::{good, print_progress, print_warning};
use crate::submission::{Options, Submission, judge_names, toolchain};
use anstream::println;
use anyhow::{Context, Result};
use problems::{Problem, Profile, Workspace};
use process::Cancel;
use std::process::{Command, ExitCode};

/// Get ready for a round: install the judge's compiler, and build all that a first save would
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask setup atcoder")]
pub struct Args {
    /// The round's judge
    #[arg(ignore_case = true, value_parser = judge_names())]
    judge: Option<String>,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    // This crate depends on what a new problem does, so cargo keeps the same builds for both.
    let package = workspace
        .members
        .iter()
        .find(|it| it.name == "xtask-warm-up");
    let package = package.context("xtask/warm-up is not a member of this workspace")?;
    let mut problem = workspace.problem_of(package, &package.targets[0]);
    let options = Options {
        judge_crates: args.judge.as_ref().map(|_| true),
        judge: args.judge,
        ..Options::default()
    };
    let settings = options.settings(&problem)?;

    let mut missing = Vec::new();
    let mut get = |what: String, command: &mut Command| -> Result<()> {
        println!("getting {what}");
        if !process::status_of(command, cancel).is_ok_and(|it| it.success()) {
            missing.push(what);
        }
        Ok(cancel.check()?)
    };
    if let Some(version) = settings.rustc()
        && toolchain::find(version, cancel)?.is_none()
    {
        get(
            format!("the judge's rustc {version}"),
            &mut toolchain::installer(version).command(),
        )?;
    }
    get(
        "the workspace's crates".to_owned(),
        process::cargo().args(["fetch", "--config=net.retry=0"]),
    )?;

    println!("building the libraries");
    problem.features.extend(
        settings
            .judge
            .name
            .clone()
            .filter(|it| package.features.contains_key(it)),
    );
    if let Err(error) = build_all(&problem, &options, cancel) {
        if problem.features.pop().is_none() {
            return Err(error);
        }
        build_all(&problem, &options, cancel)?;
        print_warning(&format!("{error:#}"));
        missing.push(settings.judge.starts_with_crates.join(" and "));
    }
    match &missing[..] {
        [] => println!("{}", good("ready")),
        _ => println!(
            "ready, but could not get {}: run this again when online",
            missing.join(", or ")
        ),
    }
    Ok(ExitCode::SUCCESS)
}

fn build_all(problem: &Problem, options: &Options, cancel: &Cancel) -> Result<()> {
    let settings = options.settings(problem)?;
    for profile in [Profile::Debug, Profile::Release] {
        problem.build(profile, &settings, cancel, &mut print_progress)?;
    }
    Submission::build(problem, options, cancel).map(drop)
}
