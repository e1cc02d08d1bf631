//! Running a trusted tool, such as cargo or rustc, with no limits.

use crate::{Cancel, ProcessGroup};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

/// The cargo that runs this program.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Runs `command` to its end and collects what it prints, unless it is cancelled.
pub fn output_of(command: &mut Command, cancel: &Cancel) -> Result<Output> {
    output_with_progress(command, cancel, |_| {})
}

/// What `command` prints. If it fails, the error is what it wrote to standard error.
pub fn stdout_of(command: &mut Command, cancel: &Cancel) -> Result<String> {
    let output = output_of(command, cancel)?;
    let complaint = String::from_utf8_lossy(output.stderr.trim_ascii_end());
    let tool = Path::new(command.get_program()).file_stem();
    let tool = tool.unwrap_or_default().display();
    ensure!(output.status.success(), "{tool} says:\n{complaint}");
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Like [`output_of`]. Twice a second, a new last line of standard error also goes to `on_pause`,
/// as it says what the tool is waiting for.
pub fn output_with_progress(
    command: &mut Command,
    cancel: &Cancel,
    mut on_pause: impl FnMut(&str),
) -> Result<Output> {
    cancel.check()?;
    let failure = format!("cannot run {}", command.get_program().display());
    let (log, log_path) = tempfile::NamedTempFile::new()?.into_parts();
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(log);
    let (child, group) = ProcessGroup::spawn(command).context(failure.clone())?;
    let mut last_look = Instant::now();
    let mut told = String::new();
    let must_stop = || {
        if last_look.elapsed() > Duration::from_millis(500) {
            last_look = Instant::now();
            let stderr = fs::read_to_string(&log_path).unwrap_or_default();
            if let Some(line) = stderr.lines().last().filter(|line| *line != told) {
                on_pause(line);
                told = line.to_owned();
            }
        }
        cancel.check().is_err()
    };
    let output = group.supervise(|| child.wait_with_output(), must_stop);
    cancel.check()?;
    let mut output = output.context(failure)?;
    output.stderr = fs::read(log_path)?;
    Ok(output)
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
    let code = status.code().and_then(|code| u8::try_from(code).ok());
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
