//! The programs that come with a problem: checkers, validators and interactors.

mod build;
mod call;
mod sources;

pub use call::JuryCall;
pub use sources::{Language, Sources};

use crate::Referee;
use anyhow::{Context, Result};
use process::Program;
use std::fmt::{self, Display};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// How a jury's program gets its files and gives its word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convention {
    /// `INPUT OUTPUT ANSWER`; status 0 accepts.
    Testlib,
    /// `INPUT ANSWER FEEDBACK/ FLAGS < OUTPUT`; status 42 accepts.
    Kattis,
}

/// A program that judges a solution. If it is given as source, it is built when first needed.
#[derive(Clone, Debug)]
pub struct JuryProgram {
    pub convention: Convention,
    /// As the user wrote it.
    command: Program,
    origin: Origin,
    built: OnceLock<Program>,
}

#[derive(Clone, Debug)]
enum Origin {
    Command(Program),
    /// A source file, and the folder that it runs in.
    File(PathBuf, Language, PathBuf),
    /// The files of a folder in Kattis's layout.
    Folder(Sources),
}

impl JuryProgram {
    /// `command` starts with an executable, a source file or a folder of them, found from `dir`.
    pub fn parse(command: &str, dir: &Path, convention: Convention) -> Result<Self> {
        let program = Program::parse(command)?;
        let first = program.path();
        let path = dir.join(first);
        // A script that is given by a path, as in `./check.py`, names its own interpreter.
        let is_own_script = || first.components().count() > 1 && is_executable_script(&path);
        let origin = match Language::of(first) {
            _ if path.is_dir() => Origin::Folder(Sources::read(&path)?),
            Some(language) if path.is_file() && !is_own_script() => {
                Origin::File(path, language, dir.to_owned())
            }
            _ => Origin::Command(Program::new(first).in_dir(dir)),
        };
        Ok(Self {
            convention,
            command: program,
            origin,
            built: OnceLock::new(),
        })
    }

    /// A validator that was read from a package.
    pub fn of_package(name: &str, sources: Sources) -> Self {
        Self {
            convention: Convention::Kattis,
            command: Program::new(name),
            origin: Origin::Folder(sources),
            built: OnceLock::new(),
        }
    }

    fn program(&self, referee: Referee) -> Result<Program> {
        if let Some(program) = self.built.get() {
            return Ok(program.clone());
        }
        let program = match &self.origin {
            Origin::Command(program) => Ok(program.clone()),
            Origin::File(path, language, dir) => referee.build_file(path, *language, dir),
            Origin::Folder(sources) => referee.build_folder(&self.command.to_string(), sources),
        };
        let program = program.with_context(|| format!("cannot build {self}"))?;
        let program = program.with_args(self.command.args());
        Ok(self.built.get_or_init(|| program).clone())
    }
}

fn is_executable_script(path: &Path) -> bool {
    #[cfg(unix)]
    if path.metadata().is_ok_and(|file| file.mode() & 0o111 == 0) {
        return false;
    }
    cfg!(unix) && std::fs::read(path).is_ok_and(|bytes| bytes.starts_with(b"#!"))
}

impl Display for JuryProgram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}`", self.command)
    }
}
