//! Puts a draft into the workspace.
//!
//! Its files are written in a hidden folder, and then moved into place: the crate, the test data,
//! and last the entry in `members`. A failure undoes the moves. After `kill -9` between two of
//! them, the next `new` adopts the crate and does the rest.

use super::draft::Contents;
use super::{Draft, Place, manifest, members};
use crate::files::{self, shown};
use crate::style::print_warning;
use anyhow::{Context, Result};
use problems::Workspace;
use process::Cancel;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const SNAPSHOTS_TEMPLATE: &str = include_str!("../../templates/snapshots.rs");

/// Must be held from choosing a name until it is installed, or two runs would choose the same.
pub fn lock(workspace: &Workspace, cancel: &Cancel) -> Result<File> {
    process::lock_file(&workspace.target.join("new.lock"), cancel, || {})
}

/// Overwrites no file but the two manifests, which only gain lines.
pub fn add(workspace: &Workspace, place: &Place, draft: &Draft, cancel: &Cancel) -> Result<()> {
    let (root, name) = (&workspace.root, &place.name);
    let dir = root.join(&place.member);
    let (own_manifest, root_manifest) = (dir.join("Cargo.toml"), root.join("Cargo.toml"));
    let read = |path: &Path| {
        fs::read_to_string(path).with_context(|| format!("cannot read {}", shown(path)))
    };
    let mut edits = Vec::new();
    if place.is_adopted {
        edits.push((
            &own_manifest,
            manifest::complete(read(&own_manifest)?.parse()?, draft)?,
        ));
    }
    if !workspace
        .members
        .iter()
        .any(|it| it.manifest_path == own_manifest)
    {
        let edited = members::with_member(&read(&root_manifest)?, &place.member);
        edits.push((
            &root_manifest,
            edited.with_context(|| format!("cannot edit {}", shown(&root_manifest)))?,
        ));
    }
    let mut sources = vec![(
        "tests/snapshots.rs".into(),
        SNAPSHOTS_TEMPLATE.to_owned().into(),
    )];
    if !place.is_adopted {
        sources.push(("Cargo.toml".into(), manifest::new(name, draft)?.into()));
        sources.push(("src/main.rs".into(), draft.main_rs().into()));
    }

    let mut staging = Staging::new(root);
    let staged_crate = staging.write("crate", sources.iter().chain(&draft.validators), cancel)?;
    let staged_testdata = staging.write("testdata", &draft.testdata, cancel)?;
    staging.move_into_place(&staged_crate, &dir)?;
    staging.move_into_place(&staged_testdata, &root.join("testdata").join(name))?;
    for (path, text) in edits {
        files::replace(path, text.as_bytes())?;
    }
    staging.created.clear();

    // This lets a `--locked` build follow at once. Should it fail, any other build does the same.
    if root.join("Cargo.lock").exists() {
        let _ = process::output_of(
            process::cargo().args(["update", "--workspace", "--offline"]),
            cancel,
        );
    }
    draft
        .warnings
        .iter()
        .for_each(|it| print_warning(&format!("{name} {it}")));
    Ok(())
}

/// The hidden folder. Dropping this removes it, and all that is still listed as created.
struct Staging {
    dir: PathBuf,
    created: Vec<PathBuf>,
}

impl Staging {
    fn new(root: &Path) -> Self {
        // It is in the workspace because a move cannot cross file systems.
        let dir = root.join(".xtask-new");
        let _ = fs::remove_dir_all(&dir);
        Self {
            dir,
            created: Vec::new(),
        }
    }

    fn write<'a>(
        &self,
        folder: &str,
        files: impl IntoIterator<Item = &'a (PathBuf, Contents)>,
        cancel: &Cancel,
    ) -> Result<PathBuf> {
        let dir = self.dir.join(folder);
        fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", shown(&dir)))?;
        for (path, contents) in files {
            cancel.check()?;
            contents
                .write_to(&dir.join(path))
                .with_context(|| format!("cannot add {}", shown(path)))?;
        }
        Ok(dir)
    }

    /// Moves what `to` lacks. A whole folder arrives at once.
    fn move_into_place(&mut self, from: &Path, to: &Path) -> Result<()> {
        if to.is_dir() && from.is_dir() {
            for entry in fs::read_dir(from)? {
                let name = entry?.file_name();
                self.move_into_place(&from.join(&name), &to.join(name))?;
            }
        } else if !to.exists() {
            let outermost = to
                .ancestors()
                .take_while(|it| !it.exists())
                .last()
                .unwrap_or(to);
            self.created.push(outermost.to_owned());
            let moved =
                fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::rename(from, to));
            moved.with_context(|| format!("cannot create {}", shown(to)))?;
        } else if fs::read(from).ok() != fs::read(to).ok() {
            print_warning(&format!("kept {}, which was there already", shown(to)));
        }
        Ok(())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        for path in self.created.iter().chain([&self.dir]) {
            let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
        }
    }
}
