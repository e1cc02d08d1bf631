//! The binary under test.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use referee::{Program, Settings, freshness};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Tests run unoptimised builds, so their limits only stop a solution that runs away.
const TIME_FACTOR: u32 = 20;
const MEMORY_FACTOR: u64 = 4;

/// A package's binary, and how to judge it.
pub struct Solution {
    pub(crate) name: &'static str,
    pub(crate) dir: PathBuf,
    /// The folder of its cases, which may not exist.
    pub(crate) testdata: PathBuf,
    pub(crate) program: Program,
    pub(crate) settings: Settings,
}

impl Solution {
    /// Reads the settings of the package in `dir`, and makes sure that `executable` is up to date.
    pub fn new(name: &'static str, dir: &str, executable: &str) -> Self {
        let dir = PathBuf::from(dir);
        let mut settings = rebuild_if_replaced(name, &dir, executable.as_ref())
            .and_then(|()| Settings::read(&dir.join("Cargo.toml")))
            .unwrap_or_else(|error| panic!("{error:#}"));
        settings.limits.time *= TIME_FACTOR;
        settings.limits.memory *= MEMORY_FACTOR;
        // xtask reads the workspace's folder. A package may also have one beside it.
        let testdata = freshness::workspace_root(&dir).join("testdata").join(name);
        let beside = dir.with_file_name("testdata").join(name);
        Self {
            name,
            testdata: if !testdata.exists() && beside.exists() {
                beside
            } else {
                testdata
            },
            dir,
            program: Program::new(executable),
            settings,
        }
    }
}

/// `cargo test` does not rebuild for a source that was replaced by an older file.
fn rebuild_if_replaced(name: &str, dir: &Path, executable: &Path) -> Result<()> {
    let builds = env::current_exe()?.with_file_name("");
    freshness::expose_replaced_sources(&builds, dir)?;
    // Another package's test may have come upon the file first, during this same `cargo test`.
    let rebuilt = builds.join(format!("{name}.rebuilt"));
    let dates =
        [executable, &rebuilt].map(|path| path.metadata().and_then(|it| it.modified()).ok());
    if dates
        .iter()
        .any(|date| *date >= freshness::last_exposure(&builds))
    {
        return Ok(());
    }

    let mut folders = executable.ancestors().skip(1);
    let (folder, target) = folders
        .next_tuple()
        .context("the executable is in no target folder")?;
    let profile = folder.file_name().filter(|it| *it != "debug");
    let build = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["build", "--quiet", "--bin", name, "--profile"])
        .arg(profile.unwrap_or("test".as_ref()))
        .arg("--target-dir")
        .arg(target)
        .current_dir(dir)
        .output()
        .context("cannot run cargo")?;
    let errors = String::from_utf8_lossy(&build.stderr);
    ensure!(build.status.success(), "{name} does not build:\n{errors}");
    Ok(fs::write(rebuilt, name)?)
}

/// Checks that `executable` succeeds in silence on `input` when nobody reads its output.
pub fn assert_quiet_on_closed_pipe(executable: &str, input: &str) {
    let run = || {
        let mut stdin = tempfile::tempfile()?;
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let (reader, stdout) = io::pipe()?;
        drop(reader);
        Command::new(executable)
            .stdin(stdin)
            .stdout(stdout)
            .output()
    };
    let output = run().expect("the solution starts");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(output.status.code(), Some(0));
}
