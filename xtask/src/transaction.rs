//! A change to the workspace that is made in full or not at all, for adding and removing problems.

use crate::files::{self, shown};
use crate::style::print_error;
use anyhow::{Context, Result};
use problems::Workspace;
use process::Cancel;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

/// Dropping this undoes its changes, unless it was committed.
pub struct Transaction {
    root: PathBuf,
    /// A hidden folder for files on their way in or out. A move cannot cross file systems, so it
    /// is in the workspace.
    pub staging: PathBuf,
    undo_steps: Vec<Box<dyn FnOnce() -> Result<()>>>,
    _lock: File,
}

impl Transaction {
    /// Waits for any other to end, so that two runs cannot choose the same name.
    pub fn begin(workspace: &Workspace, cancel: &Cancel) -> Result<Self> {
        let _lock = process::lock_file(&workspace.target.join("new.lock"), cancel, || {})?;
        let staging = workspace.root.join(".xtask-new");
        let _ = fs::remove_dir_all(&staging);
        Ok(Self {
            root: workspace.root.clone(),
            staging,
            undo_steps: Vec::new(),
            _lock,
        })
    }

    /// Moves a file or a folder, and makes the folders that lead to its new place.
    pub fn rename(&mut self, from: PathBuf, to: PathBuf) -> Result<()> {
        let failure = format!("cannot create {}", shown(&to));
        let missing = to.ancestors().skip(1).take_while(|dir| !dir.exists());
        let outermost = missing.last().map(Path::to_owned);
        fs::create_dir_all(to.with_file_name("")).context(failure)?;
        if let Some(dir) = outermost {
            (self.undo_steps).push(Box::new(|| Ok(fs::remove_dir_all(dir)?)));
        }
        fs::rename(&from, &to).with_context(|| format!("cannot move {}", shown(&from)))?;
        (self.undo_steps).push(Box::new(|| Ok(fs::rename(to, from)?)));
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
        files::replace(&path, new.replace('\n', line_end).as_bytes())?;
        (self.undo_steps).push(Box::new(move || files::replace(&path, old.as_bytes())));
        Ok(())
    }

    /// The workspace as cargo reads it with the changes so far.
    pub fn reload(&self, cancel: &Cancel) -> Result<Workspace> {
        Workspace::load(Some(&self.root.join("Cargo.toml")), cancel)
    }

    /// Keeps the changes, if cargo can still read the workspace.
    pub fn commit(mut self, cancel: &Cancel) -> Result<()> {
        self.reload(cancel).context("nothing was changed")?;
        self.undo_steps.clear();
        // This lets a `--locked` build follow at once. Should it fail, any other build does the same.
        if self.root.join("Cargo.lock").exists() {
            let mut update = process::cargo();
            update.args(["update", "--workspace", "--offline"]);
            let _ = process::output_of(update.current_dir(&self.root), cancel);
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
