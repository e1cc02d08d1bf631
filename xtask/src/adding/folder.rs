//! Where in the workspace a new problem's crate may go.

use anyhow::{Context, Result, bail, ensure};
use problems::Workspace;
use std::path::{self, Path, PathBuf};

/// The path from the workspace's root to the `given` folder, which need not exist yet. It is empty
/// for the root itself, which is the default.
pub fn checked_folder(workspace: &Workspace, given: Option<&Path>) -> Result<PathBuf> {
    let Some(dir) = given else {
        return Ok(PathBuf::new());
    };
    check(workspace, &real(dir)?)
        .with_context(|| format!("cannot put a problem in {}", dir.display()))
}

fn check(workspace: &Workspace, dir: &Path) -> Result<PathBuf> {
    let root = real(&workspace.root)?;
    let folder = (dir.strip_prefix(&root)).context("it is outside the workspace")?;
    let testdata = real(&root.join("testdata"))?;
    ensure!(!dir.starts_with(testdata), "that folder is for test data");
    let target = real(&workspace.target)?;
    ensure!(!dir.starts_with(target), "that folder is for builds");
    let mut parents = dir.ancestors().take_while(|parent| *parent != root);
    if let Some(package) = parents.find(|parent| parent.join("Cargo.toml").exists()) {
        bail!("{} is a crate already", package.display());
    }
    // Cargo reads a member's path as a glob.
    let is_plain = |text: &str| !text.contains(['*', '?', '[', ']']);
    ensure!(
        folder.to_str().is_some_and(is_plain),
        "its path must be Unicode, without *, ?, [ or ]"
    );
    Ok(folder.to_owned())
}

/// `path` without links or `..`, though its end may not exist.
fn real(path: &Path) -> Result<PathBuf> {
    let path = path_clean::clean(path::absolute(path)?);
    let existing = path.ancestors().find(|dir| dir.exists()).unwrap_or(&path);
    Ok(existing.canonicalize()?.join(path.strip_prefix(existing)?))
}
