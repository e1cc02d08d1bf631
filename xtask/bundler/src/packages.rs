//! Asks cargo which packages a binary is built from, and how.

use crate::request::Request;
use anyhow::{Context, Result};
use cargo_metadata::{BuildScript, DependencyKind, Message, Metadata, MetadataCommand};
use cargo_metadata::{DepKindInfo, Package, PackageId, Target, TargetKind};
use itertools::Itertools;
use process::{Cancel, stdout_of};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::process::Command;
use std::thread;

pub struct Packages<'a> {
    pub request: &'a Request,
    pub cancel: &'a Cancel,
    metadata: Metadata,
    /// The features of each package in this binary's build, by `name vVERSION`.
    features: HashMap<String, Vec<String>>,
    /// What the build scripts told cargo. They are run only once one of them matters.
    build_scripts: OnceCell<Vec<BuildScript>>,
}

/// One crate of a package.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
}

impl<'a> Packages<'a> {
    /// The packages that the judge's system needs, and those that this one needs.
    pub fn resolve(request: &'a Request, cancel: &'a Cancel) -> Result<Self> {
        let systems = ["host-tuple", &request.judge.target];
        let mut describe = cargo_with_features(request, "metadata");
        describe.arg("--format-version=1");
        describe.args(systems.map(|system| format!("--filter-platform={system}")));

        // `cargo metadata` merges the features that all members ask for; `cargo tree` does not.
        let mut tree = cargo_with_features(request, "tree");
        tree.args(["--edges=normal,no-proc-macro", "--prefix=none"]);
        tree.args(["--format={f}|{p}", "--package", &request.package.id.repr]);
        tree.args(systems.map(|system| format!("--target={system}")));
        let (metadata, tree) = thread::scope(|scope| {
            let tree = scope.spawn(|| stdout_of(&mut tree, cancel));
            let metadata = stdout_of(&mut describe, cancel).map(MetadataCommand::parse);
            (metadata, tree.join().expect("running cargo never panics"))
        });

        let mut features = HashMap::<_, Vec<_>>::new();
        for (list, package) in tree?.lines().filter_map(|line| line.split_once('|')) {
            let label = package.split(' ').take(2).join(" ");
            let known = features.entry(label).or_default();
            known.extend(list.split_terminator(',').map(str::to_owned));
            known.sort();
            known.dedup();
        }
        Ok(Self {
            request,
            cancel,
            metadata: metadata??,
            features,
            build_scripts: OnceCell::new(),
        })
    }

    pub fn binary(&self) -> Result<Unit<'_>> {
        let package = &self.request.package;
        let name = &self.request.binary;
        let mut binaries = package.targets.iter().filter(|target| target.is_bin());
        let target = binaries.find(|target| target.name == *name);
        let target = target.with_context(|| format!("{} has no binary `{name}`", package.name))?;
        Ok(Unit { package, target })
    }

    /// The libraries that `unit` can name, each with that name.
    pub fn dependencies<'s>(&'s self, unit: Unit<'s>) -> Vec<(&'s str, Unit<'s>)> {
        let nodes = self.metadata.resolve.iter().flat_map(|graph| &graph.nodes);
        let own_node = nodes.filter(|node| node.id == unit.package.id);
        let is_normal = |info: &DepKindInfo| info.kind == DependencyKind::Normal;
        let mut found: Vec<_> = own_node
            .flat_map(|node| &node.deps)
            .filter(|edge| edge.dep_kinds.iter().any(is_normal))
            .filter_map(|edge| Some((edge.name.as_str(), self.library(&edge.pkg)?)))
            .collect();
        if unit.target.is_bin()
            && let Some(own) = self.library(&unit.package.id)
        {
            found.push((&own.target.name, own));
        }
        found
    }

    pub fn features(&self, package: &Package) -> &[String] {
        let features = self.features.get(&label(package));
        features.map_or(&[], Vec::as_slice)
    }

    pub fn lock_file(&self) -> PathBuf {
        self.metadata.workspace_root.join("Cargo.lock").into()
    }

    /// What the build script of `package` tells cargo, if it has one.
    pub fn build_script(&self, package: &Package) -> Result<Option<&BuildScript>> {
        if !has_build_script(package) {
            return Ok(None);
        }
        if self.build_scripts.get().is_none() {
            // Cargo goes by dates, so it may keep a changed script's old output, and still succeed.
            if self.local().any(has_build_script) {
                self.forget_local_builds()?;
            }
            let messages = self.check_current_sources()?;
            let messages = Message::parse_stream(messages.as_bytes());
            let scripts = messages.filter_map(|message| match message {
                Ok(Message::BuildScriptExecuted(script)) => Some(script),
                _ => None,
            });
            self.build_scripts.get_or_init(|| scripts.collect());
        }
        let mut scripts = self.build_scripts.get().into_iter().flatten();
        Ok(scripts.rfind(|script| script.package_id == package.id))
    }

    /// Returns cargo's messages, or fails with the compiler's if the source does not compile.
    pub fn check(&self) -> Result<String> {
        let package = &self.request.package;
        let binary = &self.request.binary;
        let mut check = cargo_with_features(self.request, "check");
        check.args(["--package", &package.id.repr, "--bin", binary]);
        check.args(["--release", "--message-format=json-render-diagnostics"]);
        stdout_of(&mut check, self.cancel).with_context(|| format!("{binary} does not compile"))
    }

    /// Like [`Self::check`], but a failure is confirmed from scratch. Cargo goes by dates, and so
    /// misses that a library's file was replaced by an older one.
    pub fn check_current_sources(&self) -> Result<String> {
        self.check().or_else(|_| {
            self.forget_local_builds()?;
            self.check()
        })
    }

    fn forget_local_builds(&self) -> Result<String> {
        let mut clean = cargo(self.request, "clean");
        clean.arg("--release");
        clean.args(self.local().map(|it| format!("--package={}", it.name)));
        stdout_of(&mut clean, self.cancel)
    }

    /// The packages in this binary's build whose files the user can change.
    fn local(&self) -> impl Iterator<Item = &Package> {
        self.in_build().filter(|package| package.source.is_none())
    }

    pub fn in_build(&self) -> impl Iterator<Item = &Package> {
        let all = self.metadata.packages.iter();
        all.filter(|package| self.features.contains_key(&label(package)))
    }

    fn library(&self, id: &PackageId) -> Option<Unit<'_>> {
        use TargetKind::*;
        let package = &self.metadata[id];
        let is_library = |kind: &TargetKind| matches!(kind, Lib | RLib | DyLib | ProcMacro);
        let mut targets = package.targets.iter();
        let target = targets.find(|target| target.kind.iter().any(is_library))?;
        let is_built = target.is_proc_macro() || self.features.contains_key(&label(package));
        is_built.then_some(Unit { package, target })
    }
}

/// A cargo that reads the package's configuration, and builds in the bundler's own folder.
pub fn cargo(request: &Request, subcommand: &str) -> Command {
    let mut command = process::cargo();
    command.args([subcommand, "--quiet", "--color=never"]);
    command.current_dir(request.package.manifest_path.with_file_name(""));
    // A query builds nothing, and is quicker in the user's folder, where cargo has cached rustc's
    // version.
    if !["metadata", "tree"].contains(&subcommand) {
        command.env("CARGO_TARGET_DIR", request.cache.join("cargo"));
    }
    command
}

fn cargo_with_features(request: &Request, subcommand: &str) -> Command {
    let mut command = cargo(request, subcommand);
    let features = &request.features;
    command.args(features.enabled.iter().map(|it| format!("--features={it}")));
    command.args(features.no_default.then_some("--no-default-features"));
    command
}

fn has_build_script(package: &Package) -> bool {
    package.targets.iter().any(Target::is_custom_build)
}

/// How `cargo tree` names a package.
fn label(package: &Package) -> String {
    format!("{} v{}", package.name, package.version)
}
