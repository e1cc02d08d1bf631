//! Builds the crates that are left to the judge, so that a bundle can be compiled against them.

use crate::crates::LeftToJudge;
use crate::packages::{Packages, cargo};
use crate::request::JudgeCrate;
use crate::rustc::Rustc;
use anyhow::{Context, Result};
use cargo_metadata::Message;
use cargo_metadata::semver::Version;
use itertools::Itertools;
use process::hash_of;
use std::env::consts::DLL_EXTENSION;
use std::fs;

/// Builds `crates` with `rustc`, and gives it the flags that link them. Returns a note if it had
/// to take the user's versions, as the network may be down in a contest.
pub fn link(
    crates: &[LeftToJudge],
    packages: &Packages,
    rustc: &mut Rustc,
) -> Result<Option<String>> {
    let judges_copy = |left: &LeftToJudge| left.judges_copy.clone();
    if crates.is_empty() || build(crates, judges_copy, packages, rustc).is_ok() {
        return Ok(None);
    }
    rustc.cancel.check()?;
    let users_copy = |left: &LeftToJudge| {
        let exact = format!("={}", left.unit.package.version);
        JudgeCrate {
            version: exact.parse().unwrap_or_default(),
            features: left.features.to_vec(),
        }
    };
    build(crates, users_copy, packages, rustc).context("cannot build the judge's crates")?;
    let note = "cannot get the judge's versions of its crates, so checking with yours";
    Ok(Some(note.to_owned()))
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
    for left in crates {
        let name = &left.unit.package.name;
        let JudgeCrate { version, features } = choose(left);
        manifest += &format!("{name} = {{ version = '{version}', features = {features:?} }}\n");
    }
    // The package is kept, because its lock file lets a later build do without the network.
    let name = format!("judge-crates/{}", hash_of((&manifest, &rustc.version)));
    let folder = packages.request.cache.join(name);
    let manifest_path = folder.join("Cargo.toml");
    if fs::read_to_string(&manifest_path).ok().as_ref() != Some(&manifest) {
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("lib.rs"), "")?;
        // With the user's lock file, indirect dependencies need no download.
        fs::copy(packages.lock_file(), folder.join("Cargo.lock"))?;
        fs::write(&manifest_path, manifest)?;
    }

    let mut command = cargo(packages.request, "build");
    command.args(["--release", "--config=net.retry=0"]);
    command.arg("--config=profile.release.opt-level=3");
    command.arg("--message-format=json-render-diagnostics");
    command.arg("--manifest-path").arg(manifest_path);
    command.env("RUSTC", &rustc.program);
    command.env("CARGO_ENCODED_RUSTFLAGS", "--emit=llvm-ir");
    let mut flags = Vec::new();
    for message in Message::parse_stream(process::stdout_of(&mut command, rustc.cancel)?.as_bytes())
    {
        let Message::CompilerArtifact(artifact) = message? else {
            continue;
        };
        let name = &artifact.target.name;
        let id = &artifact.package_id.repr;
        let version: Version = id.rsplit(['@', '#']).next().unwrap_or(id).parse()?;
        let mut namesakes = crates.iter().filter(|left| left.unit.target.name == *name);
        let is_wanted = namesakes.any(|left| choose(left).version.matches(&version));
        // Cargo builds a second copy for a proc macro to use, and does not optimise that one.
        let is_for_program = artifact.target.is_proc_macro() || artifact.profile.opt_level != "0";
        for file in &artifact.filenames {
            flags.push(format!("-Ldependency={}", file.with_file_name("")));
            let extension = file.extension().unwrap_or_default();
            if is_wanted && is_for_program && ["rlib", "rmeta", DLL_EXTENSION].contains(&extension)
            {
                flags.push(format!("--extern={name}={file}"));
                if extension == "rlib" {
                    let stem = file.file_stem().unwrap_or_default();
                    let ir = format!("{}.ll", stem.strip_prefix("lib").unwrap_or(stem));
                    rustc.judges_ir.push(file.with_file_name(ir).into());
                }
            }
        }
    }
    // The flags are part of the cache's keys, and cargo's messages come in any order.
    rustc.flags.extend(flags.into_iter().sorted().dedup());
    Ok(())
}
