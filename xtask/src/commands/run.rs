//! `cargo xtask run`: runs a solution by hand.

use crate::style::print_progress;
use anyhow::{Context, Result};
use problems::{Profile, Workspace};
use process::{Cancel, Limits, MEGABYTE};
use referee::FileName;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::process::{ExitCode, Stdio};
use std::time::Duration;

/// A year, and a stack that no recursion in a contest fills.
const NO_LIMITS: Limits = Limits::new(Duration::from_secs(365 * 24 * 3600), 1024 * MEGABYTE);

/// Run a solution's release build on a file or the terminal, with a large stack and no limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask run my-problem big.in > big.out")]
pub struct Args {
    /// The problem: its name, its folder, its source file, or the start of its name [default: this folder's]
    name: Option<String>,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Turn on overflow checks, `debug_assert!` and `debug!`
    #[arg(long)]
    debug: bool,
}

pub fn run(mut args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    if args.file.is_none() {
        let is_input = |name: &mut String| PathBuf::from(&name).is_file() && !name.ends_with(".rs");
        args.file = args.name.take_if(is_input).map(PathBuf::from);
    }
    let problem = workspace.problem_or_current(args.name.as_deref())?;
    let input = args.file.as_deref().map(referee::open_clean).transpose()?;
    let mut settings = problem.settings()?;
    settings.limits = NO_LIMITS;
    let profile = if args.debug {
        Profile::Debug
    } else {
        Profile::Release
    };
    let solution = problem.build(profile, &settings, cancel, &mut print_progress)?;

    let mut command = solution.command();
    NO_LIMITS.impose_on(&mut command);
    // A problem with named files runs beside them, and they stand in for the two streams.
    let keys = &settings.keys;
    let folder = tempfile::tempdir()?;
    if keys.input_file.is_some() || keys.output_file.is_some() {
        command.current_dir(&folder);
    }
    if let Some(name) = &keys.input_file {
        let mut copy = File::create(folder.path().join(name.as_str()))?;
        match input {
            Some(mut file) => io::copy(&mut file, &mut copy)?,
            None => io::copy(&mut io::stdin(), &mut copy)?,
        };
    } else {
        command.stdin(input.map_or(Stdio::inherit(), Stdio::from));
    }
    let status = process::status_of(&mut command, cancel)?;
    if let Some(name) = keys.output_file.as_ref().map(FileName::as_str) {
        let output = File::open(folder.path().join(name));
        let mut output = output.with_context(|| format!("the solution wrote no {name}"))?;
        io::copy(&mut output, &mut io::stdout())?;
    }
    if status.code().is_none() {
        print_progress(&format!("{} was killed by {status}", problem.name));
    }
    Ok(process::exit_code(status))
}
