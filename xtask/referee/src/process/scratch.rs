//! Makes sure that no temporary folder outlives its use, not even after Ctrl-C.

use super::interrupt::state;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// A temporary folder. Dropping this removes it, and so does Ctrl-C.
pub struct ScratchDir(PathBuf);

impl ScratchDir {
    /// Creates a folder with a name of its own in `parent`.
    pub fn new_in(parent: &Path) -> Result<Self> {
        let mut state = state();
        let path = tempfile::tempdir_in(parent)
            .with_context(|| format!("cannot create a folder in {}", parent.display()))?
            .keep();
        state.scratch_dirs.push(path.clone());
        Ok(Self(path))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for ScratchDir {
    fn drop(&mut self) {
        let mut state = state();
        let _ = fs::remove_dir_all(&self.0);
        state.scratch_dirs.retain(|path| *path != self.0);
    }
}
