//! Running a trusted tool, such as cargo or rustc, with no limits.

use crate::{Cancel, ProcessGroup};
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader};
use std::process::{Command, Output, Stdio};
use std::{env, thread};

/// The cargo that runs this program.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Runs `command` to its end and collects what it prints, unless it is cancelled.
pub fn output_of(command: &mut Command, cancel: &Cancel) -> Result<Output> {
    output_with_progress(command, cancel, |_| {})
}

/// Like [`output_of`], and also passes each line of standard error to `on_line` as it comes.
pub fn output_with_progress(
    command: &mut Command,
    cancel: &Cancel,
    mut on_line: impl FnMut(&str),
) -> Result<Output> {
    cancel.check()?;
    let failure = format!("cannot run {}", command.get_program().display());
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, group) = ProcessGroup::spawn(command).context(failure.clone())?;
    let lines = BufReader::new(child.stderr.take().expect("stderr is piped")).split(b'\n');
    let collect = || -> io::Result<Output> {
        let rest = thread::spawn(|| child.wait_with_output());
        let mut stderr = Vec::new();
        for line in lines {
            let line = line?;
            on_line(&String::from_utf8_lossy(&line));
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
