//! Finds a workspace's problems, and builds them from the sources that are there now.
//!
//! All that it knows comes from cargo's messages, never from the layout of `target`.

mod build;
mod find;
mod freshness;
mod problem;
mod sources;
mod template;

pub use build::{Profile, stack_flag};
pub use find::is_short_name;
pub use problem::Problem;
pub use sources::hash_of_files;
pub use template::{MAIN_TEMPLATE, with_named_files};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, Target};
use process::Cancel;
use sources::CrateRoot;
use std::env;
use std::path::{self, Path, PathBuf};

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    pub target: PathBuf,
    /// The members' binaries, but for the tools, the template and the extra ones. Sorted by name.
    pub problems: Vec<Problem>,
    pub members: Vec<Package>,
    /// The folder that `template` names in `[workspace.metadata.judge]`.
    pub template: Option<PathBuf>,
    submit_with: Option<String>,
    /// Binaries such as `src/bin/brute.rs`, which are meant only when they are named in full.
    extra_binaries: Vec<Problem>,
    /// The members, and the packages outside the workspace that they depend on by path.
    local_packages: Vec<Package>,
    /// The folder of the manifest that the user gave, or else the current one.
    here: PathBuf,
}

impl Workspace {
    /// Loads the workspace of `manifest`, or else of the current folder.
    pub fn load(manifest: Option<&Path>, cancel: &Cancel) -> Result<Self> {
        let metadata = read_metadata(manifest, cancel)?;
        let root = PathBuf::from(metadata.workspace_root);
        let keys = &metadata.workspace_metadata["judge"];
        ensure!(
            keys["template"].is_null() || keys["template"].is_string(),
            "`template` in [workspace.metadata.judge] must be the path of a folder, in quotes"
        );
        let mut workspace = Self {
            submit_with: keys["submit-with"].as_str().map(str::to_owned),
            template: keys["template"].as_str().map(|folder| root.join(folder)),
            root,
            target: metadata.target_directory.into(),
            problems: Vec::new(),
            extra_binaries: Vec::new(),
            local_packages: with_path_dependencies(metadata.packages.clone(), cancel),
            members: metadata.packages,
            here: match manifest {
                Some(manifest) => path::absolute(manifest)?.with_file_name(""),
                None => env::current_dir()?,
            },
        };
        for package in &workspace.members {
            let manifest = package.manifest_path.as_std_path();
            if is_tool(manifest) || manifest.parent() == workspace.template.as_deref() {
                continue;
            }
            let binaries = || package.targets.iter().filter(|target| target.is_bin());
            let has_own_binary = binaries().any(|binary| binary.name == *package.name);
            for binary in binaries() {
                let problem = workspace.problem_of(package, binary);
                if has_own_binary && binary.name != *package.name && !problem.testdata.exists() {
                    workspace.extra_binaries.push(problem);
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
        let is_library =
            |it: &&Target| !(it.is_bin() || it.is_example() || it.is_test() || it.is_bench());
        let root_of = |target: &Target, package: &Package| CrateRoot {
            source: target.src_path.clone().into(),
            manifest: package.manifest_path.clone().into(),
        };
        let mut packages = vec![package];
        let mut libraries = Vec::new();
        let mut visited = 0;
        while let Some(&user) = packages.get(visited) {
            for manifest in path_dependencies(user) {
                let used = find(&self.local_packages, &manifest);
                packages.extend(used.filter(|used| packages.iter().all(|it| it.id != used.id)));
            }
            let own_libraries = user.targets.iter().filter(is_library);
            libraries.extend(own_libraries.map(|library| root_of(library, user)));
            visited += 1;
        }
        Problem {
            name: target.name.clone(),
            package: package.clone(),
            target: target.clone(),
            dir: package.manifest_path.with_file_name("").into(),
            testdata: self.root.join("testdata").join(&target.name),
            features: Vec::new(),
            target_dir: self.target.clone(),
            workspace_root: self.root.clone(),
            root: root_of(target, package),
            libraries,
            template: self.template.clone(),
            submit_with: self.submit_with.clone(),
        }
    }
}

/// Whether the manifest is xtask's, or that of a crate under it.
fn is_tool(manifest: &Path) -> bool {
    let mut folders = manifest.ancestors().skip(1).take(2);
    folders.any(|folder| folder.ends_with("xtask"))
}

fn read_metadata(manifest: Option<&Path>, cancel: &Cancel) -> Result<Metadata> {
    let mut command = process::cargo();
    command.args(["metadata", "--format-version=1", "--no-deps"]);
    if let Some(path) = manifest {
        command.arg("--manifest-path").arg(path);
    }
    let json = process::stdout_of(&mut command, cancel).context("cannot read the workspace")?;
    Ok(MetadataCommand::parse(json)?)
}

/// A package that cannot be read is left out, because the build will say what is wrong with it.
fn with_path_dependencies(mut packages: Vec<Package>, cancel: &Cancel) -> Vec<Package> {
    let mut wanted = Vec::from_iter(packages.iter().flat_map(path_dependencies));
    while let Some(manifest) = wanted.pop() {
        if find(&packages, &manifest).is_none()
            && let Ok(metadata) = read_metadata(Some(&manifest), cancel)
            && find(&metadata.packages, &manifest).is_some()
        {
            wanted.extend(metadata.packages.iter().flat_map(path_dependencies));
            packages.extend(metadata.packages);
        }
    }
    packages
}

fn find<'a>(packages: &'a [Package], manifest: &Path) -> Option<&'a Package> {
    packages.iter().find(|it| it.manifest_path == manifest)
}

/// The manifests of the local packages that the package's own code uses.
fn path_dependencies(package: &Package) -> impl Iterator<Item = PathBuf> {
    let dependencies = package.dependencies.iter();
    let used = dependencies.filter(|it| it.kind != DependencyKind::Development);
    used.filter_map(|dependency| Some(dependency.path.as_ref()?.join("Cargo.toml").into()))
}
