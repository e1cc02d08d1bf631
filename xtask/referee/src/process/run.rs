//! What a program did, and how to tell the user.

use crate::MEGABYTE;
use crate::text::{excerpt_of_lines, utf8};
use std::fmt::{self, Display};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

/// Rust adds this advice to a panic. It is left out, because the runner removes that variable.
const BACKTRACE_ADVICE: &str = "note: run with `RUST_BACKTRACE=1`";

/// What a program did.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory, in bytes.
    pub peak_memory: u64,
    /// Its standard output.
    pub stdout: Vec<u8>,
    /// Its standard error.
    pub stderr: Vec<u8>,
    /// When it was seen to end.
    pub(crate) ended: Instant,
}

/// How a run ended. A broken limit counts even if the program then exited by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited or crashed within the limits.
    Exited(ExitStatus),
    /// It used too much CPU time.
    OutOfTime,
    /// It was still there after three times its time limit and a second, by the wall clock.
    Stalled,
    /// It used too much memory.
    OutOfMemory,
    /// It printed more than this many bytes.
    TooMuchOutput(u64),
}

impl Run {
    /// How the run ended, followed by the start of its standard error.
    pub fn postmortem(&self) -> String {
        let stderr = self.stderr_excerpt(12);
        format!("{}\n{stderr}", self.ending).trim_end().to_owned()
    }

    /// The first `max_lines` of its standard error, safe to print.
    pub fn stderr_excerpt(&self, max_lines: usize) -> String {
        let stderr = utf8(&self.stderr);
        let lines = (stderr.trim().lines()).filter(|line| !line.starts_with(BACKTRACE_ADVICE));
        excerpt_of_lines(lines, max_lines)
    }
}

impl Ending {
    /// The exit status, if the program exited by itself within the limits.
    pub fn code(self) -> Option<i32> {
        match self {
            Self::Exited(status) => status.code(),
            _ => None,
        }
    }
}

impl Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => write!(f, "exit status {code}"),
                None => write!(f, "killed by {status}"),
            },
            Self::OutOfTime => write!(f, "over the time limit"),
            Self::Stalled => write!(f, "stopped by the wall clock: asleep or waiting"),
            Self::OutOfMemory => write!(f, "over the memory limit"),
            Self::TooMuchOutput(limit) => write!(f, "printed more than {} MB", limit / MEGABYTE),
        }
    }
}
