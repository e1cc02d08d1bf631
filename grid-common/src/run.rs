//! Running a solution on standard input and output.

use crate::error::cannot;
use crate::{Error, Input, Output, Result};
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Cursor, Write};
use std::process::ExitCode;
use std::rc::Rc;
use std::{panic, thread};

/// Runs `solve` on standard input and output.
///
/// On an error, the answers so far are printed, one line goes to standard error and the
/// status is 1. If the output is a pipe that its reader has closed, the run ends quietly.
/// The output is flushed whenever the input is about to wait, as an interactive problem needs.
///
/// `println!`, `stdin()` and `process::exit` bypass the buffers of [`Input`] and [`Output`]:
/// lines come out of order, input goes missing, or answers are lost. So the tools refuse them. Use
/// [`Output::print`] or `write!(output, ..)`, [`Input::line`], and `return` instead.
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
    report(solve_on(Input::tied_to(io::stdout(), io::stdin()), solve))
}

/// Like [`run`], for a problem that names its files. They are in the current folder.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     grid_common::run_on_files("cows.in", "cows.out", |input, output| {
///         let cows: u64 = input.read()?;
///         output.print(4 * cows)
///     })
/// }
/// ```
pub fn run_on_files(
    input: &str,
    output: &str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> ExitCode {
    let failure = |verb, name, cause| Error(cannot(&format!("{verb} {name}"), cause));
    let open_and_solve = || {
        let reader = File::open(input).map_err(|cause| failure("open", input, cause))?;
        let writer = File::create(output).map_err(|cause| failure("create", output, cause))?;
        solve_on(Input::tied_to(writer, reader), solve)
    };
    report(open_and_solve())
}

/// Like [`run`], on a stack of `megabytes`, for deep recursion on a judge with a small stack.
/// Only the part that is used takes memory. Where the judge refuses that stack, or any thread,
/// `solve` runs on the main thread.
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
    let builder = thread::Builder::new().name("solve".into());
    // The thread only borrows `solve`, so that it is still here if the thread never starts.
    let mut unsolved = Some(solve);
    let mut run_once = || run(unsolved.take().expect("a solution runs once"));
    let joined = thread::scope(|scope| {
        let solver = builder.stack_size(bytes).spawn_scoped(scope, &mut run_once);
        solver.map(|solver| solver.join())
    });
    match joined {
        Ok(Ok(status)) => status,
        Ok(Err(cause)) => panic::resume_unwind(cause),
        Err(_) => run_once(),
    }
}

/// Runs `solve` on `text` and gives what it printed, for a test or an experiment.
///
/// ```
/// let printed = grid_common::run_on_text("12", |input, output| {
///     let side: u64 = input.read()?;
///     output.print(side * side)
/// })?;
/// assert_eq!(printed, "144\n");
/// # Ok::<(), grid_common::Error>(())
/// ```
pub fn run_on_text(
    text: &str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<String> {
    let printed = Rc::default();
    let reader = Cursor::new(text.to_owned());
    let writer = SharedBytes(Rc::clone(&printed));
    solve_on(Input::tied_to(writer, reader), solve)?;
    Ok(String::from_utf8_lossy(&printed.take()).into_owned())
}

struct SharedBytes(Rc<RefCell<Vec<u8>>>);

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn solve_on(
    mut input: Input,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<()> {
    let mut output = Output(input.tied.0.clone());
    solve(&mut input, &mut output).and(output.flush())
}

fn report(solved: Result<()>) -> ExitCode {
    match solved {
        // A pipe is broken when whoever read the output has left, as `head` does.
        Err(Error(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
            // Unlike `eprintln!`, this cannot panic on a closed pipe.
            let _ = writeln!(io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
