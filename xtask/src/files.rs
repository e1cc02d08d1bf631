//! Writing files, and naming them to the user.

pub use referee::shown;

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path};

/// Writes all of `contents` or nothing, through a link if `path` is one, and keeps its permissions.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        let linked = fs::read_link(path).map(|to| path.with_file_name("").join(to));
        let path = path::absolute(fs::canonicalize(path).or(linked).unwrap_or(path.to_owned()))?;
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)?;
        // tempfile's own files are for their owner alone.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(contents)?;
        if let Ok(old) = path.metadata() {
            ensure!(!old.permissions().readonly(), "it is read-only");
            draft.as_file().set_permissions(old.permissions())?;
            draft.as_file().sync_all()?;
        }
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}
