//! Builds the judge's own crates, so that a bundle which leaves them out can be compiled.

use crate::cache;
use crate::crates::{Crate, LeftToJudge};
use crate::packages::{Packages, cargo, stdout_of};
use crate::request::{Judge, JudgeCrate};
use crate::rustc::Rustc;
use crate::syntax::Listing;
use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Message};
use itertools::Itertools;
use std::collections::HashSet;
use std::env::consts::DLL_EXTENSION;
use std::fs;

/// The judge's crates that `crates` name.
pub fn named_by<'a>(crates: &[Crate<'a>]) -> Vec<LeftToJudge<'a>> {
    let named = crates.iter().flat_map(|krate| {
        let left = krate.left_to_judge.values();
        left.filter(|it| krate.code.mentions(&it.unit.target.name))
    });
    named.unique_by(|it| &it.unit.package.id).copied().collect()
}

/// Builds the judge's crates that `crates` name, and has `rustc` find them from now on. Returns a
/// note if the judge's versions are not to be had.
pub fn link(crates: &[Crate], packages: &Packages, rustc: &mut Rustc) -> Result<Option<String>> {
    let named = named_by(crates);
    if named.is_empty() {
        return Ok(None);
    }
    if build(&named, |it| it.judges_copy.clone(), packages, rustc).is_ok() {
        return Ok(None);
    }
    // In a contest, the network may be down.
    rustc.cancel.check()?;
    let own_copy = |it: &LeftToJudge| JudgeCrate {
        version: format!("={}", it.unit.package.version)
            .parse()
            .unwrap_or_default(),
        features: it.features.to_vec(),
    };
    build(&named, own_copy, packages, rustc).context("cannot build the judge's crates")?;
    Ok(Some(
        "cannot get the judge's versions of its crates, so checking with yours".to_owned(),
    ))
}

/// Puts an empty crate in scope for each of the judge's that `crates` do not use but whose name
/// they have. An import of that name can be ambiguous on the judge, whatever the crate holds.
pub fn link_namesakes(crates: &[Crate], judge: &Judge, rustc: &mut Rustc) -> Result<()> {
    let (mut words, named) = (HashSet::new(), named_by(crates));
    crates.iter().for_each(|it| words.extend(it.code.words()));
    // By custom, the library of `ac-library-rs` is `ac_library`.
    let libraries = judge
        .crates
        .keys()
        .map(|it| it.trim_end_matches("-rs").replace('-', "_"));
    let is_linked = |name: &str| named.iter().any(|it| it.unit.target.name == name);
    let namesakes = libraries.filter(|it| words.contains(it.as_str()) && !is_linked(it));
    let flags = namesakes
        .map(|it| format!("--extern={it}=libempty.rlib"))
        .collect_vec();
    if !flags.is_empty() {
        let report = rustc.compile(
            "empty",
            "",
            Edition::E2021,
            &["--crate-type=rlib".to_owned()],
        )?;
        report.ensure_compiles(&Listing::default())?;
        rustc.flags.extend(flags);
    }
    Ok(())
}

/// Builds each crate in the version and with the features that `choose` gives.
fn build(
    crates: &[LeftToJudge],
    choose: impl Fn(&LeftToJudge) -> JudgeCrate,
    packages: &Packages,
    rustc: &mut Rustc,
) -> Result<()> {
    let mut manifest = "[workspace]\nresolver = '3'\n\
        [package]\nname = 'judge-crates'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n[dependencies]\n"
        .to_owned();
    for krate in crates {
        let (name, JudgeCrate { version, features }) = (&krate.unit.package.name, choose(krate));
        manifest += &format!("{name} = {{ version = '{version}', features = {features:?} }}\n");
    }
    // The package stays, as with its lock file a later build needs no network.
    let name = format!("judge-crates/{}", cache::key((&manifest, &rustc.version)));
    let folder = packages.request.cache.join(name);
    let manifest_path = folder.join("Cargo.toml");
    if fs::read_to_string(&manifest_path).ok().as_ref() != Some(&manifest) {
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("lib.rs"), "")?;
        // What the crates depend on keeps the versions that are downloaded already.
        fs::copy(packages.lock_file(), folder.join("Cargo.lock"))?;
        fs::write(&manifest_path, manifest)?;
    }

    let mut command = cargo(packages.request, "build");
    command.args(["--release", "--config=net.retry=0"]);
    command.arg("--message-format=json-render-diagnostics");
    command.arg("--manifest-path").arg(manifest_path);
    command.env("RUSTC", &rustc.program);
    let mut flags = Vec::new();
    for message in Message::parse_stream(stdout_of(command, rustc.cancel)?.as_bytes()) {
        let Message::CompilerArtifact(artifact) = message? else {
            continue;
        };
        let (name, id) = (&artifact.target.name, &artifact.package_id.repr);
        let version: Version = id.rsplit(['@', '#']).next().unwrap_or(id).parse()?;
        let is_it =
            |it: &LeftToJudge| it.unit.target.name == *name && choose(it).version.matches(&version);
        // A copy that is built for a proc macro to use is not optimised.
        let is_for_program = artifact.target.is_proc_macro() || artifact.profile.opt_level != "0";
        for file in &artifact.filenames {
            flags.push(format!("-Ldependency={}", file.with_file_name("")));
            let is_library = ["rlib", "rmeta", DLL_EXTENSION]
                .map(Some)
                .contains(&file.extension());
            if is_library && is_for_program && crates.iter().any(is_it) {
                flags.push(format!("--extern={name}={file}"));
            }
        }
    }
    // Cargo's messages come in any order, and a change of flags would undo what is cached.
    rustc.flags.extend(flags.into_iter().sorted().dedup());
    Ok(())
}
