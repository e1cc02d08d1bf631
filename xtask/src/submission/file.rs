//! The file that holds a bundle.

use super::Submission;
use anstream::println;
use anyhow::{Context, Result, ensure};
use problems::Problem;
use referee::{shown, write_file};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// This file holds a verified bundle of the problem's current code, or does not exist.
pub fn default_path(problem: &Problem) -> PathBuf {
    let folder = problem.target_dir.join("submit");
    folder.join(format!("{}.rs", problem.name))
}

/// Writes the bundle, and prints its path and its summary.
pub fn write(path: &Path, submission: &Submission) -> Result<()> {
    ensure_replaceable(path, &submission.problem)?;
    write_file(path, &submission.bundle.source)?;
    println!("{}\n{}", shown(path), submission.summary());
    Ok(())
}

/// Call this before any work, so that no failure can leave the last bundle to be submitted.
pub fn remove_old_bundle(problem: &Problem) -> Result<()> {
    let path = default_path(problem);
    ensure_replaceable(&path, problem)?;
    match fs::remove_file(&path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", shown(&path))),
    }
}

/// Only an earlier bundle or an empty file may make way for a bundle.
fn ensure_replaceable(path: &Path, problem: &Problem) -> Result<()> {
    if !path.exists() {
        return Ok(());
    }
    let name = shown(path);
    ensure!(
        !path.is_dir(),
        "{name} is a folder; -o takes the path of a file"
    );
    let is_source = fs::canonicalize(path).ok() == fs::canonicalize(problem.source()).ok();
    ensure!(!is_source, "{name} is the problem's own source");
    let is_bundle = |text: Vec<u8>| text.is_empty() || text.starts_with(bundler::MARK.as_bytes());
    ensure!(
        path.is_file() && fs::read(path).is_ok_and(is_bundle),
        "{name} exists and is not a bundle, so it stays; choose another path with -o"
    );
    Ok(())
}
