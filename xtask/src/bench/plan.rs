//! A package's `[package.metadata.bench]` table.

use crate::workspace::{Problem, Workspace};
use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// Writes `CASE.in` files into the folder that is its first argument.
    pub generator: Option<Source>,
    pub rivals: Vec<Source>,
    /// A plan for each cargo example that is a whole solution, by the example's name.
    examples: BTreeMap<String, Plan>,
}

impl Plan {
    pub fn of(problem: &Problem) -> Result<Self> {
        let mut plan = Self::read(&problem.package)?;
        Ok(match is_example(problem) {
            true => plan.examples.remove(&problem.name).unwrap_or_default(),
            false => plan,
        })
    }

    fn read(package: &Package) -> Result<Self> {
        let manifest = &package.manifest_path;
        (package.metadata.get("bench"))
            .map_or(Ok(Self::default()), Self::deserialize)
            .with_context(|| format!("bad [package.metadata.bench] in {manifest}"))
    }
}

/// The cargo examples that have a plan. To the benchmark, each is one more problem.
pub fn examples(workspace: &Workspace) -> Result<Vec<Problem>> {
    let mut examples = Vec::new();
    for package in MetadataCommand::new().no_deps().exec()?.packages {
        let manifest = &package.manifest_path;
        for name in Plan::read(&package)?.examples.into_keys() {
            let example = (package.targets.iter())
                .find(|target| target.is_example() && target.name == name)
                .with_context(|| format!("{manifest} has no example `{name}` to time"))?;
            examples.push(Problem {
                package: package.clone(),
                dir: manifest.with_file_name("").into(),
                source: example.src_path.clone().into(),
                testdata: workspace.root.join("testdata").join(&name),
                name,
            });
        }
    }
    Ok(examples)
}

/// Whether `problem` is one of [`examples`], and not a binary.
pub fn is_example(problem: &Problem) -> bool {
    let mut targets = problem.package.targets.iter();
    !targets.any(|target| target.is_bin() && target.name == problem.name)
}

/// A program's source file, relative to the problem's folder.
#[derive(Deserialize)]
pub struct Source(pub PathBuf);

impl Source {
    /// The file's name without its extension.
    pub fn name(&self) -> String {
        self.0.file_stem().unwrap_or_default().display().to_string()
    }

    pub fn is_cpp(&self) -> bool {
        self.0.extension().is_some_and(|ending| ending == "cpp")
    }

    /// Builds the cargo example that has this source, and returns the executable.
    pub fn build_example(&self, problem: &Problem) -> Result<PathBuf> {
        let (package, path) = (&problem.package, problem.dir.join(&self.0));
        let manifest = &package.manifest_path;
        let example = (package.targets.iter())
            .find(|target| target.is_example() && target.src_path == path)
            .with_context(|| format!("no [[example]] in {manifest} has the path {self}"))?;
        problem.build_example(&example.name)
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.display().fmt(f)
    }
}
