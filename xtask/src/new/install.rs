//! Puts a draft into the workspace: all of it, or none.

use super::draft::{Draft, NewFile};
use super::folder::Folder;
use super::members;
use super::name::Name;
use crate::style::print_warning;
use crate::workspace::{Workspace, cargo};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub fn add(workspace: &Workspace, folder: &Folder, name: &Name, draft: &Draft) -> Result<()> {
    // Two runs at once would each register their problem in the same old manifest.
    let _turn = lock(&workspace.target).with_context(|| cannot("lock", &workspace.target))?;

    // Everything is staged in memory before the first write.
    let root = &workspace.root;
    let manifest = root.join("Cargo.toml");
    let old = fs::read_to_string(&manifest).with_context(|| cannot("read", &manifest))?;
    let registered = members::with_member(&old, &folder.member(name))
        .with_context(|| cannot("edit", &manifest))?;
    let member = root.join(folder.path()).join(&**name);
    let testdata = root.join("testdata").join(&**name);
    let files = draft.files(name, &member, &testdata)?;

    referee::uninterrupted(|| -> Result<()> {
        let mut folders = NewFolders::default();
        folders.create(&member)?;
        folders.create(&testdata)?;
        write_all(&files)?;
        replace(&manifest, &registered).with_context(|| cannot("write", &manifest))?;
        folders.keep();
        Ok(())
    })?;
    refresh_lockfile(root);
    Ok(())
}

/// Lets a `--locked` build follow at once. Should this fail, any other build does the same.
fn refresh_lockfile(root: &Path) {
    if root.join("Cargo.lock").exists() {
        let args = ["update", "--workspace", "--offline"];
        let _ = cargo().args(args).current_dir(root).output();
    }
}

fn lock(target: &Path) -> io::Result<File> {
    fs::create_dir_all(target)?;
    let file = File::create(target.join("new.lock"))?;
    file.lock()?;
    Ok(file)
}

fn write_all(files: &[NewFile]) -> Result<()> {
    for (path, contents) in files {
        (path.parent().map_or(Ok(()), fs::create_dir_all))
            .and_then(|()| File::create_new(path)?.write_all(contents))
            .with_context(|| cannot("write", path))?;
    }
    Ok(())
}

/// Swaps in the whole of `text` at once, through a link if `path` is one.
fn replace(path: &Path, text: &str) -> Result<()> {
    let path = path.canonicalize()?;
    let permissions = path.metadata()?.permissions();
    ensure!(!permissions.readonly(), "it is read-only");
    let mut staged = NamedTempFile::new_in(path.parent().context("it has no folder")?)?;
    staged.write_all(text.as_bytes())?;
    staged.as_file().set_permissions(permissions)?;
    staged.as_file().sync_all()?;
    staged.persist(path)?;
    Ok(())
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

/// Folders that did not exist before, which are removed again unless they are kept.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    /// Creates `path`, and those of its parents that are missing.
    fn create(&mut self, path: &Path) -> Result<()> {
        if let Some(parent) = path.parent().filter(|parent| !parent.exists()) {
            self.create(parent)?;
        }
        fs::create_dir(path).with_context(|| cannot("create", path))?;
        self.0.push(path.to_owned());
        Ok(())
    }

    fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            if let Err(cause) = fs::remove_dir_all(path) {
                print_warning(&format!("{}: {cause}", cannot("remove", path)));
            }
        }
    }
}
