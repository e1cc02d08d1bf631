//! The source files of a jury's program.

use crate::text::read_bytes;
use crate::walk;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The contents of files, by their paths.
#[derive(Clone, Debug, Default, Hash)]
pub struct Sources(pub BTreeMap<PathBuf, Vec<u8>>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Python,
}

impl Sources {
    /// All that is below `dir`, with paths that start there.
    pub fn read(dir: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        for path in walk(dir) {
            let path = path?;
            if path.is_file() {
                files.insert(path.strip_prefix(dir)?.to_owned(), read_bytes(&path)?);
            }
        }
        Ok(Self(files))
    }

    /// A C or C++ file, and all that it includes by a path from its own folder.
    pub fn with_includes(path: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        let mut unread = vec![path.canonicalize()?];
        while let Some(path) = unread.pop() {
            if files.contains_key(&path) {
                continue;
            }
            let contents = read_bytes(&path)?;
            let text = String::from_utf8_lossy(&contents);
            let directives = text.lines().filter_map(|line| line.split_once("include"));
            let names = directives.filter_map(|(_, rest)| rest.split(['"', '<', '>']).nth(1));
            let found = names.flat_map(|name| path.with_file_name(name).canonicalize());
            unread.extend(found.filter(|path| path.is_file()));
            files.insert(path, contents);
        }
        Ok(Self(files))
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(Path::new(path))
    }

    pub fn written_in(&self, language: Language) -> Vec<&PathBuf> {
        let is_written_in = |path: &&PathBuf| Language::of(path) == Some(language);
        self.0.keys().filter(is_written_in).collect()
    }
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "c" => Some(Self::C),
            "cc" | "cpp" | "cxx" | "c++" | "C" => Some(Self::Cpp),
            "py" | "py3" => Some(Self::Python),
            _ => None,
        }
    }
}
