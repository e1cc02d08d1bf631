//! Running a solution and printing its answers.

use crate::{Error, Input, Result};
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::process::ExitCode;

/// Runs `solve` on standard input and output.
///
/// On an error, the answers so far are printed, one line goes to standard error and the
/// status is 1. If the output is a pipe that its reader has closed, the run ends quietly.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_common::run(|input, output| {
///         let side: u64 = input.number("the side")?;
///         output.line(side * side)
///     })
/// }
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    let mut output = Output(BufWriter::new(io::stdout().lock()));
    let solved = solve(&mut Input::new(io::stdin()), &mut output);
    match solved.and(output.flush()) {
        Err(error) if !error.closed_pipe => {
            // Unlike `eprintln!`, this cannot panic on a closed pipe.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Buffered standard output, which [`run`] flushes at the end.
pub struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    /// Prints `answer` and a line end. O(its length).
    pub fn line(&mut self, answer: impl Display) -> Result<()> {
        // `writeln!` would take the line end through the formatter too.
        let written = write!(self.0, "{answer}").and_then(|()| self.0.write_all(b"\n"));
        written.map_err(Error::writing)
    }

    /// Prints `answer`, or `otherwise` if there is none, and a line end. O(its length).
    pub fn line_or(&mut self, answer: Option<impl Display>, otherwise: impl Display) -> Result<()> {
        match answer {
            Some(answer) => self.line(answer),
            None => self.line(otherwise),
        }
    }

    /// Sends what is buffered now, as an interactive problem needs. O(its length).
    pub fn flush(&mut self) -> Result<()> {
        self.0.flush().map_err(Error::writing)
    }
}
