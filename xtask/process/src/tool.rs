//! Running a trusted tool, such as cargo or rustc, with no limits.

use crate::{Cancel, ProcessGroup};
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader};
use std::process::{Command, ExitCode, ExitStatus, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

/// The cargo that runs this program.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Runs `command` to its end and collects what it prints, unless it is cancelled.
pub fn output_of(command: &mut Command, cancel: &Cancel) -> Result<Output> {
    output_with_progress(command, cancel, |_| {})
}

/// Like [`output_of`]. A line of standard error that half a second of silence follows also goes
/// to `on_pause`, as it says what the tool is waiting for.
pub fn output_with_progress(
    command: &mut Command,
    cancel: &Cancel,
    mut on_pause: impl FnMut(&str),
) -> Result<Output> {
    const PAUSE: Duration = Duration::from_millis(500);
    cancel.check()?;
    let failure = format!("cannot run {}", command.get_program().display());
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, group) = ProcessGroup::spawn(command).context(failure.clone())?;
    let stderr = BufReader::new(child.stderr.take().expect("stderr is piped"));
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        stderr
            .split(b'\n')
            .map_while(Result::ok)
            .try_for_each(|it| sender.send(it))
    });
    let collect = || -> io::Result<Output> {
        let rest = thread::spawn(|| child.wait_with_output());
        let mut stderr = Vec::new();
        let mut next = lines.recv().ok();
        while let Some(line) = next {
            next = match lines.recv_timeout(PAUSE) {
                Err(RecvTimeoutError::Timeout) => {
                    on_pause(&String::from_utf8_lossy(&line));
                    lines.recv().ok()
                }
                received => received.ok(),
            };
            stderr.extend(line);
            stderr.push(b'\n');
        }
        let output = rest.join().expect("waiting never panics")?;
        Ok(Output { stderr, ..output })
    };
    let (output, _) = group.supervise(collect, || cancel.check().is_err());
    cancel.check()?;
    output.context(failure)
}

/// Runs `command` on the user's own terminal, where Ctrl-C reaches it too.
pub fn status_of(command: &mut Command, cancel: &Cancel) -> Result<ExitStatus> {
    let failure = format!("cannot run {}", command.get_program().display());
    let mut child = command.spawn().context(failure)?;
    while child.try_wait()?.is_none() {
        if cancel.check().is_err() {
            child.kill()?;
        }
        thread::sleep(Cancel::POLL_INTERVAL);
    }
    cancel.check()?;
    Ok(child.wait()?)
}

/// A child's exit status as this process's own. One that cannot be passed on is a plain failure.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    let code = status.code().and_then(|it| u8::try_from(it).ok());
    code.map_or(ExitCode::FAILURE, ExitCode::from)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::Cancelled;

    #[test]
    fn a_cancelled_tool_is_killed_with_its_children_and_gives_no_output() {
        let cancel = Cancel::default();
        let mut command = Command::new("sh");
        command.args(["-c", "sleep 600 & echo started >&2; wait"]);
        let result = output_with_progress(&mut command, &cancel, |_| cancel.cancel());
        assert!(result.unwrap_err().is::<Cancelled>());
    }
}
