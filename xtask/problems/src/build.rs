//! Builds a problem's executable with cargo.

use crate::Problem;
use crate::freshness::is_proven_current;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Artifact, Message};
use process::{Cancel, Program};
use referee::Settings;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Output};

/// A stale library and then a stale binary take two rounds. The others are for saves meanwhile.
const MAX_ROUNDS: usize = 6;

/// The first two have folders of their own, so that an editor's `cargo check` never holds them up.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// As a judge builds.
    Release,
    /// The same with overflow checks and debug assertions.
    Debug,
    /// As `cargo test` builds, and sharing its dependencies.
    Test,
}

impl Problem {
    /// Builds it with its judge's `cfg`s. The compiler's warnings, and any wait, go to `tell`.
    pub fn build(
        &self,
        profile: Profile,
        settings: &Settings,
        cancel: &Cancel,
        tell: &mut dyn FnMut(&str),
    ) -> Result<Program> {
        let own = self.target_dir.join("xtask");
        let _lock = process::lock_file(&own.join("build.lock"), cancel, || {
            tell("waiting for another xtask's build");
        })?;
        for _ in 0..MAX_ROUNDS {
            let sources = self.source_hash();
            let output = run_cargo(self.build_command(profile, settings)?, cancel, tell)?;
            if self.source_hash() != sources {
                continue;
            }
            let (artifacts, diagnostics) = parse_messages(&output);

            let mut is_current = true;
            for artifact in &artifacts {
                if !is_proven_current(artifact, self)? {
                    is_current = false;
                    let mut clean = self.cargo("clean", profile);
                    clean.arg(format!("--package={}", artifact.package_id));
                    let cleaned = run_cargo(clean, cancel, tell)?;
                    ensure!(cleaned.status.success(), "{}", cargos_error(&cleaned));
                }
            }
            if !is_current {
                continue;
            }
            if !output.status.success() {
                let cause = if diagnostics.contains("error") {
                    diagnostics
                } else {
                    cargos_error(&output)
                };
                bail!("{} does not compile:\n{}", self.name, cause.trim_end());
            }
            if !diagnostics.is_empty() {
                tell(diagnostics.trim_end());
            }
            let is_wanted = |it: &&Artifact| it.target.src_path == self.target.src_path;
            let built = artifacts
                .iter()
                .filter(is_wanted)
                .find_map(|it| it.executable.as_ref());
            return private_copy(built.context("cargo built no executable")?.as_ref(), &own);
        }
        bail!(
            "the sources of {} keep changing while it is built",
            self.name
        )
    }

    fn build_command(&self, profile: Profile, settings: &Settings) -> Result<Command> {
        // Only `cargo rustc` passes a flag on to the compiler.
        let stack = stack_flag(settings.limits.stack_size());
        let mut command = self.cargo(if stack.is_some() { "rustc" } else { "build" }, profile);
        let colour = if io::stderr().is_terminal() {
            "-diagnostic-rendered-ansi"
        } else {
            ""
        };
        command.arg(format!("--message-format=json{colour}"));
        command.arg(format!("--package={}", self.package.id));
        command.arg(format!("--{}={}", self.target.kind[0], self.name));
        command.args(self.features.iter().map(|it| format!("--features={it}")));
        command.args(stack.iter().flat_map(|flag| ["--", flag]));
        if profile != Profile::Test && !settings.judge.cfgs.is_empty() {
            command.env(
                "CARGO_ENCODED_RUSTFLAGS",
                flags_with_cfgs(&settings.judge.cfgs)?,
            );
        }
        Ok(command)
    }

    fn cargo(&self, subcommand: &str, profile: Profile) -> Command {
        let (name, keys): (_, &[_]) = match profile {
            Profile::Release => ("judge", &["inherits='release'"]),
            Profile::Debug => (
                "judge-debug",
                &[
                    "inherits='release'",
                    "overflow-checks=true",
                    "debug-assertions=true",
                    "incremental=true",
                ],
            ),
            Profile::Test => ("test", &[]),
        };
        let mut command = process::cargo();
        command.args([subcommand, "--color=never", "--profile", name]);
        command.args(
            keys.iter()
                .map(|key| format!("--config=profile.{name}.{key}")),
        );
        command.arg("--manifest-path").arg(self.manifest());
        // The paths in cargo's `.d` files then start where those in rustc's do.
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", &self.workspace_root);
        command
    }
}

/// A copy of `built` below `parent`, which no later build can replace.
fn private_copy(built: &Path, parent: &Path) -> Result<Program> {
    let copy = Program::temporary(
        tempfile::tempdir_in(parent)?,
        built.file_name().unwrap_or_default(),
    );
    fs::copy(built, copy.path()).with_context(|| format!("cannot copy {}", built.display()))?;
    Ok(copy)
}

/// The flags that cargo would give rustc here, and the judge's `cfgs`. Cargo takes its flags from one
/// place only, so to set ours alone would drop the user's.
fn flags_with_cfgs(cfgs: &[String]) -> Result<String> {
    let config = cargo_config2::Config::load()?;
    let mut flags = config.rustflags(config.host_triple()?)?.unwrap_or_default();
    for cfg in cfgs {
        flags.push(format!("--cfg={cfg}"));
        flags.push(format!("--check-cfg=cfg({cfg})"));
    }
    Ok(flags.encode()?)
}

fn run_cargo(mut command: Command, cancel: &Cancel, tell: &mut dyn FnMut(&str)) -> Result<Output> {
    process::output_with_progress(&mut command, cancel, |line| {
        if let Some(wait) = line.trim().strip_prefix("Blocking ") {
            tell(&format!("cargo is {wait}"));
        }
    })
}

/// What cargo built or found fresh, and what the compiler had to say.
fn parse_messages(output: &Output) -> (Vec<Artifact>, String) {
    let (mut artifacts, mut diagnostics) = (Vec::new(), String::new());
    for message in Message::parse_stream(output.stdout.as_slice()).flatten() {
        match message {
            Message::CompilerArtifact(artifact) => artifacts.push(artifact),
            Message::CompilerMessage(message) => diagnostics.extend(message.message.rendered),
            _ => {}
        }
    }
    (artifacts, diagnostics)
}

/// Cargo's own complaint, without its lines of progress.
fn cargos_error(output: &Output) -> String {
    let stderr = String::from_utf8_lossy(&output.stderr);
    stderr[stderr.find("error").unwrap_or(0)..].to_owned()
}

/// The flag of rustc that lets the stack grow to `bytes`, if this system fixes it at link time.
pub fn stack_flag(bytes: u64) -> Option<String> {
    cfg!(windows).then(|| windows_stack_flag(bytes, cfg!(target_env = "msvc")))
}

fn windows_stack_flag(bytes: u64, msvc: bool) -> String {
    // A 32-bit program must find room for it, and the linkers take no more than 32 bits.
    let bytes = bytes.min(1 << 30);
    let option = if msvc { "/STACK:" } else { "-Wl,--stack," };
    format!("-Clink-arg={option}{bytes}")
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
