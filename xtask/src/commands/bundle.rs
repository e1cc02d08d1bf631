//! `cargo xtask bundle`: one small, verified file to submit.

use crate::submission::{Clipboard, Options, Submission, file};
use anstream::{eprintln, println};
use anyhow::Result;
use problems::Workspace;
use process::Cancel;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Write a problem and the library code it uses as one verified file to submit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask bundle NAME --judge codeforces --copy")]
pub struct Args {
    /// The problem: its name, its folder, its source file, or the start of its name [default: this folder's]
    name: Option<String>,
    /// Where to write, or - for standard output [default: target/submit/NAME.rs]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Put the bundle on the clipboard too (Linux needs wl-copy, xclip or xsel)
    #[arg(long)]
    copy: bool,
    #[command(flatten)]
    options: Options,
    /// The Cargo.toml of another project
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let mut clipboard = Clipboard::Unread;
    if args.copy {
        clipboard.withdraw("the new bundle is not ready: see the terminal", cancel);
    }
    let workspace = Workspace::load(args.manifest_path.as_deref(), cancel)?;
    let problem = workspace.problem_or_current(args.name.as_deref())?;
    let advice = "If it is right all the same, `--no-test` skips the cases.";
    let submission = Submission::build_and_test(problem, &args.options, advice, cancel)?;
    let path = args.output.unwrap_or_else(|| file::default_path(problem));
    let to_stdout = path.as_os_str() == "-";
    if to_stdout {
        io::stdout().write_all(submission.bundle.source.as_bytes())?;
        eprintln!("{}", submission.summary());
    } else {
        file::write(&path, &submission)?;
    }
    if args.copy {
        match submission.copy(&mut clipboard, cancel)? {
            news if to_stdout => eprintln!("{news}"),
            news => println!("{news}"),
        }
    }
    Ok(ExitCode::SUCCESS)
}
