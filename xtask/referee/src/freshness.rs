//! Making cargo notice a source file that was replaced by an older one.
//!
//! Cargo rebuilds only for a file that is newer than the last build, but `mv` and many ways of
//! copying keep a file's date. So each of rustc's lists of sources, `CRATE.d`, gets a stamp with
//! the hashes of those files. A file that no longer matches its stamp is given today's date.

use crate::process::os;
use crate::text;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::collections::HashMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The file in a folder of builds whose date says when a change was last exposed there.
const EXPOSURE_MARK: &str = "sources-replaced";

/// Dates anew each source that cargo would wrongly take for the one that the crates in `builds`
/// were made from, and says whether there was one. Cargo must then be run again.
///
/// `builds` is a folder such as `target/release/deps`, and `package` is a member's folder.
pub fn expose_replaced_sources(builds: &Path, package: &Path) -> Result<bool> {
    let root = workspace_root(package);
    let (mut hashes, mut replaced) = (HashMap::new(), Vec::new());
    for entry in fs::read_dir(builds).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().ends_with(b".d")
            && let Some(build) = Build::read(entry.path(), root)
        {
            replaced.extend(build.replaced_sources(root, &mut hashes)?);
        }
    }
    for path in replaced.iter().unique() {
        // Windows needs the right to write, and on Unix the owner does not.
        (File::options()
            .append(true)
            .open(path)
            .or_else(|_| File::open(path)))
        .and_then(|file| file.set_modified(SystemTime::now()))
        .with_context(|| format!("cannot make cargo see that {} changed", path.display()))?;
    }
    if !replaced.is_empty() {
        let listed = replaced.iter().map(|path| path.display()).join("\n");
        text::write(&builds.join(EXPOSURE_MARK), listed)?;
    }
    Ok(!replaced.is_empty())
}

/// When [`expose_replaced_sources`] last found one for `builds`, in this process or another.
pub fn last_exposure(builds: &Path) -> Option<SystemTime> {
    modified(&builds.join(EXPOSURE_MARK))
}

/// The folder of the workspace that the package in `dir` belongs to.
pub fn workspace_root(dir: &Path) -> &Path {
    let is_root = |dir: &&Path| {
        let manifest = text::read(&dir.join("Cargo.toml")).unwrap_or_default();
        (manifest.parse::<toml::Table>()).is_ok_and(|it| it.contains_key("workspace"))
    };
    dir.ancestors().find(is_root).unwrap_or(dir)
}

/// A build of one of the user's crates that cargo takes to be up to date.
struct Build {
    list: PathBuf,
    date: SystemTime,
    sources: Vec<PathBuf>,
}

impl Build {
    fn read(list: PathBuf, root: &Path) -> Option<Self> {
        let (date, text) = (modified(&list)?, fs::read_to_string(&list).ok()?);
        // The first line is a rule of a makefile, in which a backslash protects a space.
        let (_, sources) = text.lines().next()?.split_once(": ")?;
        let downloads = [
            "/registry/src/",
            "/git/checkouts/",
            r"\registry\src\",
            r"\git\checkouts\",
        ];
        if downloads.iter().any(|it| sources.contains(it)) {
            return None;
        }
        let sources = sources.replace("\\ ", "\0");
        let sources = sources
            .split(' ')
            .map(|it| root.join(it.replace('\0', " ")));
        let sources = sources.filter(|path| !path.is_dir()).collect_vec();
        let is_current = (sources.iter()).all(|path| modified(path).is_some_and(|it| it <= date));
        is_current.then_some(Self {
            list,
            date,
            sources,
        })
    }

    /// If there are none, the build is stamped.
    fn replaced_sources(
        self,
        root: &Path,
        hashes: &mut HashMap<PathBuf, String>,
    ) -> Result<Vec<PathBuf>> {
        let mut stamp = vec![format!("{:?}", self.date)];
        for path in &self.sources {
            if !hashes.contains_key(path) {
                let mut hasher = DefaultHasher::new();
                hasher.write(&text::read_bytes(path)?);
                hashes.insert(path.clone(), format!("{:x}", hasher.finish()));
            }
            stamp.push(hashes[path].clone());
        }
        let stamp_file = self.list.with_extension("stamp");
        let old = fs::read_to_string(&stamp_file).unwrap_or_default();
        let old = old.lines().collect_vec();
        if old.len() == stamp.len() && old[0] == stamp[0] {
            let changed = (old.iter().zip(&stamp).skip(1)).map(|(old, new)| old != new);
            let sources = self.sources.into_iter().zip(changed);
            return Ok(sources
                .filter_map(|(path, changed)| changed.then_some(path))
                .collect());
        }

        // This build is seen for the first time, so only the file system knows what came later.
        let came_later = |path: &Path| {
            let both = [fs::symlink_metadata(path), fs::metadata(path)];
            (both.iter().flatten()).any(|it| os::arrival(it).is_some_and(|it| it > self.date))
        };
        let mut replaced = self.sources.clone();
        replaced.retain(|path| {
            (path.ancestors().take_while(|it| !root.starts_with(it))).any(came_later)
        });
        if replaced.is_empty() {
            text::write(&stamp_file, stamp.join("\n"))?;
        }
        Ok(replaced)
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}
