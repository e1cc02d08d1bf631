//! A package's `[package.metadata.bench]` table.

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use problems::{Problem, Workspace};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Its paths start in the package's folder.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// Writes `CASE.in` files into the folder that is its first argument.
    pub generator: Option<PathBuf>,
    pub rivals: Vec<PathBuf>,
    /// A plan for each cargo example that is a whole solution, by the example's name.
    examples: BTreeMap<String, Plan>,
}

impl Plan {
    pub fn of(package: &Package) -> Result<Self> {
        let table = package.metadata.get("bench");
        table
            .map_or(Ok(Self::default()), Self::deserialize)
            .with_context(|| format!("bad [package.metadata.bench] in {}", package.manifest_path))
    }
}

/// Every problem with its plan, and then every example that has one.
pub fn all(workspace: &Workspace) -> Result<Vec<(Problem, Plan)>> {
    let mut all = Vec::new();
    for problem in &workspace.problems {
        all.push((problem.clone(), Plan::of(&problem.package)?));
    }
    for package in &workspace.members {
        for (name, plan) in Plan::of(package)?.examples {
            let mut examples = package.targets.iter().filter(|target| target.is_example());
            let Some(example) = examples.find(|target| target.name == name) else {
                bail!("{} has no example `{name}` to time", package.manifest_path);
            };
            all.push((workspace.problem_of(package, example), plan));
        }
    }
    Ok(all)
}

/// A rival goes by its file's name, without the extension.
pub fn name_of(rival: &Path) -> String {
    rival.file_stem().unwrap_or_default().display().to_string()
}
