//! The binary under test.

use anyhow::{Context, Result};
use itertools::Itertools;
use problems::{Problem, Profile, Workspace};
use process::{Cancel, Program};
use referee::Suite;
use std::io::{self, Write};
use std::process::Command;

/// Tests run side by side and with checks, so their limits only stop a solution that runs away.
const TIME_FACTOR: u32 = 10;
const MEMORY_FACTOR: u64 = 4;

/// A package's own binary, and how to judge it.
pub struct Solution {
    pub problem: Problem,
    pub suite: Suite,
    /// The path of the package's folder from the workspace's root.
    pub folder: String,
}

impl Solution {
    /// Runs `test` unless the problem is to be skipped, and panics with its error.
    pub fn test(manifest: &str, test: impl FnOnce(&Self) -> Result<()>) {
        let outcome = Self::of(manifest).and_then(|solution| {
            let folder = &solution.folder;
            if solution.suite.settings.keys.unsolved == Some(true) {
                solution.tell(&format!(
                    "skipped, as {folder}/Cargo.toml says `unsolved = true`"
                ));
            } else if solution.problem.is_template() {
                solution.tell(&format!(
                    "skipped, as {folder}/src/main.rs is still the template"
                ));
            } else {
                test(&solution)?;
            }
            Ok(())
        });
        outcome.unwrap_or_else(|error| panic!("\n{error:#}\n"));
    }

    /// Writes past the test harness, which hides what a passing test prints.
    pub fn tell(&self, news: &str) {
        let _ = writeln!(io::stderr(), "{}: {news}", self.problem.name);
    }

    fn of(manifest: &str) -> Result<Self> {
        let workspace = Workspace::load(Some(manifest.as_ref()), &Cancel::default())?;
        // The workspace's template is none of its problems, but it may have their tests.
        let package = workspace
            .members
            .iter()
            .find(|it| it.manifest_path == manifest);
        let package = package.context("the package is not a member of its workspace")?;
        let binary = package
            .targets
            .iter()
            .find(|it| it.is_bin() && it.name == *package.name);
        let binary = binary.context("the package has no binary of its own name")?;
        let problem = workspace.problem_of(package, binary);
        let mut suite = problem.suite()?;
        suite.settings.allow_debug_output();
        suite.settings.limits.time *= TIME_FACTOR;
        suite.settings.limits.memory *= MEMORY_FACTOR;
        let folder = problem.dir.iter().skip(workspace.root.iter().count());
        Ok(Self {
            folder: folder.map(|part| part.display()).join("/"),
            problem,
            suite,
        })
    }

    /// The build of `judge --debug`. The one that `cargo test` has made may be of older sources.
    pub fn build(&self) -> Result<Program> {
        let Self { problem, suite, .. } = self;
        let cancel = Cancel::default();
        let program = problem.build(Profile::Debug, &suite.settings, &cancel, &mut |_| {})?;
        // What `debug!` prints would change a snapshot whenever a line moves.
        Ok(program.with_env("GRID_COMMON_QUIET", "1"))
    }
}

/// Checks that `executable` succeeds in silence on `input` when nobody reads its output.
pub fn assert_quiet_on_closed_pipe(executable: &str, input: &str) {
    let run = || {
        let stdin = process::input_file(input.as_bytes())?;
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
