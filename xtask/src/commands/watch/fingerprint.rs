//! Finding out which files have changed. Dates are polled, so no event can be lost, on any drive.

use problems::{Problem, Workspace, hash_of_files};
use process::{MEGABYTE, Program, hash_of};
use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};

/// A larger file is known by its date, because reading it on each save would take too long.
const MAX_HASHED_BYTES: u64 = MEGABYTE;

/// Some files as they were when they were last read. The default is always out of date.
#[derive(Default)]
pub struct Fingerprint {
    /// The files, and the folders whose dates tell of a new one.
    paths: BTreeSet<PathBuf>,
    dates: u64,
    contents: u64,
}

impl Fingerprint {
    /// All that a verdict and a bundle depend on.
    pub fn of_inputs(problem: &Problem) -> Self {
        let mut tops = vec![problem.testdata.clone()];
        // Any word of a checker's command may name a file or a folder of its sources.
        let keys = problem.keys().unwrap_or_default();
        let testlib_commands = keys.checker.iter().chain(&keys.interactor);
        let commands = testlib_commands.chain(keys.validators());
        for program in commands.flat_map(|command| Program::parse(command)) {
            let words = program.args().iter().map(Path::new).chain([program.path()]);
            tops.extend(words.map(|word| problem.dir.join(word)));
        }
        let mut paths = problem.source_files();
        for top in tops {
            paths.extend(referee::walk(&top).flatten().chain([top]));
        }
        Self::of(paths)
    }

    /// The files that say which problems there are.
    pub fn of_manifests(workspace: &Workspace) -> Self {
        let members = workspace.members.iter();
        let manifests = members.map(|package| package.manifest_path.clone().into());
        let own = ["Cargo.toml", "Cargo.lock"].map(|name| workspace.root.join(name));
        Self::of(manifests.chain(own).collect())
    }

    pub fn of(mut paths: BTreeSet<PathBuf>) -> Self {
        let files = Vec::from_iter(paths.iter().filter(|path| path.is_file()).cloned());
        paths.extend(files.iter().map(|file| file.with_file_name("")));
        // The dates are taken first, so that a save during the reading shows in the next poll.
        let dates = hash_of_dates(&paths);
        let size = |file: &PathBuf| file.metadata().map_or(0, |metadata| metadata.len());
        let is_small = |file: &&PathBuf| size(file) <= MAX_HASHED_BYTES;
        let (small, large): (Vec<_>, Vec<_>) = files.iter().partition(is_small);
        let contents = hash_of((hash_of_files(small), hash_of_dates(large)));
        Self {
            paths,
            dates,
            contents,
        }
    }

    pub fn has_new_dates(&self) -> bool {
        hash_of_dates(&self.paths) != self.dates
    }

    /// Becomes `new`, and returns whether any byte has changed.
    pub fn update(&mut self, new: Self) -> bool {
        mem::replace(self, new).contents != self.contents
    }
}

fn hash_of_dates<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> u64 {
    let date = |path: &PathBuf| {
        let file = path.metadata().ok()?;
        // A copy can keep the date of its last change, but not these.
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = file.created().ok();
        Some((file.len(), file.modified().ok(), identity))
    };
    hash_of(Vec::from_iter(paths.into_iter().map(date)))
}
