//! Running a solution on one input, through standard streams or named files.

use crate::text::open_clean;
use crate::{Case, Settings};
use anyhow::Result;
use process::{Cancel, Process, Program, Run, Stdout};
use std::fs::File;
use std::io;
use std::process::Stdio;

const STDERR_LINES: usize = 12;

/// A problem with named files runs in a folder of its own, and its output file counts as its stdout.
pub fn run_solution(
    solution: &Program,
    case: &Case,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Run> {
    // A broken input is about its very bytes.
    let mut input = match case.error {
        Some(_) => File::open(&case.input)?,
        None => open_clean(&case.input)?,
    };
    let keys = &settings.keys;
    if keys.input_file.is_none() && keys.output_file.is_none() {
        return process::run(solution, input, settings.limits, cancel);
    }
    let folder = tempfile::tempdir()?;
    let stdin = match &keys.input_file {
        Some(name) => {
            let path = folder.path().join(name.as_str());
            io::copy(&mut input, &mut File::create(path)?)?;
            Stdio::null()
        }
        None => input.into(),
    };
    let stdout = match &keys.output_file {
        Some(name) => Stdout::ReplacedBy(folder.path().join(name.as_str())),
        None => Stdout::Captured,
    };
    let solution = solution.clone().in_dir(folder.path());
    Process::start(&solution, stdin, stdout, settings.limits)?.finish(cancel)
}

/// How the run ended, followed by the end of its standard error.
pub fn ending_and_stderr(run: &Run) -> String {
    let stderr = comparison::end_of_stderr(&run.stderr, STDERR_LINES);
    format!("{}\n{stderr}", run.ending).trim_end().to_owned()
}
