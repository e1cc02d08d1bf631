//! Telling whether what cargo calls fresh was built from the sources that are there now.
//!
//! Cargo goes by dates, so it misses a source that is replaced by an older file. Each local
//! artifact therefore gets a stamp when it is built: a hash of its sources and of its own date.

use crate::sources::{Root, hash_of};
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
pub fn check(artifact: &Artifact, before: &HashMap<Root, u64>, stamps: &Path) -> Result<Freshness> {
    let manifest = artifact.manifest_path.as_std_path();
    if !artifact.package_id.repr.starts_with("path+") || crate::is_tool(manifest) {
        return Ok(Freshness::Current);
    }
    let root = Root::new(&artifact.target, manifest);
    let sources = root.content_hash();
    let file = stamps.join(format!(
        "{:016x}",
        hash_of(&(&artifact.package_id, &artifact.filenames))
    ));
    let dates = artifact
        .filenames
        .iter()
        .map(|it| it.metadata().and_then(|it| it.modified()).ok());
    let stamp = format!("{:016x}", hash_of(&(sources, Vec::from_iter(dates))));

    if before.get(&root).is_some_and(|&it| it != sources) {
        return Ok(Freshness::Overtaken);
    }
    if !artifact.fresh {
        fs::create_dir_all(stamps)?;
        fs::write(file, stamp)?;
    } else if fs::read_to_string(file).ok() != Some(stamp) {
        return Ok(Freshness::Unproven);
    }
    Ok(Freshness::Current)
}
