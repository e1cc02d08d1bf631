//! Where in the workspace a new problem's crate goes.

use anyhow::{Context, Result, bail, ensure};
use problems::Workspace;
use std::path::{self, Component, Path, PathBuf};

/// A path from the workspace's root, which need not exist yet. It is empty for the root itself.
#[derive(Default)]
pub struct Folder(PathBuf);

impl Folder {
    /// `dir` is what the user gave, from the current folder.
    pub fn of(workspace: &Workspace, dir: Option<&Path>) -> Result<Self> {
        let Some(dir) = dir else {
            return Ok(Self::default());
        };
        Self::check(workspace, dir)
            .with_context(|| format!("cannot put a problem in {}", dir.display()))
    }

    fn check(workspace: &Workspace, dir: &Path) -> Result<Self> {
        let (root, dir) = (real(&workspace.root)?, real(dir)?);
        let folder = (dir.strip_prefix(&root)).context("it is outside the workspace")?;
        for (kept, what) in [
            (&root.join("testdata"), "test data"),
            (&workspace.target, "builds"),
        ] {
            ensure!(!dir.starts_with(real(kept)?), "that folder is for {what}");
        }
        let mut parents = dir.ancestors().take_while(|parent| *parent != root);
        if let Some(package) = parents.find(|parent| parent.join("Cargo.toml").exists()) {
            bail!("{} is a crate already", package.display());
        }
        // Cargo reads a member's path as a pattern.
        let is_plain = |text: &str| !text.contains(['*', '?', '[', ']']);
        ensure!(
            folder.to_str().is_some_and(is_plain),
            "its path must be Unicode, without *, ?, [ or ]"
        );
        Ok(Self(folder.to_owned()))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

/// `path` without links or `..`, though its end may not exist.
fn real(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            real = real.canonicalize().unwrap_or(real);
        }
    }
    Ok(real)
}
