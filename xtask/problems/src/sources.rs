//! The files that a crate is built from, found without building it.

use cargo_metadata::Target;
use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// Where a local crate starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Root {
    source: PathBuf,
    manifest: PathBuf,
}

impl Root {
    pub fn new(target: &Target, manifest: &Path) -> Self {
        Self {
            source: target.src_path.clone().into(),
            manifest: manifest.to_owned(),
        }
    }

    /// The manifest, the Rust files below the root's folder, and all that those name. The folder
    /// is searched because a macro can declare a module.
    pub fn files(&self) -> BTreeSet<PathBuf> {
        let sources =
            rust_files_below(&self.source.with_file_name("")).chain([self.source.clone()]);
        let mut files = follow_references(sources.collect(), &self.manifest.with_file_name(""));
        files.insert(self.manifest.clone());
        files
    }

    pub fn module_files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let files = follow_references(vec![self.source.clone()], &self.manifest.with_file_name(""));
        files.into_iter().filter(|it| is_rust(it))
    }

    pub fn content_hash(&self) -> u64 {
        hash_of_files(&self.files())
    }
}

/// A hash of their paths and their contents.
pub fn hash_of_files<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> u64 {
    let hashes = files
        .into_iter()
        .map(|path| hash_of(&(path, fs::read(path).ok())));
    hash_of(&Vec::from_iter(hashes))
}

pub fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// It leaves out what cargo's layout gives to other crates. A `mod` still finds those files.
fn rust_files_below(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_other_crates =
            ["bin", "main.rs", "src", "target", "testdata", "tests"].contains(&&*name);
        entry.depth() == 0
            || !(name.starts_with(['.', '#']) || (entry.depth() == 1 && is_other_crates))
    };
    let walk = WalkDir::new(dir)
        .follow_links(true)
        .into_iter()
        .filter_entry(is_searched);
    walk.flatten()
        .map(DirEntry::into_path)
        .filter(|it| is_rust(it))
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "rs")
}

/// The text is only searched, so this may find a file too many, which costs at most a rebuild.
fn follow_references(mut unread: Vec<PathBuf>, package: &Path) -> BTreeSet<PathBuf> {
    let (mut files, mut real_paths) = (BTreeSet::new(), BTreeSet::new());
    while let Some(path) = unread.pop() {
        if !path.is_file() || !real_paths.insert(path.canonicalize().ok()) {
            continue;
        }
        let text = if is_rust(&path) {
            fs::read_to_string(&path).unwrap_or_default()
        } else {
            String::new()
        };
        for after in text.split("mod ").skip(1) {
            let name = after
                .split([';', '{', ' ', '\n'])
                .next()
                .unwrap_or_default();
            for folder in [path.with_file_name(""), path.with_extension("")] {
                unread.extend([
                    folder.join(format!("{name}.rs")),
                    folder.join(name).join("mod.rs"),
                ]);
                // An inline module may declare others, and a macro may supply the name.
                if name.starts_with('$') {
                    unread.extend(rust_files_below(&folder));
                } else if name.starts_with(char::is_alphabetic) {
                    unread.extend(rust_files_below(&folder.join(name)));
                }
            }
        }
        for after in ["path =", "path=", "include"]
            .iter()
            .flat_map(|it| text.split(it).skip(1))
        {
            for literal in after[..after.find([';', ']']).unwrap_or(0)]
                .split('"')
                .skip(1)
                .step_by(2)
            {
                // The second is for `concat!(env!("CARGO_MANIFEST_DIR"), "/table.txt")`.
                unread.extend([
                    path.with_file_name("").join(literal),
                    package.join(literal.trim_start_matches('/')),
                ]);
            }
        }
        files.insert(path);
    }
    files
}
