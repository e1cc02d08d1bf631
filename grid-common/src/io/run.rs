//! Running a solution on standard input and output.

use super::{Error, Input, Output, Result};
use std::io::{self, Write};
use std::process::ExitCode;
use std::{panic, thread};

/// Runs `solve` on standard input and output.
///
/// On an error, the answers so far are printed, one line goes to standard error and the
/// status is 1. If the output is a pipe that its reader has closed, the run ends quietly.
/// The output is flushed whenever the input is about to wait, as an interactive problem needs.
///
/// `println!`, `stdin()` and `process::exit` bypass the buffers of [`Input`] and [`Output`]:
/// lines come out of order, input goes missing, or answers are lost. Use [`Output::print`] or
/// `write!(output, ..)`, [`Input::line`], and `return` instead.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_common::run(|input, output| {
///         let side: u64 = input.read()?;
///         output.print(side * side)
///     })
/// }
/// ```
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) -> ExitCode {
    let (mut input, mut output) = (Input::new(io::stdin()), Output(Default::default()));
    input.text.decoder.tied = Some(Output(output.0.clone()));
    let solved = solve(&mut input, &mut output);
    match solved.and(output.flush()) {
        Err(error) if !error.closed_pipe => {
            // Unlike `eprintln!`, this cannot panic on a closed pipe.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Like [`run`], on a stack of `megabytes`, for deep recursion on a judge with a small stack.
/// Only the part that is used takes memory.
///
/// ```no_run
/// fn depth(steps: u64) -> u64 {
///     if steps == 0 { 0 } else { 1 + depth(steps - 1) }
/// }
///
/// fn main() -> std::process::ExitCode {
///     grid_common::run_with_stack(256, |input, output| output.print(depth(input.read()?)))
/// }
/// ```
pub fn run_with_stack(
    megabytes: usize,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()> + Send,
) -> ExitCode {
    let bytes = megabytes.saturating_mul(1 << 20).min(usize::MAX / 2);
    let builder = thread::Builder::new()
        .name("solve".into())
        .stack_size(bytes);
    thread::scope(|scope| match builder.spawn_scoped(scope, || run(solve)) {
        Ok(solver) => solver
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause)),
        Err(cause) => run(|_, _| {
            Err(Error::new(format!(
                "cannot get a stack of {megabytes} MB: {cause}"
            )))
        }),
    })
}
