//! Runs rustc as a judge does: on one file, far from cargo.

use anyhow::{Context, Result, ensure};
use cargo_metadata::Edition;
use cargo_metadata::semver::Version;
use process::{Cancel, output_of};
use serde::de::DeserializeOwned;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};
use tempfile::TempDir;

pub struct Rustc {
    pub program: PathBuf,
    /// What the judge always passes: its `cfg`s and its crates.
    pub flags: Vec<OsString>,
    /// A folder outside the workspace, where it runs.
    folder: TempDir,
    pub cancel: Cancel,
}

/// A built program, which is deleted when this is dropped.
#[derive(Debug)]
pub struct Executable {
    path: PathBuf,
    _folder: TempDir,
}

impl Executable {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Builds `source` as a judge does: with `rustc -O` and `flags` alone.
pub fn compile(
    source: &str,
    edition: Edition,
    flags: &[String],
    cancel: &Cancel,
) -> Result<Executable> {
    let rustc = Rustc::new(None, &[], cancel)?;
    let output = rustc.compile("bundle", source, edition, flags)?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "rustc says:\n{}",
        messages.trim_end()
    );
    Ok(rustc.into_executable())
}

/// What some lints found in one file.
pub struct Report {
    pub file: String,
    pub compiles: bool,
    /// One diagnostic a line, as JSON.
    diagnostics: String,
}

impl Rustc {
    /// The compiler at `program`, or else the one that cargo uses.
    pub fn new(program: Option<&Path>, cfgs: &[String], cancel: &Cancel) -> Result<Self> {
        let default = || {
            env::var_os("RUSTC")
                .unwrap_or_else(|| "rustc".into())
                .into()
        };
        let program = program.map_or_else(default, Path::to_owned);
        let is_on_path = program.components().count() == 1;
        Ok(Self {
            program: if is_on_path {
                program
            } else {
                path::absolute(program)?
            },
            flags: cfgs.iter().map(|it| format!("--cfg={it}").into()).collect(),
            folder: tempfile::tempdir()?,
            cancel: cancel.clone(),
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Compiles `source` as `NAME.rs`, optimised. What it builds is in [`Self::folder`].
    pub fn compile(
        &self,
        name: &str,
        source: &str,
        edition: Edition,
        flags: &[String],
    ) -> Result<Output> {
        let file = format!("{name}.rs");
        fs::write(self.folder().join(&file), source).context("cannot write a temporary file")?;
        self.run(|rustc| {
            rustc.args(["-O", &format!("--edition={edition}")]);
            // These save a fifth of the build's CPU time, and change nothing that a case can see.
            rustc.args(["-Ccodegen-units=1", "-Cstrip=debuginfo"]);
            rustc.args(&self.flags).args(flags).arg(file)
        })
    }

    pub fn into_executable(self) -> Executable {
        let path = self.folder().join(format!("bundle{EXE_SUFFIX}"));
        Executable {
            path,
            _folder: self.folder,
        }
    }

    /// Checks `source` as the library `name`, with `lints` on and all others off.
    pub fn lint(
        &self,
        name: &str,
        source: &str,
        edition: Edition,
        lints: &[String],
    ) -> Result<Report> {
        let flags = "--crate-type=lib --emit=metadata -L. --cap-lints=allow \
            --error-format=json --json=diagnostic-short";
        let lints = lints.iter().map(|lint| format!("--force-warn={lint}"));
        let flags: Vec<_> = flags.split(' ').map(str::to_owned).chain(lints).collect();
        let output = self.compile(name, source, edition, &flags)?;
        Ok(Report {
            file: format!("{name}.rs"),
            compiles: output.status.success(),
            diagnostics: String::from_utf8(output.stderr)?,
        })
    }

    /// Such as `1.63.0`.
    pub fn version(&self) -> Result<Version> {
        let output = self.run(|rustc| rustc.arg("--version"))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let version = (text.strip_prefix("rustc ")).and_then(|rest| rest.split_whitespace().next());
        (version.and_then(|it| it.parse().ok()))
            .with_context(|| format!("{} is not rustc", self.program.display()))
    }

    fn run(&self, configure: impl FnOnce(&mut Command) -> &mut Command) -> Result<Output> {
        let mut rustc = Command::new(&self.program);
        // `cargo xtask` sets these, and `option_env!` must not find them.
        for (key, _) in env::vars_os().filter(|(key, _)| key.to_string_lossy().starts_with("CARGO"))
        {
            rustc.env_remove(key);
        }
        output_of(configure(rustc.current_dir(self.folder())), &self.cancel)
    }
}

impl Report {
    /// The warnings, as `T`s. One that cannot be read is an error, as it may be what keeps code alive.
    pub fn findings<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        let is_warning = |line: &&str| {
            let level = line.split_once(r#""level":"#);
            level.is_some_and(|(_, rest)| rest.starts_with(r#""warning""#))
        };
        let findings = self
            .diagnostics
            .lines()
            .filter(is_warning)
            .map(serde_json::from_str);
        findings
            .collect::<Result<_, _>>()
            .context("cannot read rustc's messages")
    }
}
