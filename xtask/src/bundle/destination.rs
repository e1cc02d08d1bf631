//! The output file, which holds a verified bundle of the current code or does not exist.

use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result, ensure};
use bundler::MARK;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

pub enum Destination {
    Stdout,
    /// `real` differs from `shown` if that is a link.
    File {
        shown: PathBuf,
        real: PathBuf,
    },
}

impl Destination {
    /// Removes the last bundle before any work, so that no failure can leave it to be submitted.
    pub fn cleared(
        output: Option<&Path>,
        workspace: &Workspace,
        problem: &Problem,
    ) -> Result<Self> {
        let shown = match output {
            Some(path) if path == "-" => return Ok(Self::Stdout),
            Some(path) => path.to_owned(),
            None => default_path(&workspace.target, &problem.name),
        };
        let real = fs::canonicalize(&shown).ok();
        let mut sources = (problem.package.targets.iter()).map(|it| fs::canonicalize(&it.src_path));
        ensure!(
            !sources.any(|source| source.is_ok_and(|it| Some(it) == real)),
            "{} is the problem's own source",
            shown.display()
        );
        let real = clear(&shown)?;
        Ok(Self::File { shown, real })
    }

    pub fn write(&self, bundle: &str) -> Result<()> {
        match self {
            Self::Stdout => Ok(io::stdout().write_all(bundle.as_bytes())?),
            Self::File { real, .. } => write(real, bundle),
        }
    }
}

fn default_path(target: &Path, problem: &str) -> PathBuf {
    target.join("submit").join(format!("{problem}.rs"))
}

/// Removes the bundle at `path`, and returns where that leads if it is a link.
fn clear(path: &Path) -> Result<PathBuf> {
    let Ok(path) = fs::canonicalize(path)
        .or_else(|_| fs::read_link(path).map(|to| path.with_file_name("").join(to)))
    else {
        return Ok(path.to_owned());
    };
    if let Ok(existing) = fs::metadata(&path) {
        ensure!(
            !existing.is_dir(),
            "{} is a folder; -o takes the path of a file",
            path.display()
        );
        let is_ours = existing.is_file() && (existing.len() == 0 || starts_with(&path, MARK));
        ensure!(
            is_ours,
            "{} exists and is not a bundle, so it stays; choose another path with -o",
            path.display()
        );
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(path)
}

/// Removes the last bundle when cargo cannot even say where the target folder is.
pub fn clear_blindly(output: Option<&Path>, manifest: Option<&Path>, name: Option<&str>) {
    let here = env::current_dir().unwrap_or_default();
    let start = manifest.map_or(here.clone(), |it| here.join(it).with_file_name(""));
    // A problem is usually named after its folder.
    let folder = here.join(name.unwrap_or_default());
    let problem = &folder.file_name().unwrap_or_default().to_string_lossy();
    let targets = env::var_os("CARGO_TARGET_DIR")
        .map(PathBuf::from)
        .into_iter();
    let mut defaults = targets
        .chain(start.ancestors().map(|it| it.join("target")))
        .map(|it| default_path(&it, problem));
    let stale = output
        .map(Path::to_owned)
        .or_else(|| defaults.find(|path| path.is_file()));
    // The name may be mistyped, and then the file is another problem's.
    let is_stale = |path: &PathBuf| starts_with(path, &format!("{MARK} {problem}`"));
    if let Some(path) = stale.filter(|path| path.is_file() && is_stale(path)) {
        // The user is about to see cargo's error, which matters more.
        let _ = fs::remove_file(path);
    }
}

/// Writes all of `bundle` or nothing.
fn write(path: &Path, bundle: &str) -> Result<()> {
    let attempt = || -> Result<()> {
        let folder = std::path::absolute(path)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let create = |path: &Path| fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().make_in(folder, create)?;
        draft.write_all(bundle.as_bytes())?;
        draft.persist(path)?;
        Ok(())
    };
    referee::uninterrupted(attempt).with_context(|| format!("cannot write {}", path.display()))
}

fn starts_with(path: &Path, text: &str) -> bool {
    let mut start = vec![0; text.len()];
    fs::File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && start == text.as_bytes()
}
