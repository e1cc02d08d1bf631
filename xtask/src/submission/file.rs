//! The file that holds a bundle.

use crate::files;
use anyhow::{Context, Result, ensure};
use problems::Problem;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

/// It holds a verified bundle of the problem's current code, or does not exist.
pub fn default_path(problem: &Problem) -> PathBuf {
    problem
        .target_dir
        .join("submit")
        .join(format!("{}.rs", problem.name))
}

/// Removes the last bundle before any work, so that no failure can leave it to be submitted.
pub fn remove_old_bundle(problem: &Problem) -> Result<()> {
    let path = default_path(problem);
    ensure_replaceable(&path, problem)?;
    match fs::remove_file(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", files::shown(&path))),
    }
}

/// Only an earlier bundle or an empty file may make way for a bundle.
pub fn ensure_replaceable(path: &Path, problem: &Problem) -> Result<()> {
    let (Ok(existing), shown) = (path.metadata(), files::shown(path)) else {
        return Ok(());
    };
    ensure!(
        !existing.is_dir(),
        "{shown} is a folder; -o takes the path of a file"
    );
    let is_source =
        fs::canonicalize(problem.source()).is_ok_and(|it| fs::canonicalize(path).ok() == Some(it));
    ensure!(!is_source, "{shown} is the problem's own source");
    let mut start = Vec::new();
    if existing.is_file()
        && let Ok(file) = File::open(path)
    {
        file.take(bundler::MARK.len() as u64)
            .read_to_end(&mut start)?;
    }
    ensure!(
        existing.is_file() && (start.is_empty() || start == bundler::MARK.as_bytes()),
        "{shown} exists and is not a bundle, so it stays; choose another path with -o"
    );
    Ok(())
}
