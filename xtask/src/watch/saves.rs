//! Has the system say when a file of the workspace is saved.

use crate::workspace::Workspace;
use anyhow::{Context, Result};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Watches folders, not files, as many editors save by renaming a new file over the old one.
pub struct Saves {
    watcher: RecommendedWatcher,
    watched: HashSet<PathBuf>,
}

impl Saves {
    /// Each path that is written, made, renamed or removed goes to `deliver`, on another thread.
    pub fn start(deliver: impl Fn(PathBuf) + Send + 'static) -> Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let changes = event
                .into_iter()
                .filter(|it| !matches!(it.kind, EventKind::Access(_)));
            let paths = changes.flat_map(|it| it.paths);
            paths.filter(|it| !is_editors_own(it)).for_each(&deliver);
        });
        Ok(Self {
            watcher: watcher.context("cannot watch files")?,
            watched: HashSet::new(),
        })
    }

    /// Watches the folders that the workspace has now, and returns the problems' sources in those
    /// that are new. The root is not watched as a whole, because it holds the builds.
    pub fn cover(&mut self, workspace: &Workspace, changed: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let Workspace {
            root,
            target,
            problems,
            ..
        } = workspace;
        let entries = fs::read_dir(root)?.flatten().map(|entry| entry.path());
        let is_wanted =
            |it: &PathBuf| it.is_dir() && !is_editors_own(it) && !target.starts_with(it);
        let libraries = problems.iter().flat_map(|it| &it.package.dependencies);
        let libraries = libraries.filter_map(|it| Some(it.path.as_ref()?.join("src").into()));
        let outside = libraries.filter(|it: &PathBuf| !it.starts_with(root));
        let trees = entries.chain(outside).filter(is_wanted);

        let mut sources = Vec::new();
        for folder in trees.chain([root.clone()]) {
            // One that is replaced, as by git, is no longer the one that was watched.
            let is_new = self.watched.insert(folder.clone());
            if is_new || changed.contains(&folder) {
                let mode = match folder == *root {
                    true => RecursiveMode::NonRecursive,
                    false => RecursiveMode::Recursive,
                };
                (self.watcher.watch(&folder, mode))
                    .with_context(|| format!("cannot watch {}", folder.display()))?;
                let inside = problems
                    .iter()
                    .filter(|it| is_new && it.source.starts_with(&folder));
                sources.extend(inside.map(|it| it.source.clone()));
            }
        }
        Ok(sources)
    }
}

/// Swap files, backups and hidden folders.
fn is_editors_own(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}
