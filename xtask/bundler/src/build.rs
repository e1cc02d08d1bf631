//! Builds one file into an executable, as a judge does.

use crate::print::Printed;
use crate::request::Request;
use crate::rustc::Rustc;
use crate::syntax::Listing;
use anyhow::Result;
use cargo_metadata::Edition;
use process::Cancel;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// rustc cannot reuse a function whose line has changed, since a panic names its line. So in the
/// text that it is given, blank lines move the libraries down to a multiple of this many lines.
const LINES_FOR_SOLUTION: usize = 1000;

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

    fn in_folder(folder: TempDir) -> Self {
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

/// Builds `bundle` with `rustc -O`, and returns the compiler's warnings too. The build is
/// incremental, so after an edit of the solution little else is optimised again.
pub fn build(bundle: &Printed, request: &Request, rustc: &Rustc) -> Result<(Executable, String)> {
    let (text, split) = (&bundle.listing.text, bundle.solution_end);
    let lines = text[..split].lines().count();
    let mut padded = Listing::default();
    padded.copy(&bundle.listing, 0..split);
    padded.text += &"\n".repeat(lines.next_multiple_of(LINES_FOR_SOLUTION) - lines);
    padded.copy(&bundle.listing, split..text.len());

    let mut flags = vec![
        "-Cincremental=incremental".to_owned(),
        "-Cstrip=debuginfo".to_owned(),
    ];
    flags.extend_from_slice(&request.build_flags);
    let report = rustc.compile("bundle", &padded.text, request.judge.edition, &flags)?;
    let warnings = report
        .ensure_compiles(&padded)?
        .describe("warning", &padded)?;

    // The next run builds in the same place, perhaps while this executable is still in use.
    let executable = Executable::in_folder(tempfile::tempdir_in(&rustc.folder)?);
    fs::rename(
        rustc.folder.join(format!("bundle{EXE_SUFFIX}")),
        executable.path(),
    )?;
    Ok((executable, warnings))
}
