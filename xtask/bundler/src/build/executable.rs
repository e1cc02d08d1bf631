//! A built program in a temporary folder.

use crate::rustc::Rustc;
use crate::syntax::Listing;
use anyhow::Result;
use cargo_metadata::Edition;
use process::Cancel;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// A built program, which is deleted when this is dropped.
#[derive(Debug)]
pub struct Executable {
    path: PathBuf,
    _folder: TempDir,
}

impl Executable {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn in_folder(folder: TempDir) -> Self {
        Self {
            path: folder.path().join(format!("bundle{EXE_SUFFIX}")),
            _folder: folder,
        }
    }
}

/// Builds `source` with `rustc -O` and `flags` alone.
pub fn compile(
    source: &str,
    edition: Edition,
    flags: &[String],
    cancel: &Cancel,
) -> Result<Executable> {
    let folder = tempfile::tempdir()?;
    let rustc = Rustc::new(None, folder.path().to_owned(), cancel)?;
    let report = rustc.compile("bundle", source, edition, flags)?;
    report.ensure_compiles(&Listing::default())?;
    Ok(Executable::in_folder(folder))
}
