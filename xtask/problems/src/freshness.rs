//! Telling whether what cargo calls fresh was built from the sources that are there now.
//!
//! Cargo goes by dates, so it misses a source that is replaced by an older file. Each local
//! artifact therefore gets a stamp when it is built: a hash of its sources and of its own date.

use crate::sources::{CrateRoot, hash_of};
use anyhow::Result;
use cargo_metadata::Artifact;
use std::collections::HashMap;
use std::fs;
use std::path::Path;

#[derive(PartialEq)]
pub enum Freshness {
    Current,
    /// Its sources changed while cargo ran, so cargo must run again.
    Overtaken,
    /// Cargo would not rebuild it, so it must be cleaned.
    Unproven,
}

/// `before` has the hashes of the sources from before cargo ran. `stamps` is a folder.
pub fn check(
    artifact: &Artifact,
    before: &HashMap<CrateRoot, u64>,
    stamps: &Path,
) -> Result<Freshness> {
    let manifest = artifact.manifest_path.as_std_path();
    if !artifact.package_id.repr.starts_with("path+") || crate::is_tool(manifest) {
        return Ok(Freshness::Current);
    }
    let root = CrateRoot::new(&artifact.target, manifest);
    let sources = root.content_hash();
    if before.get(&root).is_some_and(|&hash| hash != sources) {
        return Ok(Freshness::Overtaken);
    }
    let files = artifact.filenames.iter();
    let dates = files.map(|file| file.metadata().ok()?.modified().ok());
    let stamp = hash_of(&(sources, Vec::from_iter(dates))).to_string();
    let stamp_file = stamps.join(hash_of(&(&artifact.package_id, &artifact.filenames)).to_string());
    if !artifact.fresh {
        fs::create_dir_all(stamps)?;
        fs::write(stamp_file, stamp)?;
    } else if fs::read_to_string(stamp_file).ok() != Some(stamp) {
        return Ok(Freshness::Unproven);
    }
    Ok(Freshness::Current)
}
