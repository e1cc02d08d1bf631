//! Drafts made of the files that a user has downloaded.

use super::draft::Draft;
use crate::style::print_warning;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

/// The cases below `dir`.
pub fn samples(dir: &Path) -> Result<Draft> {
    ensure!(dir.is_dir(), "{} is not a folder", dir.display());
    let mut draft = Draft::default();
    for case in referee::find_cases(dir)? {
        if !case.is_answered() {
            print_warning(&format!(
                "skipped {}: it has no .ans or .out",
                case.input.display()
            ));
            continue;
        }
        for (extension, path) in [
            ("in", Some(case.input)),
            ("ans", case.answer),
            ("err", case.error),
        ] {
            let Some(path) = path else { continue };
            let contents =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            draft
                .testdata
                .push((format!("{}.{extension}", case.name).into(), contents));
        }
    }
    ensure!(
        !draft.testdata.is_empty(),
        "{} holds no .in file with a .ans or .out",
        dir.display()
    );
    Ok(draft)
}
