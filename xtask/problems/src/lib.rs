//! Finds a workspace's problems, and builds them from the sources that are there now.
//!
//! All that it knows comes from cargo's messages, never from the layout of `target`.

mod build;
mod find;
mod freshness;
mod problem;
mod sources;

pub use build::{Executable, Profile, stack_flag};
pub use problem::{MAIN_TEMPLATE, Problem};
pub use sources::{hash_of, hash_of_files};

use anyhow::{Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, Target};
use process::Cancel;
use std::env;
use std::path::{self, Path, PathBuf};

pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// The members' binaries, but for the tools and the twins. Sorted by name.
    pub problems: Vec<Problem>,
    pub members: Vec<Package>,
    /// `submit-with` in `[workspace.metadata.judge]`.
    pub submit_with: Option<String>,
    /// Binaries such as `src/bin/brute.rs`, which are meant only when they are named in full.
    twins: Vec<Problem>,
    /// The local packages that members use and that are no members themselves.
    outsiders: Vec<Package>,
    /// The folder of the manifest that the user gave, or else the current one.
    here: PathBuf,
}

impl Workspace {
    /// Loads the workspace of `manifest`, or else of the current folder.
    pub fn load(manifest: Option<&Path>, cancel: &Cancel) -> Result<Self> {
        let metadata = read_metadata(manifest, cancel)?;
        let submit_with = metadata.workspace_metadata["judge"]["submit-with"].as_str();
        let mut workspace = Self {
            submit_with: submit_with.map(str::to_owned),
            root: metadata.workspace_root.into(),
            target: metadata.target_directory.into(),
            problems: Vec::new(),
            twins: Vec::new(),
            outsiders: read_outsiders(&metadata.packages, cancel),
            members: metadata.packages,
            here: match manifest {
                Some(manifest) => path::absolute(manifest)?.with_file_name(""),
                None => env::current_dir()?,
            },
        };
        for package in workspace
            .members
            .iter()
            .filter(|it| !is_tool(it.manifest_path.as_ref()))
        {
            let binaries = || package.targets.iter().filter(|it| it.is_bin());
            let has_own_binary = binaries().any(|it| it.name == *package.name);
            for binary in binaries() {
                let problem = workspace.problem_of(package, binary);
                if has_own_binary && binary.name != *package.name && !problem.testdata.exists() {
                    workspace.twins.push(problem);
                } else {
                    workspace.problems.push(problem);
                }
            }
        }
        workspace.problems.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(workspace)
    }

    /// Any executable of a member, as a problem.
    pub fn problem_of(&self, package: &Package, target: &Target) -> Problem {
        let mut packages = vec![package];
        let mut visited = 0;
        while let Some(&user) = packages.get(visited) {
            for manifest in path_dependencies(user) {
                let used = self
                    .members
                    .iter()
                    .chain(&self.outsiders)
                    .find(|it| it.manifest_path == manifest);
                packages.extend(used.filter(|it| !packages.iter().any(|known| known.id == it.id)));
            }
            visited += 1;
        }
        let is_library =
            |it: &&Target| !(it.is_bin() || it.is_example() || it.is_test() || it.is_bench());
        let libraries = packages.iter().flat_map(|package| {
            let targets = package.targets.iter().filter(is_library);
            targets.map(|it| sources::Root::new(it, package.manifest_path.as_ref()))
        });
        Problem {
            name: target.name.clone(),
            package: package.clone(),
            target: target.clone(),
            dir: package.manifest_path.with_file_name("").into(),
            testdata: self.root.join("testdata").join(&target.name),
            features: Vec::new(),
            libraries: libraries.collect(),
            target_dir: self.target.clone(),
        }
    }
}

/// Whether the manifest is xtask's, or that of a crate under it.
fn is_tool(manifest: &Path) -> bool {
    manifest
        .ancestors()
        .skip(1)
        .take(2)
        .any(|it| it.ends_with("xtask"))
}

fn read_metadata(manifest: Option<&Path>, cancel: &Cancel) -> Result<Metadata> {
    let mut command = process::cargo();
    command.args(["metadata", "--format-version=1", "--no-deps"]);
    if let Some(path) = manifest {
        command.arg("--manifest-path").arg(path);
    }
    let output = process::output_of(&mut command, cancel)?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cargo cannot read the workspace:\n{}",
        complaint.trim_end()
    );
    Ok(MetadataCommand::parse(String::from_utf8(output.stdout)?)?)
}

/// A package that cannot be read is left out, because the build will say what is wrong with it.
fn read_outsiders(members: &[Package], cancel: &Cancel) -> Vec<Package> {
    let mut outsiders = Vec::<Package>::new();
    let mut wanted = Vec::from_iter(members.iter().flat_map(path_dependencies));
    while let Some(manifest) = wanted.pop() {
        if !members
            .iter()
            .chain(&outsiders)
            .any(|it| it.manifest_path == manifest)
            && let Ok(metadata) = read_metadata(Some(&manifest), cancel)
            && metadata
                .packages
                .iter()
                .any(|it| it.manifest_path == manifest)
        {
            wanted.extend(metadata.packages.iter().flat_map(path_dependencies));
            outsiders.extend(metadata.packages);
        }
    }
    outsiders
}

/// The manifests of the local packages that the package's own code uses.
fn path_dependencies(package: &Package) -> impl Iterator<Item = PathBuf> {
    let used = package
        .dependencies
        .iter()
        .filter(|it| it.kind != DependencyKind::Development);
    used.filter_map(|it| Some(it.path.as_ref()?.join("Cargo.toml").into()))
}
