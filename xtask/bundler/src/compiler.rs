//! Sets up rustc as the judge has it: with its `cfg`s, and with the crates that are left to it.

use crate::crates::Crate;
use crate::packages::{Packages, Unit, cargo};
use crate::request::JudgeCrate;
use crate::rustc::Rustc;
use anyhow::{Context, Result};
use cargo_metadata::semver::Version;
use cargo_metadata::{Message, Package};
use itertools::Itertools;
use process::hash_of;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::Path;

/// The compiler at `program`, or else cargo's, with its own build of what `crates` leave to the
/// judge.
pub fn set_up<'a>(
    program: Option<&Path>,
    packages: &Packages<'a>,
    crates: &[Crate],
) -> Result<Rustc<'a>> {
    let request = packages.request;
    let folder = program.map_or("rustc", |_| "judges-rustc");
    let mut rustc = Rustc::new(program, request.cache.join(folder), packages.cancel)?;
    let cfgs = request.judge.cfgs.iter();
    rustc.flags.extend(cfgs.map(|cfg| format!("--cfg={cfg}")));

    let all = crates.iter().flat_map(|krate| krate.left_to_judge.values());
    let units = Vec::from_iter(all.copied().unique_by(|unit| &unit.package.id));
    let judges_copy = |package: &Package| request.judge.crates[package.name.as_str()].clone();
    if units.is_empty() || link(&units, judges_copy, packages, &mut rustc).is_ok() {
        return Ok(rustc);
    }
    // The network may be down in a contest, so the user's versions have to do.
    rustc.cancel.check()?;
    let users_copy = |package: &Package| JudgeCrate {
        version: format!("={}", package.version).parse().unwrap_or_default(),
        features: packages.features(package).to_vec(),
    };
    link(&units, users_copy, packages, &mut rustc).context("cannot build the judge's crates")?;
    rustc.note = Some("cannot get the judge's versions of its crates, so checking with yours");
    Ok(rustc)
}

/// Builds each of `units` in the version and with the features that `choose` gives, and gives
/// `rustc` the flags that link them.
fn link(
    units: &[Unit],
    choose: impl Fn(&Package) -> JudgeCrate,
    packages: &Packages,
    rustc: &mut Rustc,
) -> Result<()> {
    let mut manifest = "[workspace]\nresolver = '3'\n\
        [package]\nname = 'judge-crates'\nedition = '2021'\n[lib]\npath = 'lib.rs'\n[dependencies]\n"
        .to_owned();
    for unit in units {
        let name = &unit.package.name;
        let JudgeCrate { version, features } = choose(unit.package);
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
    let messages = process::stdout_of(&mut command, rustc.cancel)?;
    let mut flags = Vec::new();
    for message in Message::parse_stream(messages.as_bytes()) {
        let Message::CompilerArtifact(artifact) = message? else {
            continue;
        };
        let name = &artifact.target.name;
        let id = &artifact.package_id.repr;
        let version: Version = id.rsplit(['@', '#']).next().unwrap_or(id).parse()?;
        let mut namesakes = units.iter().filter(|unit| unit.target.name == *name);
        let is_wanted = namesakes.any(|unit| choose(unit.package).version.matches(&version));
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
