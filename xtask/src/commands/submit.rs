//! `cargo xtask submit`: bundles a problem, and takes it to its judge.

use crate::files;
use crate::submission::{Options, Submission, clipboard, file, send};
use anstream::println;
use anyhow::Result;
use problems::Workspace;
use process::Cancel;
use std::process::ExitCode;

/// Bundle a problem, copy it, and open the judge's submit page. Nothing that fails is submitted
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask submit my-problem
  cargo xtask submit my-problem --with 'kattis -f -p {problem} {file}'")]
pub struct Args {
    /// The problem: its name, its folder, its source file, or the start of its name [default: this folder's]
    name: Option<String>,
    /// Run this client in place of the browser, without a shell, and take its exit status.
    /// {file} is the bundle, {url} the problem's page and {problem} the last part of that
    /// [default: the `submit-with` setting]
    #[arg(long = "with", value_name = "COMMAND")]
    client: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    clipboard::withdraw_any_bundle()?;
    let workspace = Workspace::load(None, cancel)?;
    let problem = workspace.problem_or_current(args.name.as_deref())?;
    file::remove_old_bundle(problem)?;
    let submission = Submission::build_and_test(problem, &args.options, cancel)?;
    let path = file::default_path(problem);
    files::replace(&path, submission.bundle.source.as_bytes())?;
    println!(
        "{}\n{}",
        files::shown(&path),
        submission.summary(Some(submission.copy()))
    );

    let settings = &submission.settings;
    let Some(client) = args
        .client
        .or(send::configured_client(settings, &workspace))
    else {
        println!("{}", send::open_page(settings)?);
        return Ok(ExitCode::SUCCESS);
    };
    let status = process::status_of(
        &mut send::client(&client, settings, &path)?.command(),
        cancel,
    )?;
    Ok(process::exit_code(status))
}
