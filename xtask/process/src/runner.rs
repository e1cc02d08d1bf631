//! Running a program within limits.

use crate::usage::inherited_memory;
use crate::{Cancel, Ending, Limits, ProcessGroup, Program, Run, Usage, time_queued, usage};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::Instant;
use wait4::Wait4;

/// Runs `program` until it ends or breaks a limit.
pub fn run(
    program: &Program,
    stdin: impl Into<Stdio>,
    limits: Limits,
    cancel: &Cancel,
) -> Result<Run> {
    Process::start(program, stdin, Stdout::Captured, limits)?.finish(cancel)
}

/// What becomes of a program's standard output.
pub enum Stdout {
    /// It goes into the [`Run`].
    Captured,
    Piped(PipeWriter),
    /// It is dropped, and the file that the program writes at this path takes its place.
    ReplacedBy(PathBuf),
}

/// A program that is running.
pub struct Process {
    child: Child,
    group: ProcessGroup,
    limits: Limits,
    /// Its stdout and stderr. Unlike a pipe, a file never makes the program wait for its reader.
    streams: [File; 2],
    measure: fn(u32) -> Usage,
    /// Its peak memory starts from what this process held, so a lower peak may not be its own.
    inherited_memory: u64,
}

impl Process {
    pub fn start(
        program: &Program,
        stdin: impl Into<Stdio>,
        stdout: Stdout,
        limits: Limits,
    ) -> Result<Self> {
        let temporary = || tempfile::tempfile().context("cannot create a temporary file");
        let mut stdout_file = temporary()?;
        let stderr_file = temporary()?;
        let mut command = program.command();
        // Printing a backtrace takes enough memory and time to turn a panic into MLE or TLE.
        command.env_remove("RUST_BACKTRACE");
        limits.impose_on(&mut command);
        command.stdin(stdin).stderr(stderr_file.try_clone()?);
        match stdout {
            Stdout::Captured => command.stdout(stdout_file.try_clone()?),
            Stdout::Piped(pipe) => command.stdout(pipe),
            Stdout::ReplacedBy(path) => {
                stdout_file = File::create_new(path)?;
                command.stdout(Stdio::null())
            }
        };
        let held_before = inherited_memory();
        let (child, group) =
            ProcessGroup::spawn(&mut command).with_context(|| format!("cannot run `{program}`"))?;
        Ok(Self {
            child,
            group,
            limits,
            streams: [stdout_file, stderr_file],
            measure: usage,
            // Another thread may have grown this process meanwhile.
            inherited_memory: held_before.max(inherited_memory()),
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Waits until it ends, breaks a limit or has taken too long by the wall clock.
    pub fn finish(self, cancel: &Cancel) -> Result<Run> {
        let deadline = Instant::now() + self.limits.wall_clock_limit();
        let id = self.id();
        self.finish_unless(cancel, || Instant::now() > deadline + time_queued(id))
    }

    /// Waits until it ends or breaks a limit. It is killed as stalled once it `is_late`.
    pub fn finish_unless(self, cancel: &Cancel, mut is_late: impl FnMut() -> bool) -> Result<Run> {
        let id = self.id();
        let broken_limit = |used| broken_limit(self.limits, used, &self.streams);
        let mut seen = Usage::default();
        let mut was_killed = false;
        let must_stop = || {
            if !was_killed {
                seen = (self.measure)(id);
            }
            was_killed |= broken_limit(seen).is_some() || is_late() || cancel.check().is_err();
            was_killed
        };
        let wait = || (self.child.wait4(), Instant::now());
        let (exit, ended) = self.group.supervise(wait, must_stop);
        drop(self.group);
        cancel.check()?;

        let exit = exit.context("cannot wait for a program")?;
        // A killed wrapper script has not been told what its children used, so what was seen counts.
        seen.cpu = seen.cpu.max(exit.rusage.utime + exit.rusage.stime);
        let peak_memory = seen.memory.max(exit.rusage.maxrss);
        let is_own_peak = peak_memory > self.inherited_memory;
        if is_own_peak {
            seen.memory = peak_memory;
        }
        // A broken limit outranks the wall clock, which is all that stops a run outside Linux.
        let ending = match broken_limit(seen) {
            Some(ending) => ending,
            None if was_killed => Ending::Stalled,
            None => Ending::Exited(exit.status),
        };
        Ok(Run {
            ending,
            cpu: seen.cpu,
            peak_memory,
            is_own_peak,
            stdout: read_back(&self.streams[0], self.limits.stdout)?,
            stderr: read_back(&self.streams[1], self.limits.stderr)?,
            ended,
        })
    }
}

fn broken_limit(limits: Limits, used: Usage, streams: &[File; 2]) -> Option<Ending> {
    let length = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
    let [mut stdout, stderr] = streams.each_ref().map(length);
    if limits.stdout_counts_stderr {
        stdout += stderr;
    }
    if used.memory > limits.memory {
        Some(Ending::OutOfMemory)
    } else if stdout > limits.stdout {
        Some(Ending::TooMuchOutput(limits.stdout))
    } else if stderr > limits.stderr {
        Some(Ending::TooMuchStderr(limits.stderr))
    } else if used.cpu > limits.time {
        Some(Ending::OutOfTime)
    } else {
        None
    }
}

fn read_back(mut file: &File, limit: u64) -> io::Result<Vec<u8>> {
    let length = file.metadata()?.len().min(limit);
    let mut bytes = Vec::with_capacity(length as usize);
    file.rewind()?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A pipe that holds 1 MB, as on Kattis, where the system lets its size be chosen.
pub fn wide_pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&reader, 1 << 20);
    Ok((reader, writer))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::{Cancelled, MEGABYTE};
    use std::time::Duration;

    /// A script on a system that cannot measure a live process.
    fn start_unmeasured(script: &str, seconds: f64) -> Process {
        let limits = Limits::new(Duration::from_secs_f64(seconds), 32 * MEGABYTE);
        let program = Program::new("sh").with_args(["-c", script]);
        let mut process =
            Process::start(&program, Stdio::null(), Stdout::Captured, limits).unwrap();
        process.measure = |_| Usage::default();
        process
    }

    #[test]
    fn what_a_run_used_outranks_the_wall_clock_that_stopped_it() {
        let ending = |script, seconds| {
            let run = start_unmeasured(script, seconds).finish(&Cancel::default());
            run.unwrap().ending
        };
        assert_eq!(ending("while :; do :; done", 0.02), Ending::OutOfTime);
        let hog = "x=$(yes | head -c 40000000); exec sleep 600";
        assert_eq!(ending(hog, 1.0), Ending::OutOfMemory);
        assert_eq!(ending("exec sleep 600", 0.1), Ending::Stalled);
    }

    #[test]
    fn a_cancelled_run_has_no_ending() {
        let (process, cancel) = (start_unmeasured("sleep 600", 600.0), Cancel::default());
        cancel.cancel();
        assert!(process.finish(&cancel).unwrap_err().is::<Cancelled>());
    }
}
