//! Runs rustc as a judge does: on one file, far from cargo.

use super::edition::Edition;
use anyhow::{Context, Result};
use referee::ScratchDir;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

pub struct Rustc {
    program: PathBuf,
    /// A folder outside the workspace, where it runs.
    folder: ScratchDir,
}

impl Rustc {
    /// The compiler at `program`, or else the one that cargo uses.
    pub fn new(program: Option<&Path>) -> Result<Self> {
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
            folder: ScratchDir::new_in(&env::temp_dir())?,
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Compiles `source` as `NAME.rs`. What it builds is in [`Self::folder`].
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
            rustc
                .arg(format!("--edition={edition}"))
                .args(flags)
                .arg(file)
        })
    }

    /// Such as `1.63.0`.
    pub fn version(&self) -> Result<String> {
        let output = self.run(|rustc| rustc.arg("--version"))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let version = text
            .strip_prefix("rustc ")
            .and_then(|rest| rest.split_whitespace().next());
        version
            .map(str::to_owned)
            .with_context(|| format!("{} is not rustc", self.program.display()))
    }

    fn run(&self, configure: impl FnOnce(&mut Command) -> &mut Command) -> Result<Output> {
        let mut rustc = Command::new(&self.program);
        // `cargo xtask` sets these, and `option_env!` must not find them.
        for (key, _) in env::vars_os().filter(|(key, _)| key.to_string_lossy().starts_with("CARGO"))
        {
            rustc.env_remove(key);
        }
        let output = configure(rustc.current_dir(self.folder())).output();
        output.with_context(|| format!("cannot run {}", self.program.display()))
    }
}
