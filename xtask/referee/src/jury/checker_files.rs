//! The files and the command line of one question to a jury's program.

use super::{Convention, JuryProgram};
use crate::{Case, CaseRules, Settings, text};
use anyhow::Result;
use process::{Cancel, Limits, MEGABYTE, Program, Run};
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use tempfile::TempDir;

pub struct CheckerFiles<'a> {
    pub(super) jury: &'a JuryProgram,
    pub(super) rules: CaseRules,
    program: Program,
    folder: TempDir,
}

impl<'a> CheckerFiles<'a> {
    /// Builds the program if need be, and gives it clean copies of the case's files.
    pub fn new(
        jury: &'a JuryProgram,
        case: &Case,
        settings: &Settings,
        cancel: &Cancel,
    ) -> Result<Self> {
        let files = Self {
            jury,
            rules: settings.rules_for(case),
            program: jury.program(&settings.jury_builds, cancel)?,
            folder: tempfile::tempdir_in(path::absolute(std::env::temp_dir())?)?,
        };
        fs::create_dir(files.feedback(""))?;
        for (original, copy) in [
            (Some(&case.input), files.input()),
            (case.answer.as_ref(), files.answer()),
        ] {
            let bytes = original.map(|it| text::read_bytes(it)).transpose()?;
            text::write(&copy, text::clean(&bytes.unwrap_or_default()))?;
        }
        Ok(files)
    }

    fn input(&self) -> PathBuf {
        self.folder.path().join("input")
    }

    pub(super) fn answer(&self) -> PathBuf {
        self.folder.path().join("answer")
    }

    /// The file that a checker reads, and that a testlib interactor writes.
    pub fn output(&self) -> PathBuf {
        self.folder.path().join("output")
    }

    /// The file of feedback called `name`. An empty name gives the folder with its separator.
    pub(super) fn feedback(&self, name: &str) -> PathBuf {
        self.folder.path().join("feedback").join(name)
    }

    pub fn command(&self, output: &Path) -> Program {
        let program = self.program.clone();
        match self.jury.convention {
            Convention::Testlib => program.with_args([&self.input(), output, &self.answer()]),
            Convention::Kattis => program
                .with_args([self.input(), self.answer(), self.feedback("")])
                .with_args(self.rules.validator_flags.iter().flatten()),
        }
    }

    pub fn limits(&self) -> Limits {
        let seconds = match self.jury.convention {
            Convention::Testlib => 10,
            Convention::Kattis => 60,
        };
        Limits::new(Duration::from_secs(seconds), 2048 * MEGABYTE)
    }

    pub(super) fn run_on(&self, output: &Path, cancel: &Cancel) -> Result<Run> {
        let stdin = match self.jury.convention {
            Convention::Testlib => Stdio::null(),
            Convention::Kattis => File::open(output)?.into(),
        };
        process::run(&self.command(output), stdin, self.limits(), cancel)
    }
}
