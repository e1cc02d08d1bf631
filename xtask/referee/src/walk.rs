//! The files in a folder that a person put there.

use itertools::Itertools;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// `top` and all that is below it and not hidden.
pub fn walk(top: &Path) -> impl Iterator<Item = Result<PathBuf, walkdir::Error>> + use<> {
    let entries = WalkDir::new(top).follow_links(true).into_iter();
    let visible = entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()));
    visible.map_ok(DirEntry::into_path)
}

/// This covers an editor's backups, and the `._CASE.in` of metadata that macOS puts in an archive.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || name.ends_with(['~', '#']) || name == "__pycache__"
}
