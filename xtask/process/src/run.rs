//! What a program did.

use crate::MEGABYTE;
use std::fmt::{self, Display};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory, in bytes.
    pub peak_memory: u64,
    /// If not, the peak is what the program inherited from this process, and it used less.
    pub is_own_peak: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// When it was seen to end.
    pub ended: Instant,
}

/// How a run ended. A broken limit counts even if the program then exited by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It exited or crashed within the limits.
    Exited(ExitStatus),
    /// It used too much CPU time.
    OutOfTime,
    /// It was stopped by the wall clock.
    Stalled,
    OutOfMemory,
    /// It printed more than this many bytes.
    TooMuchOutput(u64),
    /// It printed more than this many bytes on standard error.
    TooMuchStderr(u64),
}

impl Ending {
    /// The exit status, if the program exited by itself within the limits.
    pub fn code(self) -> Option<i32> {
        match self {
            Self::Exited(status) => status.code(),
            _ => None,
        }
    }

    pub fn is_success(self) -> bool {
        self.code() == Some(0)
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
            Self::Stalled => write!(f, "stopped by the wall clock"),
            Self::OutOfMemory => write!(f, "over the memory limit"),
            Self::TooMuchOutput(limit) => write!(f, "printed more than {} MB", limit / MEGABYTE),
            Self::TooMuchStderr(limit) => {
                write!(f, "printed more than {} MB on stderr", limit / MEGABYTE)
            }
        }
    }
}
