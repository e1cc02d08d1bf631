//! The folder in which one run leaves its work for the next.

use anyhow::{Context, Result};
use process::Cancel;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::thread;

/// Waits until no other run uses `folder`. It is this run's until the file is dropped.
pub fn lock(folder: &Path, cancel: &Cancel) -> Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    let file = fs::create_dir_all(folder)
        .and_then(|()| options.open(folder.join("lock")))
        .with_context(|| format!("cannot write in {}", folder.display()))?;
    loop {
        cancel.check()?;
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => thread::sleep(Cancel::POLL_INTERVAL),
            Err(error) => return Err(error).context("cannot lock the bundler's cache"),
        }
    }
}

/// A short name for `inputs`. What is kept goes by the contents of its inputs, never by a date.
pub fn key(inputs: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
