//! A change to the workspace that is made in full or not at all, for adding and removing problems.

use crate::style::print_error;
use anyhow::{Context, Result};
use problems::Workspace;
use process::Cancel;
use referee::{shown, write_file};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// Dropping this undoes its changes, unless it was committed.
pub struct Transaction {
    /// As it was once no other transaction could change it.
    pub workspace: Workspace,
    /// A move cannot cross file systems, so files on their way in or out wait in the workspace.
    pub staging: PathBuf,
    undo_steps: Vec<Box<dyn FnOnce() -> Result<()>>>,
    cancel: Cancel,
    _lock: File,
}

impl Transaction {
    /// Waits for any other to end, so that two runs cannot choose the same name.
    pub fn begin(workspace: &Workspace, cancel: &Cancel) -> Result<Self> {
        let lock = process::lock_file(&workspace.target.join("new.lock"), cancel, || {})?;
        let transaction = Self {
            staging: workspace.root.join(".xtask-new"),
            workspace: Workspace::load(None, cancel)?,
            undo_steps: Vec::new(),
            cancel: cancel.clone(),
            _lock: lock,
        };
        let _ = fs::remove_dir_all(&transaction.staging);
        Ok(transaction)
    }

    /// Writes a new file at `path` in a `folder` of the staging folder.
    pub fn stage(&self, folder: &str, path: impl AsRef<Path>, mut from: impl Read) -> Result<()> {
        self.cancel.check()?;
        let file = self.staging.join(folder).join(&path);
        let written = fs::create_dir_all(file.with_file_name(""))
            .and_then(|()| io::copy(&mut from, &mut File::create_new(file)?));
        written.with_context(|| format!("cannot add {}", shown(path.as_ref())))?;
        Ok(())
    }

    /// Moves a staged file or folder to a free path, and makes the folders that lead there.
    pub fn move_in(&mut self, staged: &Path, to: &Path) -> Result<()> {
        let missing = to.ancestors().take_while(|path| !path.exists());
        let created = missing.last().unwrap_or(to).to_owned();
        self.undo_steps.push(Box::new(move || {
            let _ = fs::remove_dir_all(&created).or_else(|_| fs::remove_file(&created));
            Ok(())
        }));
        let moved = fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::rename(staged, to));
        moved.with_context(|| format!("cannot create {}", shown(to)))
    }

    pub fn remove(&mut self, path: PathBuf) -> Result<()> {
        let staged = self.staging.join(self.undo_steps.len().to_string());
        fs::create_dir_all(&self.staging)?;
        fs::rename(&path, &staged).with_context(|| format!("cannot remove {}", shown(&path)))?;
        (self.undo_steps).push(Box::new(|| Ok(fs::rename(staged, path)?)));
        Ok(())
    }

    /// Keeps the manifest's comments and its line ends.
    pub fn edit_manifest(
        &mut self,
        dir: &Path,
        edit: impl FnOnce(&mut DocumentMut) -> Result<()>,
    ) -> Result<()> {
        let path = dir.join("Cargo.toml");
        let old = fs::read_to_string(&path)?;
        let mut manifest = old.parse()?;
        edit(&mut manifest).with_context(|| format!("cannot edit {}", shown(&path)))?;
        let line_end = if old.contains("\r\n") { "\r\n" } else { "\n" };
        let new = manifest.to_string().replace("\r\n", "\n");
        write_file(&path, new.replace('\n', line_end))?;
        (self.undo_steps).push(Box::new(move || write_file(&path, old)));
        Ok(())
    }

    /// The workspace as cargo reads it with the changes so far.
    pub fn reload(&self) -> Result<Workspace> {
        Workspace::load(Some(&self.workspace.root.join("Cargo.toml")), &self.cancel)
    }

    /// Keeps the changes, if cargo can still read the workspace.
    pub fn commit(mut self) -> Result<()> {
        let root = self.reload().context("nothing was changed")?.root;
        self.undo_steps.clear();
        // This lets a `--locked` build follow at once. Should it fail, any other build does the same.
        if root.join("Cargo.lock").exists() {
            let mut update = process::cargo();
            update.args(["update", "--workspace", "--offline"]);
            let _ = process::output_of(update.current_dir(root), &self.cancel);
        }
        Ok(())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        match self.undo_steps.drain(..).rev().try_for_each(|undo| undo()) {
            Ok(()) => drop(fs::remove_dir_all(&self.staging)),
            Err(error) => print_error(&error.context("cannot undo a change: see .xtask-new")),
        }
    }
}
