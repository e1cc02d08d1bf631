//! What to bundle, and for which judge.

use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Edition, Package, Source};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Request {
    pub package: Package,
    /// The name of one of the package's binaries.
    pub binary: String,
    pub features: Features,
    /// Whether the judge waits for each answer before it sends more input.
    pub is_interactive: bool,
    pub judge: Judge,
    pub leave_to_judge: LeaveToJudge,
    /// Whether to shrink the libraries even if the bundle fits.
    pub minify: bool,
    /// The compiler that prunes and builds the bundle, if not cargo's.
    pub rustc: Option<PathBuf>,
    /// What that compiler gets besides `-O` when it builds the executable.
    pub build_flags: Vec<String>,
    /// The absolute path of a folder of the bundler's own, for what it keeps between runs.
    /// Runs that share it take turns.
    pub cache: PathBuf,
}

/// Cargo's `--features` and `--no-default-features`.
#[derive(Clone, Debug, Default)]
pub struct Features {
    pub enabled: Vec<String>,
    pub no_default: bool,
}

/// How a judge compiles a submission.
#[derive(Clone, Debug)]
pub struct Judge {
    pub edition: Edition,
    /// The size limit. A line end counts as two bytes, as it does once a web form has sent it.
    pub max_bytes: usize,
    /// The system that it builds for, such as `x86_64-pc-windows-msvc`.
    pub target: String,
    /// What it passes to rustc as `--cfg`.
    pub cfgs: Vec<String>,
    /// The `N` of its rustc 1.N, if that is known.
    pub rustc_minor: Option<u64>,
    /// The crates that a submission may use, by package name.
    pub crates: BTreeMap<String, JudgeCrate>,
    /// Whether each of those is in scope even where the submission does not ask for it.
    pub all_crates_in_scope: bool,
}

/// A crate that a judge has.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JudgeCrate {
    pub version: VersionReq,
    /// Those that it has besides the default ones.
    #[serde(default)]
    pub features: Vec<String>,
}

/// When a crate that the judge has stays outside the bundle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LeaveToJudge {
    Always,
    /// Only if the bundle cannot be made otherwise.
    IfNeeded,
    Never,
}

impl Judge {
    /// Whether it has `package`, in a compatible version and with all of `features`.
    pub(crate) fn has(&self, package: &Package, features: &[String]) -> bool {
        let Some(copy) = self.crates.get(package.name.as_str()) else {
            return false;
        };
        let ours = &package.version;
        let is_compatible = copy.version.comparators.first().is_some_and(|theirs| {
            theirs.major == ours.major && (ours.major > 0 || theirs.minor == Some(ours.minor))
        });

        let mut enabled = BTreeSet::new();
        let mut pending = Vec::from_iter(copy.features.iter().map(String::as_str));
        pending.push("default");
        while let Some(entry) = pending.pop() {
            // `dependency/feature` also turns on the feature that is named after the dependency.
            let feature = entry.split_once('/').map_or(entry, |(name, _)| name);
            if enabled.insert(feature) {
                let implied = package.features.get(feature).into_iter().flatten();
                pending.extend(implied.map(String::as_str));
            }
        }
        let has_features = features.iter().all(|it| enabled.contains(it.as_str()));
        package.source.as_ref().is_some_and(Source::is_crates_io) && is_compatible && has_features
    }
}
