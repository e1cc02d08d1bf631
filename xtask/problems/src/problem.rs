//! One problem: where its files are, and what they say.

use crate::sources::{Root, hash_of_files};
use anyhow::Result;
use cargo_metadata::{Package, Target};
use referee::{Keys, Settings, Suite};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The `main.rs` that a new problem starts with.
pub const MAIN_TEMPLATE: &str = include_str!("../../templates/main.rs");

#[derive(Clone)]
pub struct Problem {
    /// The binary's name.
    pub name: String,
    pub package: Package,
    pub target: Target,
    /// The package's folder.
    pub dir: PathBuf,
    /// The folder of its cases, which may not exist.
    pub testdata: PathBuf,
    /// The features to build it with, besides the default ones.
    pub features: Vec<String>,
    /// The workspace's `target`.
    pub target_dir: PathBuf,
    /// The local crates that it is built on.
    pub(crate) libraries: Vec<Root>,
}

impl Problem {
    /// The file that holds its `main`.
    pub fn source(&self) -> &Path {
        self.target.src_path.as_ref()
    }

    pub fn manifest(&self) -> &Path {
        self.package.manifest_path.as_ref()
    }

    pub fn keys(&self) -> Result<Keys> {
        Keys::read(self.manifest())
    }

    pub fn settings(&self) -> Result<Settings> {
        self.settings_from(self.keys()?)
    }

    /// Its settings if its manifest had these keys.
    pub fn settings_from(&self, keys: Keys) -> Result<Settings> {
        Settings::new(keys, &self.dir, &self.target_dir.join("jury"))
    }

    /// Its own cases, with its own rules.
    pub fn suite(&self) -> Result<Suite> {
        Suite::at(&self.testdata, self.settings()?)
    }

    /// Whether the solution is still as `new` made it, however it has been formatted.
    pub fn is_template(&self) -> bool {
        // What comes before `solve` differs between problems, but `main` must still call it.
        let split = |text: &str| {
            let (before, solve) = text.split_at(text.find("fn solve").unwrap_or(0));
            (
                before.contains("solve)"),
                String::from_iter(solve.split_whitespace()),
            )
        };
        fs::read_to_string(self.source()).is_ok_and(|it| split(&it) == split(MAIN_TEMPLATE))
    }

    pub fn has_snapshot_test(&self) -> bool {
        self.dir.join("tests/snapshots.rs").exists()
    }

    /// The folder for what its runs have printed.
    pub fn output_dir(&self) -> PathBuf {
        self.target_dir.join("output").join(&self.name)
    }

    /// The Rust files that its `main.rs` reaches by `mod`, `#[path]` and `include!`, and that file.
    pub fn module_files(&self) -> impl Iterator<Item = PathBuf> {
        self.root().module_files()
    }

    /// A hash of all the local files that it is built from.
    pub fn source_hash(&self) -> u64 {
        hash_of_files(self.own_files().union(&self.library_files()))
    }

    /// Its manifest and the files of its binary.
    pub fn own_files(&self) -> BTreeSet<PathBuf> {
        let mut files = self.root().files();
        for other in self
            .package
            .targets
            .iter()
            .filter(|it| it.is_bin() && **it != self.target)
        {
            files.remove(other.src_path.as_std_path());
        }
        files
    }

    /// The manifests and the files of the local libraries that it uses.
    pub fn library_files(&self) -> BTreeSet<PathBuf> {
        self.libraries.iter().flat_map(Root::files).collect()
    }

    pub(crate) fn root(&self) -> Root {
        Root::new(&self.target, self.manifest())
    }
}
