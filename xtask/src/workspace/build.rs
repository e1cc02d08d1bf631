//! Builds a problem's executables with cargo, from the sources that are there now.

use super::{Problem, cargo, output_of};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{Artifact, Message};
use itertools::Itertools;
use referee::freshness;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

/// The release profile with overflow checks. It has its own folder, so neither undoes the other.
const CHECKED_PROFILE: [&str; 3] = [
    "--profile=overflow-checks",
    "--config=profile.overflow-checks.inherits='release'",
    "--config=profile.overflow-checks.overflow-checks=true",
];

impl Problem {
    /// Builds the solution in release mode, and returns the executable.
    pub fn build(&self) -> Result<PathBuf> {
        self.build_solution(false, self.settings()?.limits.memory)
    }

    /// Builds the optimised solution. Its stack may grow to `stack` bytes.
    pub fn build_solution(&self, overflow_checks: bool, stack: u64) -> Result<PathBuf> {
        let mut args = match overflow_checks {
            true => CHECKED_PROFILE.to_vec(),
            false => vec!["--release"],
        };
        let flag = stack_flag(stack);
        args.extend(flag.iter().flat_map(|flag| ["--", flag]));
        self.build_target("bin", &self.name, &args)
    }

    /// Builds one of the package's tests as `cargo test` does, and returns the executable.
    pub fn build_test(&self, name: &str) -> Result<PathBuf> {
        self.build_target("test", name, &["--profile=test"])
    }

    /// Builds one of the package's examples in release mode, and returns the executable.
    pub fn build_example(&self, name: &str) -> Result<PathBuf> {
        self.build_target("example", name, &["--release"])
    }

    fn build_target(&self, kind: &str, name: &str, args: &[&str]) -> Result<PathBuf> {
        let colour = if io::stderr().is_terminal() {
            "always"
        } else {
            "never"
        };
        let mut command = cargo();
        // Only `cargo rustc` passes flags on to the compiler.
        (command.arg(if args.contains(&"--") {
            "rustc"
        } else {
            "build"
        }))
        .args(["--quiet", "--color", colour])
        .arg("--message-format=json-render-diagnostics")
        .arg(format!("--{kind}={name}"))
        .arg(format!("--package={}", self.package.id))
        .arg(format!("--manifest-path={}", self.package.manifest_path))
        .args(args);
        let build = self.run_on_current_sources(&mut command)?;
        let _ = anstream::stderr().write_all(&build.stderr);
        ensure!(build.status.success(), "{kind} `{name}` does not build");
        artifacts(&build)
            .filter(|artifact| artifact.target.name == name)
            .filter(|artifact| artifact.target.kind.contains(&kind.into()))
            .find_map(|artifact| artifact.executable.map(PathBuf::from))
            .with_context(|| format!("cargo built no executable for {kind} `{name}`"))
    }

    /// Runs a `cargo build` or `cargo check` that has a JSON `--message-format`, and runs it again
    /// if cargo missed that a source was replaced by an older file. Returns the last run's output.
    pub fn run_on_current_sources(&self, cargo: &mut Command) -> Result<Output> {
        // One round makes up for any miss. The others are for files that are replaced meanwhile.
        for _ in 0..3 {
            let output = output_of(cargo).context("cannot run cargo")?;
            let files = artifacts(&output).filter(|it| it.package_id.repr.starts_with("path+"));
            let folders = (files.flat_map(|it| it.filenames))
                .flat_map(|file| [file.with_file_name(""), file.with_file_name("deps")]);
            let mut missed = false;
            for folder in folders.unique() {
                missed |= freshness::expose_replaced_sources(folder.as_ref(), &self.dir)?;
            }
            if !missed {
                return Ok(output);
            }
        }
        anyhow::bail!(
            "the sources of {} keep changing while it is built",
            self.name
        )
    }
}

fn artifacts(build: &Output) -> impl Iterator<Item = Artifact> {
    Message::parse_stream(build.stdout.as_slice()).filter_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => Some(artifact),
        _ => None,
    })
}

/// The flag of rustc that lets the stack grow to `bytes`, if this system fixes it at link time.
pub fn stack_flag(bytes: u64) -> Option<String> {
    cfg!(windows).then(|| windows_stack_flag(bytes, cfg!(target_env = "msvc")))
}

fn windows_stack_flag(bytes: u64, msvc: bool) -> String {
    // A 32-bit program must find room for it, and the linkers take no more than 32 bits.
    let bytes = bytes.min(1 << 30);
    match msvc {
        true => format!("-Clink-arg=/STACK:{bytes}"),
        false => format!("-Clink-arg=-Wl,--stack,{bytes}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_of_windows_is_told_the_stack() {
        assert_eq!(windows_stack_flag(256, true), "-Clink-arg=/STACK:256");
        assert_eq!(
            windows_stack_flag(1 << 36, false),
            "-Clink-arg=-Wl,--stack,1073741824"
        );
    }
}
