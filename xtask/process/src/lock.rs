//! Taking turns with other processes.

use crate::Cancel;
use anyhow::{Context, Result};
use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread;

/// Locks the file at `path` until the result is dropped. Calls `on_wait` once if that takes long.
pub fn lock_file(path: &Path, cancel: &Cancel, mut on_wait: impl FnMut()) -> Result<File> {
    const QUIET_POLLS: u64 = 50;
    let failure = || format!("cannot lock {}", path.display());
    fs::create_dir_all(path.parent().unwrap_or(path)).with_context(failure)?;
    let file = File::create(path).with_context(failure)?;
    let mut polls = 0;
    loop {
        cancel.check()?;
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(cause).with_context(failure),
            Err(TryLockError::WouldBlock) => thread::sleep(Cancel::POLL_INTERVAL),
        }
        polls += 1;
        if polls == QUIET_POLLS {
            on_wait();
        }
    }
}
