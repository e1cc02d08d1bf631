//! Telling whether what cargo calls fresh was built from the sources that are there now.
//!
//! Cargo goes by dates, so it misses a source that is replaced by an older file. Each local
//! artifact therefore gets a stamp when it is built: a hash of its sources and of its own date.

use crate::{Problem, hash_of_files};
use anyhow::Result;
use cargo_metadata::Artifact;
use process::hash_of;
use std::fs;
use std::path::{Path, PathBuf};

/// Stamps an artifact that was just built. One that is not proven current must be cleaned.
pub fn is_proven_current(artifact: &Artifact, problem: &Problem) -> Result<bool> {
    let manifest = artifact.manifest_path.as_std_path();
    if !artifact.package_id.repr.starts_with("path+") || crate::is_tool(manifest) {
        return Ok(true);
    }
    let files = artifact.filenames.iter();
    let dates = files.map(|file| file.metadata().ok()?.modified().ok());
    let sources = hash_of_files(&sources(artifact, &problem.workspace_root));
    let stamp = hash_of((sources, Vec::from_iter(dates))).to_string();
    let stamps = problem.target_dir.join("xtask/stamps");
    let stamp_file = stamps.join(hash_of((&artifact.package_id, &artifact.filenames)).to_string());
    if !artifact.fresh {
        fs::create_dir_all(stamps)?;
        fs::write(&stamp_file, &stamp)?;
    }
    Ok(fs::read_to_string(stamp_file).ok() == Some(stamp))
}

/// The files that the compiler read. It lists them in `NAME.d`, beside `NAME` or `libNAME.rlib`.
fn sources(artifact: &Artifact, workspace_root: &Path) -> Vec<PathBuf> {
    let mut sources = vec![artifact.target.src_path.clone().into()];
    for file in &artifact.filenames {
        let mut name = file.file_stem().unwrap_or_default();
        if artifact.executable.is_none() {
            name = name.strip_prefix("lib").unwrap_or(name);
        }
        let text = fs::read_to_string(file.with_file_name(format!("{name}.d")));
        // The first line is a rule for make, such as `target: a.rs my\ folder/b.rs`.
        let text = text.unwrap_or_default().replace("\\ ", "\0");
        let paths = text
            .lines()
            .take(1)
            .flat_map(|rule| rule.split(' ').skip(1));
        sources.extend(paths.map(|path| workspace_root.join(path.replace('\0', " "))));
    }
    sources
}
