//! Finding out which files have changed. Dates are polled, so no event can be lost, on any drive.

use problems::{Problem, Workspace, hash_of, hash_of_files};
use process::{MEGABYTE, Program};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A larger file is known by its date, because reading it on each save would take too long.
const MAX_HASHED_BYTES: u64 = MEGABYTE;

/// Some files as they were when they were last read.
pub struct Fingerprint {
    /// The files, and the folders whose dates tell of a new one.
    paths: BTreeSet<PathBuf>,
    dates: u64,
    pub contents: u64,
}

impl Fingerprint {
    /// All that a verdict and a bundle depend on.
    pub fn of_inputs(problem: &Problem) -> Self {
        let mut paths = &problem.own_files() | &problem.library_files();
        // A checker is any file that a key names, or any in a folder that one names.
        let keys = problem.keys().unwrap_or_default();
        let commands = keys
            .checker
            .iter()
            .chain(&keys.interactor)
            .chain(keys.validators());
        let mut folders = vec![problem.testdata.clone()];
        for command in commands.flat_map(|it| Program::parse(it)) {
            let (first, args) = command.parts();
            folders.extend(
                args.iter()
                    .map(Path::new)
                    .chain([first])
                    .map(|it| problem.dir.join(it)),
            );
        }
        for folder in folders {
            let is_shown = |entry: &walkdir::DirEntry| {
                let name = entry.file_name().to_string_lossy();
                !name.starts_with(['.', '#']) && !name.ends_with('~')
            };
            let walk = WalkDir::new(&folder)
                .follow_links(true)
                .into_iter()
                .filter_entry(is_shown);
            paths.extend(walk.flatten().map(|it| it.into_path()).chain([folder]));
        }
        Self::of(paths)
    }

    /// The files whose save makes a problem the active one.
    pub fn of_own_source(problem: &Problem) -> Self {
        Self::of(
            problem
                .own_files()
                .into_iter()
                .filter(|it| it != problem.manifest())
                .collect(),
        )
    }

    /// The files that say which problems there are.
    pub fn of_manifests(workspace: &Workspace) -> Self {
        let members = workspace
            .members
            .iter()
            .map(|it| it.manifest_path.clone().into());
        Self::of(
            members
                .chain(["Cargo.toml", "Cargo.lock"].map(|it| workspace.root.join(it)))
                .collect(),
        )
    }

    /// The files that a stash, a checkout or a pull changes, and a mere `git status` does not.
    pub fn of_git(workspace: &Workspace) -> Self {
        Self::of(
            [".git/logs/HEAD", ".git/refs/stash"]
                .map(|it| workspace.root.join(it))
                .into(),
        )
    }

    fn of(mut paths: BTreeSet<PathBuf>) -> Self {
        let files = Vec::from_iter(paths.iter().filter(|it| it.is_file()).cloned());
        paths.extend(files.iter().filter_map(|it| Some(it.parent()?.to_owned())));
        // The dates are taken first, so that a save during the reading shows in the next poll.
        let dates = hash_of_dates(&paths);
        let is_small = |it: &&PathBuf| it.metadata().is_ok_and(|it| it.len() <= MAX_HASHED_BYTES);
        let (small, large): (Vec<_>, Vec<_>) = files.iter().partition(is_small);
        let contents = hash_of(&(hash_of_files(small), hash_of_dates(large)));
        Self {
            paths,
            dates,
            contents,
        }
    }

    /// Whether any byte has changed. The files are read again by `take` only if a date has.
    pub fn update(&mut self, take: impl FnOnce() -> Self) -> bool {
        if hash_of_dates(&self.paths) == self.dates {
            return false;
        }
        let old = std::mem::replace(self, take());
        old.contents != self.contents
    }
}

fn hash_of_dates<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> u64 {
    let date = |path: &PathBuf| {
        let file = path.metadata().ok()?;
        // Copying can keep a file's date, but not this one.
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = file.created().ok();
        Some((file.len(), file.modified().ok(), changed))
    };
    hash_of(&Vec::from_iter(paths.into_iter().map(date)))
}
