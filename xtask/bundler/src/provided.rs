//! Builds the judge's own crates that a bundle leaves out, so that it can be checked against them.

use super::load::Crate;
use super::packages::{Unit, stdout_of};
use super::rustc::Rustc;
use crate::{Judge, JudgeCrate};
use anyhow::{Context, Result};
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{Message, Package};
use itertools::Itertools;
use process::{Cancelled, cargo};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

/// A dependency that the judge has.
#[derive(Clone, Copy)]
pub struct Provided<'a> {
    pub unit: Unit<'a>,
    pub offer: &'a JudgeCrate,
    /// Those that the problem's build has.
    pub features: &'a [String],
}

impl Judge {
    /// The judge's copy of `package`, if its version is compatible and it has all of `features`.
    pub(crate) fn offer(&self, package: &Package, features: &[String]) -> Option<&JudgeCrate> {
        let offer = self.crates.get(package.name.as_str())?;
        let (theirs, ours) = (offer.version.comparators.first()?, &package.version);
        let is_compatible =
            theirs.major == ours.major && (ours.major > 0 || theirs.minor == Some(ours.minor));

        let mut offered = BTreeSet::new();
        let mut pending = Vec::from_iter(offer.features.iter().map(String::as_str));
        pending.push("default");
        while let Some(entry) = pending.pop() {
            // `dependency/feature` also turns on the feature that is named after the dependency.
            let feature = entry.split_once('/').map_or(entry, |(name, _)| name);
            if offered.insert(feature) {
                let implied = package.features.get(feature).into_iter().flatten();
                pending.extend(implied.map(String::as_str));
            }
        }
        let fits = package.source.as_ref()?.is_crates_io()
            && is_compatible
            && features.iter().all(|it| offered.contains(it.as_str()));
        fits.then_some(offer)
    }
}

/// The judge's crates that `crates` name.
pub fn named_by<'a>(crates: &[Crate<'a>]) -> Vec<Provided<'a>> {
    let named = crates.iter().flat_map(|krate| {
        (krate.provided.values()).filter(|it| krate.code.mentions(&it.unit.target.name))
    });
    named.unique_by(|it| &it.unit.package.id).copied().collect()
}

/// Builds `crates` with `rustc`, and has it find them from now on.
pub fn link(
    crates: &[Provided],
    rustc: &mut Rustc,
    lock_file: &Path,
    cache: &Path,
    notes: &mut Vec<String>,
) -> Result<()> {
    if crates.is_empty() {
        return Ok(());
    }
    let judges = |it: &Provided| (it.offer.version.clone(), it.offer.features.clone());
    let own = |it: &Provided| {
        let version = format!("={}", it.unit.package.version).parse();
        (version.unwrap_or_default(), it.features.to_vec())
    };
    // In a contest, the network may be down.
    let flags = build(crates, judges, rustc, lock_file, cache).or_else(|error| {
        if error.is::<Cancelled>() {
            return Err(error);
        }
        notes.push(
            "cannot get the judge's versions of its crates, so checking with yours".to_owned(),
        );
        build(crates, own, rustc, lock_file, cache)
    });
    rustc
        .flags
        .extend(flags.context("cannot build the judge's crates")?);
    Ok(())
}

/// Builds each crate in the version and with the features that `choose` gives, and returns the
/// flags that tell rustc where they are.
fn build(
    crates: &[Provided],
    choose: impl Fn(&Provided) -> (VersionReq, Vec<String>),
    rustc: &Rustc,
    lock_file: &Path,
    cache: &Path,
) -> Result<Vec<OsString>> {
    let mut manifest = "[workspace]\n[package]\nname = 'judge-crates'\nedition = '2021'\n\
        [lib]\npath = 'lib.rs'\n[dependencies]\n"
        .to_owned();
    for krate in crates {
        let (name, (version, features)) = (&krate.unit.package.name, choose(krate));
        manifest += &format!("{name} = {{ version = '{version}', features = {features:?} }}\n");
    }
    let folder = tempfile::tempdir()?;
    let path = |file| folder.path().join(file);
    fs::write(path("Cargo.toml"), manifest)?;
    fs::write(path("lib.rs"), "")?;
    // What they depend on keeps the versions that are downloaded already.
    fs::copy(lock_file, path("Cargo.lock"))?;

    let mut command = cargo();
    command.args(["build", "--quiet", "--release", "--config=net.retry=0"]);
    command.arg("--message-format=json-render-diagnostics");
    command.arg("--manifest-path").arg(path("Cargo.toml"));
    command.arg("--target-dir").arg(cache);
    command.env("RUSTC", &rustc.program);
    let mut flags = Vec::new();
    for message in Message::parse_stream(stdout_of(command, &rustc.cancel)?.as_bytes()) {
        let Message::CompilerArtifact(artifact) = message? else {
            continue;
        };
        let version = artifact.package_id.repr.rsplit(['@', '#']).next();
        let version: Version = version.unwrap_or_default().parse()?;
        // A copy that is built for a proc macro to use is not optimised.
        let is_for_program = artifact.target.is_proc_macro() || artifact.profile.opt_level != "0";
        let is_it = |it: &Provided| {
            it.unit.target.name == artifact.target.name && choose(it).0.matches(&version)
        };
        if let Some(file) = artifact
            .filenames
            .first()
            .filter(|_| is_for_program && crates.iter().any(is_it))
        {
            flags.push(format!("--extern={}={file}", artifact.target.name).into());
            flags.push(format!("-Ldependency={}", file.with_file_name("")).into());
        }
    }
    Ok(flags)
}
