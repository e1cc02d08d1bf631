//! Stopping work that is no longer wanted.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A flag that every wait looks at. Its clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

/// The error of cancelled work. Being an error, it can never be taken for a result.
#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Cancel {
    /// How often a wait looks at the flag.
    pub const POLL_INTERVAL: Duration = Duration::from_millis(10);

    /// A flag that Ctrl-C and the like set, so that work unwinds and clears up after itself.
    /// A second signal ends the process at once. Only a `main` should call this.
    pub fn on_signals() -> io::Result<Self> {
        let cancel = Self::default();
        for signal in [SIGINT, SIGTERM].into_iter().chain(hangup_signal()) {
            let status = Cancelled::STATUS.into();
            flag::register_conditional_shutdown(signal, status, cancel.0.clone())?;
            flag::register(signal, cancel.0.clone())?;
        }
        Ok(cancel)
    }

    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Ordering::SeqCst) {
            return Err(Cancelled);
        }
        Ok(())
    }
}

/// SIGHUP, unless `nohup` has set it to be ignored.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hangup_signal() -> Option<i32> {
    // SAFETY: ignoring a signal runs no code, and the caller installs its own handler next.
    let previous = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    (previous != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hangup_signal() -> Option<i32> {
    None
}

impl Cancelled {
    /// The exit status that shells give a program which Ctrl-C has ended.
    pub const STATUS: u8 = 130;
}
