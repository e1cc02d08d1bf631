//! Runs rustc as a judge does: on one file, with nothing from cargo.

mod functions;
mod groups;
mod report;

pub use cargo_metadata::diagnostic::{Applicability, Diagnostic, DiagnosticLevel};
pub use functions::{Function, Place};
pub use groups::{Group, GroupCompiler, Location};
pub use report::{Report, lint_of, primary_span, range_of};

use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::semver::Version;
use process::{Cancel, hash_of, output_of, stdout_of};
use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;

#[derive(Clone)]
pub struct Rustc<'a> {
    pub program: PathBuf,
    pub version: Version,
    /// What the judge always passes: its `cfg`s and its crates.
    pub flags: Vec<String>,
    /// The files with the LLVM IR of the judge's crates.
    pub judges_ir: Vec<PathBuf>,
    /// Tells the user if those crates are not in the judge's versions.
    pub note: Option<&'static str>,
    /// Where it runs. No other run may use the folder meanwhile.
    pub folder: PathBuf,
    pub cancel: &'a Cancel,
}

impl<'a> Rustc<'a> {
    /// The compiler at `program`, or else the one that cargo uses.
    pub fn new(program: Option<&Path>, folder: PathBuf, cancel: &'a Cancel) -> Result<Self> {
        let mut program = program.map_or_else(cargos_rustc, Path::to_owned);
        if program.components().count() > 1 {
            program = path::absolute(program)?;
        }
        let output = output_of(Command::new(&program).arg("--version"), cancel)?;
        let text = String::from_utf8_lossy(&output.stdout);
        let word = text
            .strip_prefix("rustc ")
            .and_then(|rest| rest.split_whitespace().next());
        let version = word.and_then(|word| word.parse().ok());
        let version = version.with_context(|| format!("{} is not rustc", program.display()))?;
        fs::create_dir_all(&folder)?;
        Ok(Self {
            program,
            version,
            flags: Vec::new(),
            judges_ir: Vec::new(),
            note: None,
            folder,
            cancel,
        })
    }

    /// The same compiler with clippy's lints, which may not be installed.
    pub fn clippy(&self) -> Self {
        let mut clippy = self.clone();
        (clippy.program).set_file_name(format!("clippy-driver{EXE_SUFFIX}"));
        clippy
    }

    pub fn newest_edition(&self) -> Edition {
        if self.version.minor >= 85 {
            Edition::E2024
        } else {
            Edition::E2021
        }
    }

    /// The `cfg` options that a build for `target` has, or else for this machine, each as `--cfg`
    /// takes it.
    pub fn cfgs_of(&self, target: Option<&str>) -> Result<Vec<String>> {
        let mut command = self.command();
        command.arg("--print=cfg");
        command.args(target.map(|target| format!("--target={target}")));
        let text = stdout_of(&mut command, self.cancel)?;
        Ok(text.lines().map(str::to_owned).collect())
    }

    /// Compiles `source` as `NAME.rs`.
    pub fn compile(
        &self,
        name: &str,
        source: &str,
        edition: Edition,
        flags: &[String],
    ) -> Result<Report> {
        let file = format!("{name}.rs");
        fs::write(self.folder.join(&file), source).context("cannot write a temporary file")?;
        let mut command = self.command();
        command.args(["--error-format=json", "--json=diagnostic-short"]);
        command.args(["--edition", edition.as_str(), &file]);
        command.args(flags);
        let output = output_of(&mut command, self.cancel)?;

        Ok(Report {
            file,
            compiles: output.status.success(),
            messages: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }

    /// Compiles `source` as the library `name`, with no lints but those that `flags` force. The
    /// last result for each name is kept, since between two saves the libraries seldom change.
    pub fn compile_library(
        &self,
        name: &str,
        source: &str,
        edition: Edition,
        mut flags: Vec<String>,
    ) -> Result<Report> {
        flags.extend(["--crate-type=lib", "-L.", "--cap-lints=allow"].map(String::from));
        let compiler = (&self.program, &self.version, &self.flags);
        let key = hash_of((compiler, &flags, edition, source)).to_string();
        let path = self.folder.join(format!("{name}.report"));
        // The key comes last, so that a file which was cut short has none.
        let kept = fs::read_to_string(&path).unwrap_or_default();
        if let Some(report) = kept.strip_suffix(&key) {
            return Ok(serde_json::from_str(report)?);
        }
        fs::write(&path, "")?;
        let report = self.compile(name, source, edition, &flags)?;
        // A failure is kept only if it has an error code. A full disk or a signal gives none.
        if report.compiles || report.messages.contains(r#""code":"E0"#) {
            fs::write(&path, serde_json::to_string(&report)? + &key)?;
        }
        Ok(report)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder);
        command.arg("-Copt-level=3").args(&self.flags);
        // `cargo xtask` sets these, and `option_env!` must not find them.
        for (key, _) in env::vars_os() {
            if key.to_string_lossy().starts_with("CARGO") {
                command.env_remove(key);
            }
        }
        command
    }
}

/// As cargo does, this goes around rustup's proxy, which would add a process to every run.
fn cargos_rustc() -> PathBuf {
    let cargo = env::var_os("RUSTUP_TOOLCHAIN").and(env::var_os("CARGO"));
    let sibling = cargo.map(|cargo| Path::new(&cargo).with_file_name(format!("rustc{EXE_SUFFIX}")));
    let chosen = env::var_os("RUSTC").map(PathBuf::from);
    chosen
        .or(sibling.filter(|path| path.is_file()))
        .unwrap_or("rustc".into())
}
