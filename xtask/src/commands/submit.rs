//! `cargo xtask submit`: bundles a problem, and takes it to its judge.

use crate::submission::{Clipboard, Options, Submission, file, send};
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
    let mut clipboard = Clipboard::Unread;
    clipboard.withdraw("the new bundle is not ready: see the terminal", cancel);
    let workspace = Workspace::load(None, cancel)?;
    let problem = workspace.problem_or_current(args.name.as_deref())?;
    let advice = "Nothing was submitted.";
    let submission = Submission::build_and_test(problem, &args.options, advice, cancel)?;
    let path = file::default_path(problem);
    file::write(&path, &submission)?;
    println!("{}", submission.copy(&mut clipboard, cancel)?);

    let settings = &submission.settings;
    let Some(client) = args.client.or(settings.keys.submit_with.clone()) else {
        send::open_page(settings)?;
        return Ok(ExitCode::SUCCESS);
    };
    let mut command = send::client_command(&client, settings, &path)?;
    send::run_client(&mut command, &problem.name, cancel)
}
