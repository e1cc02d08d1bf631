//! The compilers that a bundle is made with, and the judge's own crates built for them.

use crate::crates::{Crate, LeftToJudge};
use crate::packages::{Packages, cargo, stdout_of};
use crate::request::JudgeCrate;
use crate::rustc::Rustc;
use anyhow::{Context, Result};
use cargo_metadata::Message;
use cargo_metadata::semver::Version;
use itertools::Itertools;
use process::hash_of;
use std::env::consts::DLL_EXTENSION;
use std::fs;
use std::path::Path;

pub struct Compilers<'a> {
    /// The one that the request names, or else cargo's.
    pub judges: Rustc<'a>,
    packages: &'a Packages<'a>,
    left_to_judge: Vec<LeftToJudge<'a>>,
}

impl<'a> Compilers<'a> {
    /// Returns a note too if the judge's versions of its crates are not to be had.
    pub fn resolve(packages: &'a Packages, crates: &[Crate<'a>]) -> Result<(Self, Option<String>)> {
        let all = crates.iter().flat_map(|krate| krate.left_to_judge.values());
        let left_to_judge = all
            .unique_by(|left| &left.unit.package.id)
            .copied()
            .collect_vec();
        let (judges, note) = prepare(packages.request.rustc.as_deref(), &left_to_judge, packages)?;
        let compilers = Self {
            judges,
            packages,
            left_to_judge,
        };
        Ok((compilers, note))
    }

    pub fn are_different(&self) -> bool {
        self.packages.request.rustc.is_some()
    }

    /// It is prepared only on demand, as it needs its own build of the judge's crates.
    pub fn cargos(&self) -> Result<Rustc<'a>> {
        Ok(prepare(None, &self.left_to_judge, self.packages)?.0)
    }
}

/// The judge's crates that the relocated and pruned `crates` still name.
pub fn left_to_judge<'a>(crates: &[Crate<'a>]) -> Vec<LeftToJudge<'a>> {
    let named = crates.iter().flat_map(|krate| {
        let left = krate.left_to_judge.values();
        left.filter(|it| krate.code.mentions(&it.unit.target.name))
    });
    named.unique_by(|it| &it.unit.package.id).copied().collect()
}

/// The compiler at `program`, or else cargo's, with the judge's `cfg`s and `crates`.
fn prepare<'a>(
    program: Option<&Path>,
    crates: &[LeftToJudge],
    packages: &Packages<'a>,
) -> Result<(Rustc<'a>, Option<String>)> {
    let request = packages.request;
    let folder = program.map_or("rustc", |_| "judges-rustc");
    let mut rustc = Rustc::new(program, request.cache.join(folder), packages.cancel)?;
    let cfgs = request.judge.cfgs.iter();
    rustc.flags.extend(cfgs.map(|cfg| format!("--cfg={cfg}")));
    let judges_copy = |krate: &LeftToJudge| krate.judges_copy.clone();
    if crates.is_empty() || build(crates, judges_copy, packages, &mut rustc).is_ok() {
        return Ok((rustc, None));
    }
    // In a contest, the network may be down.
    rustc.cancel.check()?;
    let own_copy = |it: &LeftToJudge| JudgeCrate {
        version: format!("={}", it.unit.package.version)
            .parse()
            .unwrap_or_default(),
        features: it.features.to_vec(),
    };
    build(crates, own_copy, packages, &mut rustc).context("cannot build the judge's crates")?;
    let note = "cannot get the judge's versions of its crates, so checking with yours";
    Ok((rustc, Some(note.to_owned())))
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
    let name = format!("judge-crates/{}", hash_of((&manifest, &rustc.version)));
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
    command.env("CARGO_ENCODED_RUSTFLAGS", "--emit=llvm-ir");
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
                if file.extension() == Some("rlib") {
                    let stem = file.file_stem().unwrap_or_default();
                    let ir = format!("{}.ll", stem.strip_prefix("lib").unwrap_or(stem));
                    rustc.judges_ir.push(file.with_file_name(ir).into());
                }
            }
        }
    }
    // Cargo's messages come in any order, and a change of flags would undo what is cached.
    rustc.flags.extend(flags.into_iter().sorted().dedup());
    Ok(())
}
