//! Builds one file into an executable, as a judge does.

mod too_new;

use crate::compilers::left_to_judge;
use crate::crates::Crate;
use crate::print::Printed;
use crate::request::{Judge, Request};
use crate::rustc::Rustc;
use crate::syntax::Listing;
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use process::Cancel;
use std::collections::HashSet;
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

pub struct Built {
    pub executable: Executable,
    pub warnings: String,
    pub note: Option<String>,
}

/// Builds `bundle`, which is `crates` printed, with `rustc -O`. The build is incremental, so after
/// an edit of the solution little else is optimised again.
pub fn build(
    bundle: &Printed,
    crates: &[Crate],
    request: &Request,
    rustc: &Rustc,
) -> Result<Built> {
    let note = too_new::ensure_nothing_too_new(crates, &request.judge, rustc)?;
    let text = &bundle.listing.text;
    let split = bundle.solution_end;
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
    if request.judge.all_crates_in_scope {
        flags.extend(link_namesakes(crates, &request.judge, rustc)?);
    }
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
    Ok(Built {
        executable,
        warnings,
        note,
    })
}

/// The flags that put an empty crate in scope for each of the judge's that `crates` do not use but whose name
/// they have. An import of that name can be ambiguous on the judge, whatever the crate holds.
fn link_namesakes(crates: &[Crate], judge: &Judge, rustc: &Rustc) -> Result<Vec<String>> {
    let words: HashSet<_> = crates.iter().flat_map(|krate| krate.code.words()).collect();
    let named = left_to_judge(crates);
    // By custom, the library of `ac-library-rs` is `ac_library`.
    let libraries = judge
        .crates
        .keys()
        .map(|it| it.trim_end_matches("-rs").replace('-', "_"));
    let is_linked = |name: &str| named.iter().any(|it| it.unit.target.name == name);
    let namesakes = libraries.filter(|it| words.contains(it.as_str()) && !is_linked(it));
    let flags = namesakes
        .map(|it| format!("--extern={it}=libempty.rlib"))
        .collect_vec();
    if !flags.is_empty() {
        let report = rustc.compile(
            "empty",
            "",
            Edition::E2021,
            &["--crate-type=rlib".to_owned()],
        )?;
        report.ensure_compiles(&Listing::default())?;
    }
    Ok(flags)
}
