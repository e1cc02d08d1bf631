//! `cargo xtask setup`: does before a round all that its first save would wait for.

use crate::style::{good, print_progress, print_warning};
use crate::submission::{Options, Submission, judge_names, toolchain};
use anstream::println;
use anyhow::{Context, Result};
use problems::{Problem, Profile, Workspace};
use process::{Cancel, Program};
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
    let mut members = workspace.members.iter();
    let package = members.find(|package| package.name == "xtask-warm-up");
    let package = package.context("xtask/warm-up is not a member of this workspace")?;
    let mut problem = workspace.problem_of(package, &package.targets[0]);
    let options = Options {
        judge_crates: args.judge.as_ref().map(|_| true),
        judge: args.judge,
        ..Options::default()
    };
    let settings = options.settings(&problem)?;

    let mut missing = Vec::new();
    let mut get = |what: &str, command: &mut Command| {
        println!("getting {what}");
        if !process::status_of(command, cancel).is_ok_and(|status| status.success()) {
            missing.push(what.to_owned());
        }
        cancel.check()
    };
    if let Some(version) = settings.rustc()
        && toolchain::find(version, cancel)?.is_none()
    {
        let mut installer = Program::parse(&toolchain::install_command(version))?.command();
        get(&format!("the judge's rustc {version}"), &mut installer)?;
    }
    let fetch = ["fetch", "--config=net.retry=0"];
    get("the workspace's crates", process::cargo().args(fetch))?;

    println!("building the libraries");
    let build = |problem: &Problem| {
        for profile in [Profile::Debug, Profile::Release] {
            problem.build(profile, &settings, cancel, &mut print_progress)?;
        }
        Submission::build(problem, &options, cancel)
    };
    // A feature that is named after the judge adds its crates, which may not be at hand offline.
    let feature = settings.keys.judge.clone();
    problem.features = Vec::from_iter(feature.filter(|name| package.features.contains_key(name)));
    if let Err(error) = build(&problem) {
        if problem.features.pop().is_none() {
            return Err(error);
        }
        build(&problem)?;
        print_warning(&format!("{error:#}"));
        missing.push(settings.judge.starts_with_crates.join(" and "));
    }
    match &*missing.join(", or ") {
        "" => println!("{}", good("ready")),
        missing => println!("ready, but could not get {missing}: run this again when online"),
    }
    Ok(ExitCode::SUCCESS)
}
