//! What a program may use.

use anyhow::{Result, ensure};
use std::fmt::{self, Display};
use std::time::Duration;

/// What judges mean by 1 MB.
pub const MEGABYTE: u64 = 1 << 20;

/// What a program may use in one run. The default is 1 s and 128 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
    /// Checks a time limit that a user gave.
    pub fn seconds(seconds: f64) -> Result<Duration> {
        ensure!(
            (0.001..=3600.0).contains(&seconds),
            "the time limit must be from 0.001 to 3600 seconds"
        );
        Ok(Duration::from_secs_f64(seconds))
    }

    /// Checks a memory limit that a user gave, and returns it in bytes.
    pub fn megabytes(megabytes: f64) -> Result<u64> {
        ensure!(
            (1.0..=65536.0).contains(&megabytes),
            "the memory limit must be from 1 to 65536 MB"
        );
        Ok((megabytes * MEGABYTE as f64) as u64)
    }

    /// How long a run may last by the wall clock. It is generous, so that a busy machine does not
    /// fail a solution that is fast enough.
    pub(crate) fn patience(self) -> Duration {
        (self.time.saturating_mul(3)).saturating_add(Duration::from_secs(1))
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(1),
            memory: 128 * MEGABYTE,
        }
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let megabytes = self.memory as f64 / MEGABYTE as f64;
        write!(f, "{} s, {megabytes:.0} MB", self.time.as_secs_f32())
    }
}
