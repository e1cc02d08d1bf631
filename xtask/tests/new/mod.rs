//! `cargo xtask new` and `remove`, run as users run them.

mod by_name;
mod listen;
mod remove;
mod template;

use crate::common::{Sandbox, assert_contains};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const MANIFEST: &str = r#"[workspace]
resolver = "2"
members = [
    "old-one", # solved
]

[workspace.package]
version = "0.1.0"
edition = "2021"
rust-version = "1.63"

[workspace.dependencies]
grid-common = "0.1"
itertools = "0.16"
testkit = "0.1"

[workspace.lints]
"#;

impl Sandbox {
    /// A workspace with one problem. Nothing in it is ever built.
    fn with_old_problem() -> Self {
        let sandbox = Self::new();
        sandbox.write("Cargo.toml", MANIFEST);
        sandbox.write("Cargo.lock", "[[package]]\nname = \"either\"\n");
        sandbox.write("old-one/Cargo.toml", "[package]\nname = \"old-one\"\n");
        for file in [
            "old-one/src/main.rs",
            "old-one/tests/snapshots.rs",
            "testdata/old-one/1.in",
        ] {
            sandbox.write(file, "");
        }
        sandbox
    }

    fn settings(&self, name: &str) -> referee::Settings {
        let keys = referee::Keys::read(&self.path(name).join("Cargo.toml")).unwrap();
        referee::Settings::new(keys, &self.path(name), self.target()).unwrap()
    }

    /// Every file with its text, and every folder, but for `target` and git's.
    fn contents(&self) -> BTreeMap<PathBuf, Option<String>> {
        let mut contents = BTreeMap::new();
        let mut folders = vec![self.root().to_owned()];
        while let Some(folder) = folders.pop() {
            for path in
                entries(&folder).filter(|path| !path.ends_with("target") && !path.ends_with(".git"))
            {
                folders.extend(path.is_dir().then(|| path.clone()));
                contents.insert(path.clone(), fs::read_to_string(path).ok());
            }
        }
        contents
    }

    fn make_read_only(&self, path: &str) {
        let mut permissions = self.path(path).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(path), permissions).unwrap();
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    (fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path())
}
