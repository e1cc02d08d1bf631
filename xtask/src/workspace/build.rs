//! Builds a problem's executables with cargo.

use super::{Problem, cargo};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use std::path::PathBuf;
use std::process::Stdio;

impl Problem {
    /// Builds the solution in release mode, and returns the executable.
    pub fn build(&self) -> Result<PathBuf> {
        self.build_target("bin", &self.name, "release")
    }

    /// Builds one of the package's tests as `cargo test` does, and returns the executable.
    pub fn build_test(&self, name: &str) -> Result<PathBuf> {
        self.build_target("test", name, "test")
    }

    /// Builds one of the package's examples in release mode, and returns the executable.
    pub fn build_example(&self, name: &str) -> Result<PathBuf> {
        self.build_target("example", name, "release")
    }

    fn build_target(&self, kind: &str, name: &str, profile: &str) -> Result<PathBuf> {
        let build = cargo()
            .args(["build", "--quiet", "--profile", profile])
            .arg("--message-format=json-render-diagnostics")
            .arg(format!("--{kind}={name}"))
            .arg(format!("--package={}", self.package.id))
            .arg(format!("--manifest-path={}", self.package.manifest_path))
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(build.status.success(), "{kind} `{name}` does not build");
        Message::parse_stream(build.stdout.as_slice())
            .filter_map(|message| match message {
                Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
                _ => None,
            })
            .filter(|artifact| artifact.target.name == name)
            .filter(|artifact| artifact.target.kind.contains(&kind.into()))
            .find_map(|artifact| artifact.executable.map(PathBuf::from))
            .with_context(|| format!("cargo built no executable for {kind} `{name}`"))
    }
}
