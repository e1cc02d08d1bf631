//! Running a program within limits.

use super::os::{self, Consumption};
use super::{Ending, ProcessGroup, Program, Run};
use crate::{Limits, MEGABYTE};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{PipeWriter, Read, Seek};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};
use wait4::Wait4;

/// The most that a program may print on each stream, unless its problem sets a limit for stdout.
pub const OUTPUT_LIMIT: u64 = 64 * MEGABYTE;
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Runs `program` with the file `input` as its standard input.
pub fn run(program: &Program, input: &Path, limits: Limits) -> Result<Run> {
    Process::start(program, open(input)?, None, limits)?.finish()
}

/// Runs `program` with nothing on its standard input.
pub fn run_without_input(program: &Program, limits: Limits) -> Result<Run> {
    Process::start(program, Stdio::null(), None, limits)?.finish()
}

pub fn open(input: &Path) -> Result<File> {
    File::open(input).with_context(|| format!("cannot read {}", input.display()))
}

/// A program that is running.
pub struct Process {
    child: Child,
    group: ProcessGroup,
    watchdog: Watchdog,
    /// Its peak memory starts from what this process held, so a lower peak may not be its own.
    inherited_memory: u64,
}

struct Watchdog {
    limits: Limits,
    stdout: Capture,
    stderr: Capture,
    /// Measures a live process. Only Linux can.
    gauge: fn(u32) -> Consumption,
}

/// Where a stream goes. Unlike a pipe, a file never makes the program wait for its reader.
struct Capture {
    file: File,
    limit: u64,
}

impl Process {
    /// Its standard output goes to `pipe`, or else into its [`Run`].
    pub fn start(
        program: &Program,
        stdin: impl Into<Stdio>,
        pipe: Option<PipeWriter>,
        limits: Limits,
    ) -> Result<Self> {
        let (stdout, stderr) = (Capture::new()?, Capture::new()?);
        let mut command = program.command();
        // Printing a backtrace takes enough memory and time to turn a panic into MLE or TLE.
        command.env_remove("RUST_BACKTRACE");
        os::raise_stack_limit(&mut command, limits.memory);
        command.stdin(stdin).stderr(stderr.file.try_clone()?);
        match pipe {
            Some(pipe) => command.stdout(pipe),
            None => command.stdout(stdout.file.try_clone()?),
        };
        let inherited_memory = os::inherited_memory();
        let (child, group) =
            ProcessGroup::spawn(&mut command).with_context(|| format!("cannot run `{program}`"))?;
        let watchdog = Watchdog {
            limits,
            stdout,
            stderr,
            gauge: os::consumption,
        };
        Ok(Self {
            child,
            group,
            watchdog,
            inherited_memory,
        })
    }

    pub fn with_output_limit(mut self, bytes: u64) -> Self {
        self.watchdog.stdout.limit = bytes;
        self
    }

    pub fn id(&self) -> u32 {
        self.group.leader
    }

    /// Waits until it ends, breaks a limit or has taken too long by the wall clock.
    pub fn finish(self) -> Result<Run> {
        let (start, patience) = (Instant::now(), self.watchdog.limits.patience());
        let id = self.id();
        self.finish_unless(|| start.elapsed() > patience + os::time_queued(id))
    }

    /// Waits until it ends or breaks a limit. It is killed as stalled once `is_overdue`.
    pub fn finish_unless(self, is_overdue: impl FnMut() -> bool + Send) -> Result<Run> {
        let (group, watchdog) = (self.group, self.watchdog);
        let (exit, ended, killed_at) = thread::scope(|scope| {
            let (running, finished) = mpsc::channel();
            let watching = scope.spawn(|| watchdog.watch(&group, finished, is_overdue));
            let exit = self.child.wait4();
            let ended = Instant::now();
            drop(running);
            let killed_at = watching.join().expect("the watchdog never panics");
            (exit, ended, killed_at)
        });
        drop(group);

        let exit = exit.context("cannot wait for a program")?;
        // A killed wrapper script has not been told what its children used.
        let seen = killed_at.unwrap_or_default();
        let cpu = seen.cpu.max(exit.rusage.utime + exit.rusage.stime);
        let peak_memory = seen.memory.max(exit.rusage.maxrss);
        let memory = match peak_memory > self.inherited_memory {
            true => peak_memory,
            false => seen.memory,
        };
        // A broken limit outranks the wall clock, which is all that stops a run without a gauge.
        let ending = (watchdog.broken_limit(Consumption { cpu, memory }))
            .or(killed_at.map(|_| Ending::Stalled))
            .unwrap_or(Ending::Exited(exit.status));
        Ok(Run {
            ending,
            cpu,
            peak_memory,
            stdout: watchdog.stdout.read_back()?,
            stderr: watchdog.stderr.read_back()?,
            ended,
        })
    }
}

impl Watchdog {
    /// Kills the group if it must before the sender of `finished` is dropped, and then returns
    /// what it had used.
    fn watch(
        &self,
        group: &ProcessGroup,
        finished: Receiver<()>,
        mut is_overdue: impl FnMut() -> bool,
    ) -> Option<Consumption> {
        while finished.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            let used = (self.gauge)(group.leader);
            if self.broken_limit(used).is_some() || is_overdue() {
                group.kill();
                return Some(used);
            }
        }
        None
    }

    fn broken_limit(&self, used: Consumption) -> Option<Ending> {
        let overflowing = [&self.stdout, &self.stderr]
            .into_iter()
            .find(|capture| (capture.file.metadata()).is_ok_and(|file| file.len() > capture.limit));
        if used.memory > self.limits.memory {
            Some(Ending::OutOfMemory)
        } else if let Some(capture) = overflowing {
            Some(Ending::TooMuchOutput(capture.limit))
        } else if used.cpu > self.limits.time {
            Some(Ending::OutOfTime)
        } else {
            None
        }
    }
}

impl Capture {
    fn new() -> Result<Self> {
        Ok(Self {
            file: tempfile::tempfile().context("cannot create a temporary file")?,
            limit: OUTPUT_LIMIT,
        })
    }

    fn read_back(mut self) -> Result<Vec<u8>> {
        let length = self.file.metadata()?.len().min(self.limit);
        let mut bytes = Vec::with_capacity(length as usize);
        self.file.rewind()?;
        self.file.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// How a script ends on a system that cannot measure a live process.
    fn ending_without_gauge(script: &str, seconds: f64) -> Ending {
        let limits = Limits {
            time: Duration::from_secs_f64(seconds),
            memory: 32 * MEGABYTE,
        };
        let program = Program::new("sh").with_args(["-c", script]);
        let mut process = Process::start(&program, Stdio::null(), None, limits).unwrap();
        process.watchdog.gauge = |_| Consumption::default();
        process.finish().unwrap().ending
    }

    #[test]
    fn what_a_run_used_outranks_the_wall_clock_that_stopped_it() {
        let busy = "while :; do :; done";
        assert_eq!(ending_without_gauge(busy, 0.02), Ending::OutOfTime);
        let hog = "x=$(yes | head -c 40000000); exec sleep 600";
        assert_eq!(ending_without_gauge(hog, 0.7), Ending::OutOfMemory);
        assert_eq!(ending_without_gauge("exec sleep 600", 0.1), Ending::Stalled);
    }
}
