//! Finds a workspace's problems through `cargo metadata`.

mod build;
mod find;

pub use build::stack_flag;

use anyhow::Result;
use cargo_metadata::{MetadataCommand, Package};
use itertools::Itertools;
use referee::{ProcessGroup, Settings};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, io};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// Sorted by name.
    pub problems: Vec<Problem>,
    /// The folder of the manifest that the user gave, or else the current one.
    here: PathBuf,
}

/// A binary of any member but `xtask`.
pub struct Problem {
    /// The binary's name.
    pub name: String,
    pub package: Package,
    /// The package's folder.
    pub dir: PathBuf,
    /// The file that holds its `main`.
    pub source: PathBuf,
    /// The folder of its cases, which may not exist.
    pub testdata: PathBuf,
}

impl Workspace {
    /// Loads the workspace of `manifest_path`, or else of the current folder.
    pub fn load(manifest_path: Option<&Path>) -> Result<Self> {
        let mut command = MetadataCommand::new();
        if let Some(path) = manifest_path {
            command.manifest_path(path);
        }
        let metadata = command.no_deps().exec()?;
        let root = PathBuf::from(metadata.workspace_root);
        let problems = (metadata.packages.iter())
            .filter(|package| package.name != "xtask")
            .flat_map(|package| {
                let binaries = package.targets.iter().filter(|target| target.is_bin());
                binaries.map(|binary| Problem {
                    name: binary.name.clone(),
                    package: package.clone(),
                    dir: package.manifest_path.with_file_name("").into(),
                    source: binary.src_path.clone().into(),
                    testdata: root.join("testdata").join(&binary.name),
                })
            })
            .sorted_by(|a, b| a.name.cmp(&b.name))
            .collect();
        Ok(Self {
            root,
            target: metadata.target_directory.into(),
            problems,
            here: match manifest_path {
                Some(manifest) => path::absolute(manifest)?.with_file_name(""),
                None => env::current_dir()?,
            },
        })
    }
}

impl Problem {
    pub fn settings(&self) -> Result<Settings> {
        Settings::read(self.package.manifest_path.as_std_path())
    }
}

/// Runs `command` to its end, or until Ctrl-C, which leaves no process behind.
pub fn output_of(command: &mut Command) -> io::Result<Output> {
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let (child, _group) = ProcessGroup::spawn(command)?;
    child.wait_with_output()
}

/// The cargo that runs this program.
pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}
