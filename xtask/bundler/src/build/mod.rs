//! Builds one file into an executable, as a judge does.

mod too_new;

use crate::crates::Crate;
use crate::print::Printed;
use crate::request::{Judge, Request};
use crate::rustc::{DiagnosticLevel, Rustc};
use crate::syntax::Listing;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::semver::Version;
use process::{Cancel, Program};
use std::env::consts::EXE_SUFFIX;
use std::fs;

/// rustc cannot reuse a function whose line has changed, since a panic names its line. So in the
/// text that it is given, blank lines move the libraries down to a multiple of this many lines.
const LINES_FOR_SOLUTION: usize = 1000;

/// One source file that fits the judge's limit and compiles.
#[derive(Debug)]
pub struct Bundle {
    pub source: String,
    /// Its size as [`Judge::max_bytes`] counts it.
    pub bytes: usize,
    pub executable: Program,
    /// What the user may want to know of how it was made, a sentence each.
    pub notes: Vec<String>,
    /// The compiler's warnings, with their places in the user's files, or nothing.
    pub warnings: String,
    pub rustc_version: Version,
}

/// Builds `printed`, the text of `crates`, with `rustc -O`. The build is incremental, so after an
/// edit of the solution little else is optimised again.
pub fn build(
    printed: Printed,
    crates: &[Crate],
    request: &Request,
    rustc: &Rustc,
) -> Result<Bundle> {
    let judge = &request.judge;
    let note = too_new::ensure_nothing_too_new(crates, judge, rustc)?;
    let text = &printed.listing.text;
    let lines = text[..printed.solution_end].lines().count();
    let mut padded = Listing::default();
    padded.copy(&printed.listing, 0..printed.solution_end);
    padded.text += &"\n".repeat(lines.next_multiple_of(LINES_FOR_SOLUTION) - lines);
    padded.copy(&printed.listing, printed.solution_end..text.len());

    let mut flags = Vec::from(["-Cincremental=incremental", "-Cstrip=debuginfo"].map(String::from));
    flags.extend_from_slice(&request.build_flags);
    if judge.all_crates_in_scope {
        flags.extend(link_other_crates(judge, rustc)?);
    }
    let report = rustc.compile("bundle", &padded.text, judge.edition, &flags)?;
    report.ensure_compiles(&padded)?;

    // The next run builds in the same place, perhaps while this executable is still in use.
    let name = format!("bundle{EXE_SUFFIX}");
    let executable = Program::temporary(tempfile::tempdir_in(&rustc.folder)?, &name);
    fs::rename(rustc.folder.join(name), executable.path())?;
    Ok(Bundle {
        bytes: printed.bytes(),
        source: printed.listing.text,
        executable,
        notes: note.into_iter().chain(printed.notes).collect(),
        warnings: report.describe(DiagnosticLevel::Warning, &padded)?,
        rustc_version: rustc.version.clone(),
    })
}

/// Builds `source` with `rustc -O` and `flags` alone.
pub fn compile(
    source: &str,
    edition: Edition,
    flags: &[String],
    cancel: &Cancel,
) -> Result<Program> {
    let folder = tempfile::tempdir()?;
    let rustc = Rustc::new(None, folder.path().to_owned(), cancel)?;
    let report = rustc.compile("bundle", source, edition, flags)?;
    report.ensure_compiles(&Listing::default())?;
    Ok(Program::temporary(folder, format!("bundle{EXE_SUFFIX}")))
}

/// The flags that put an empty crate in scope for each crate of the judge's that `rustc` does not
/// link yet. An import of that name can be ambiguous on the judge, whatever the crate holds.
fn link_other_crates(judge: &Judge, rustc: &Rustc) -> Result<Vec<String>> {
    let report = rustc.compile_library("empty", "", judge.edition, Vec::new())?;
    report.ensure_compiles(&Listing::default())?;
    let mut flags = Vec::new();
    for package in judge.crates.keys() {
        // By custom, the library of `ac-library-rs` is `ac_library`.
        let library = package.trim_end_matches("-rs").replace('-', "_");
        let flag = format!("--extern={library}=");
        if !rustc.flags.iter().any(|linked| linked.starts_with(&flag)) {
            flags.push(flag + "libempty.rlib");
        }
    }
    Ok(flags)
}
