//! One problem: where its files are, and what they say.

use crate::sources::{CrateRoot, hash_of_files};
use anyhow::Result;
use cargo_metadata::{Package, Target};
use referee::{Keys, Settings, Suite};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
    pub(crate) workspace_root: PathBuf,
    pub(crate) root: CrateRoot,
    /// The local crates that it is built on.
    pub(crate) libraries: Vec<CrateRoot>,
    /// These two are the workspace's settings.
    pub(crate) template: Option<PathBuf>,
    pub(crate) submit_with: Option<String>,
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
    pub fn settings_from(&self, mut keys: Keys) -> Result<Settings> {
        keys.submit_with = keys.submit_with.or(self.submit_with.clone());
        Settings::new(keys, &self.dir, &self.target_dir.join("jury"))
    }

    /// Its own cases, with its own rules.
    pub fn suite(&self) -> Result<Suite> {
        Suite::at(&self.testdata, self.settings()?)
    }

    pub fn has_snapshot_test(&self) -> bool {
        self.dir.join("tests/snapshots.rs").exists()
    }

    /// The folder for what its runs have printed.
    pub fn output_dir(&self) -> PathBuf {
        self.target_dir.join("output").join(&self.name)
    }

    /// Its `main.rs`, and the files which that reaches by `mod`, `#[path]` and `include!`.
    pub fn module_files(&self) -> BTreeSet<PathBuf> {
        self.root.follow_references(Vec::new())
    }

    /// All the local files that it is built from, with those of its libraries, and their manifests.
    pub fn source_files(&self) -> BTreeSet<PathBuf> {
        let mut files = self.root.files();
        for other in &self.package.targets {
            if other.is_bin() && *other != self.target {
                files.remove(other.src_path.as_std_path());
            }
        }
        files.extend(self.libraries.iter().flat_map(CrateRoot::files));
        files
    }

    pub fn source_hash(&self) -> u64 {
        hash_of_files(&self.source_files())
    }
}
