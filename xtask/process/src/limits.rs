//! What a program may use.

use std::process::Command;
use std::time::Duration;

/// What judges mean by 1 MB.
pub const MEGABYTE: u64 = 1 << 20;

/// What a program may use in one run. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory.
    pub memory: u64,
    /// The main thread's stack, if it may not fill the memory.
    pub stack: Option<u64>,
    /// Which memory counts although it is never touched.
    pub reservation: Option<Reservation>,
    pub stdout: u64,
    pub stderr: u64,
    /// Whether standard error counts towards the limit on standard output too.
    pub stdout_counts_stderr: bool,
}

/// A way in which Linux refuses to reserve more than the memory limit.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reservation {
    /// The heap and the stacks of threads count.
    Data,
    /// Every mapping counts.
    AddressSpace,
}

impl Limits {
    /// The limits on output are only there to stop a program that prints for ever.
    pub const fn new(time: Duration, memory: u64) -> Self {
        Self {
            time,
            memory,
            stack: None,
            reservation: None,
            stdout: 64 * MEGABYTE,
            stderr: 64 * MEGABYTE,
            stdout_counts_stderr: false,
        }
    }

    pub fn stack_size(self) -> u64 {
        self.stack.unwrap_or(self.memory)
    }

    /// How long a run may last by the wall clock. It is generous, so that a busy machine does not
    /// fail a solution that is fast enough.
    pub fn wall_clock_limit(self) -> Duration {
        self.time * 3 + Duration::from_secs(1)
    }

    /// Has the system enforce what cannot be watched from outside, as nearly as it allows.
    #[cfg(unix)]
    #[allow(unsafe_code)]
    pub fn impose_on(self, command: &mut Command) {
        use rustix::process::{Resource, getrlimit, setrlimit};
        use std::os::unix::process::CommandExt;

        // The limit on the CPU ends a loop that has outlived the process which watched it.
        let seconds = self.wall_clock_limit().as_secs();
        let mut wanted = vec![
            (Resource::Stack, self.stack_size()),
            (Resource::Cpu, seconds),
        ];
        match self.reservation.filter(|_| cfg!(target_os = "linux")) {
            Some(Reservation::Data) => wanted.push((Resource::Data, self.memory)),
            Some(Reservation::AddressSpace) => wanted.push((Resource::As, self.memory)),
            None => {}
        }
        let impose = move || {
            for &(resource, amount) in &wanted {
                let mut limit = getrlimit(resource);
                limit.current = Some(amount.min(limit.maximum.unwrap_or(amount)));
                let _ = setrlimit(resource, limit);
            }
            Ok(())
        };
        // SAFETY: the hook only makes system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(impose) };
    }

    /// Windows fixes the stack when a program is linked.
    #[cfg(not(unix))]
    pub fn impose_on(self, _: &mut Command) {}
}
