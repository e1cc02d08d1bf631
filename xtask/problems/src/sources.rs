//! The files that a crate is likely to be built from, to be watched for saves. They are found in its
//! text, because cargo has no list of them before the first build, or after one that failed.

use process::hash_of;
use referee::has_extension;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// What cargo's layout gives to other crates, beside a crate's root. A `mod` still finds these.
const OTHER_CRATES: [&str; 6] = ["bin", "main.rs", "src", "target", "testdata", "tests"];

/// The first file of a local crate.
#[derive(Clone)]
pub struct CrateRoot {
    pub source: PathBuf,
    pub manifest: PathBuf,
}

impl CrateRoot {
    /// The manifest, the Rust files below the root's folder, and all that those name. The folder
    /// is searched because a macro can declare a module.
    pub fn files(&self) -> BTreeSet<PathBuf> {
        let mut files = self.follow_references(rust_files_below(&self.source.with_file_name("")));
        files.insert(self.manifest.clone());
        files
    }

    /// The root, the `unread` files, and those that they reach by `mod`, `#[path]` and `include!`.
    pub fn follow_references(&self, mut unread: Vec<PathBuf>) -> BTreeSet<PathBuf> {
        unread.push(self.source.clone());
        let mut files = BTreeSet::from([self.source.clone()]);
        let mut real_paths = BTreeSet::new();
        while let Some(file) = unread.pop() {
            if file.is_file() && real_paths.insert(file.canonicalize().ok()) {
                if has_extension(&file, "rs") {
                    unread.extend(self.references_in(&file));
                }
                files.insert(file);
            }
        }
        files
    }

    /// The text is only searched, so this may name a file too many, which costs at most a rebuild.
    fn references_in(&self, file: &Path) -> Vec<PathBuf> {
        let text = fs::read_to_string(file).unwrap_or_default();
        let mut paths = Vec::new();
        for after in text.split("mod ").skip(1) {
            let name = &after[..after.find([';', '{', ' ', '\r', '\n']).unwrap_or(0)];
            for folder in [file.with_file_name(""), file.with_extension("")] {
                paths.push(folder.join(format!("{name}.rs")));
                paths.push(folder.join(name).join("mod.rs"));
                // A macro may supply the name, and an inline module may declare others.
                if name.starts_with('$') {
                    paths.extend(rust_files_below(&folder));
                } else if name.starts_with(char::is_alphabetic) {
                    paths.extend(rust_files_below(&folder.join(name)));
                }
            }
        }
        for keyword in ["path =", "path=", "include"] {
            for after in text.split(keyword).skip(1) {
                let arguments = &after[..after.find([';', ']']).unwrap_or(0)];
                for literal in arguments.split('"').skip(1).step_by(2) {
                    paths.push(file.with_file_name(literal));
                    // This is for `concat!(env!("CARGO_MANIFEST_DIR"), "/table.txt")`.
                    let in_package = literal.trim_start_matches('/');
                    paths.push(self.manifest.with_file_name(in_package));
                }
            }
        }
        paths
    }
}

/// A hash of their paths and their contents.
pub fn hash_of_files<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> u64 {
    let hash_of_file = |path| hash_of((path, fs::read(path).ok()));
    hash_of(Vec::from_iter(files.into_iter().map(hash_of_file)))
}

fn rust_files_below(dir: &Path) -> Vec<PathBuf> {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_of_other_crate = entry.depth() == 1 && OTHER_CRATES.contains(&&*name);
        entry.depth() == 0 || !(name.starts_with(['.', '#']) || is_of_other_crate)
    };
    let walk = WalkDir::new(dir).follow_links(true).into_iter();
    let entries = walk.filter_entry(is_searched).flatten();
    let paths = entries.map(DirEntry::into_path);
    paths.filter(|path| has_extension(path, "rs")).collect()
}
