//! Asks cargo which packages a problem is built from, and how.

use crate::Request;
use anyhow::{Context, Result, ensure};
use cargo_metadata::{BuildScript, DependencyKind, Message, Metadata, MetadataCommand};
use cargo_metadata::{Package, PackageId, Target, TargetKind};
use process::{Cancel, cargo, output_of};
use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Command, Output};

pub struct Packages<'a> {
    request: &'a Request,
    cancel: &'a Cancel,
    metadata: Metadata,
    /// The features of each package in this problem's build, by `name vVERSION`.
    features: HashMap<String, Vec<String>>,
    /// Known once the problem has been checked.
    build_scripts: OnceCell<Vec<BuildScript>>,
}

/// One crate of a package.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub package: &'a Package,
    pub target: &'a Target,
}

impl<'a> Packages<'a> {
    /// The packages that the judge's system needs, and those that the check needs on this one.
    pub fn resolve(request: &'a Request, cancel: &'a Cancel) -> Result<Self> {
        let systems = ["host-tuple", &request.judge.target];
        let mut describe = cargo_on(request, "metadata");
        describe.arg("--format-version=1");
        describe.args(systems.map(|it| format!("--filter-platform={it}")));

        // `cargo metadata` merges the features that all members ask for; `cargo tree` does not.
        let mut tree = cargo_on(request, "tree");
        tree.args([
            "--package",
            &request.package.id.repr,
            "--edges=normal,no-proc-macro",
        ]);
        tree.args(["--prefix=none", "--format={f}|{p}", "--color=never"]);
        tree.args(systems.map(|it| format!("--target={it}")));
        let mut features = HashMap::<_, Vec<_>>::new();
        for (list, package) in stdout_of(tree, cancel)?
            .lines()
            .filter_map(|it| it.split_once('|'))
        {
            let label = package.split(' ').take(2).collect::<Vec<_>>().join(" ");
            let known = features.entry(label).or_default();
            known.extend(list.split_terminator(',').map(str::to_owned));
            known.sort();
            known.dedup();
        }
        Ok(Self {
            request,
            cancel,
            metadata: MetadataCommand::parse(stdout_of(describe, cancel)?)?,
            features,
            build_scripts: OnceCell::new(),
        })
    }

    /// Fails with the compiler's messages if the problem does not build even under cargo.
    pub fn check(&self) -> Result<()> {
        if self.build_scripts.get().is_some() {
            return Ok(());
        }
        let Request {
            binary: name,
            package,
            ..
        } = self.request;
        let mut check = cargo_on(self.request, "check");
        check.args(["--package", &package.id.repr, "--bin", name]);
        check.arg("--message-format=json-render-diagnostics");
        let output = output_of(&mut check, self.cancel)?;
        let messages = success(output).with_context(|| format!("{name} does not compile"))?;
        let scripts = Message::parse_stream(messages.as_bytes()).filter_map(|it| match it {
            Ok(Message::BuildScriptExecuted(script)) => Some(script),
            _ => None,
        });
        self.build_scripts.get_or_init(|| scripts.collect());
        Ok(())
    }

    pub fn lock_file(&self) -> PathBuf {
        self.metadata.workspace_root.join("Cargo.lock").into()
    }

    pub fn binary(&self) -> Result<Unit<'_>> {
        let package = &self.metadata[&self.request.package.id];
        let is_wanted = |target: &&Target| target.is_bin() && target.name == self.request.binary;
        let target = package.targets.iter().find(is_wanted);
        let target = target.context("cargo no longer lists the binary")?;
        Ok(Unit { package, target })
    }

    /// The libraries that `unit` can name, each with that name.
    pub fn dependencies<'s>(&'s self, unit: Unit<'s>) -> Vec<(&'s str, Unit<'s>)> {
        let nodes = self.metadata.resolve.iter().flat_map(|graph| &graph.nodes);
        let mut found: Vec<_> = (nodes.filter(|node| node.id == unit.package.id))
            .flat_map(|node| &node.deps)
            .filter(|edge| (edge.dep_kinds.iter()).any(|it| it.kind == DependencyKind::Normal))
            .filter_map(|edge| Some((edge.name.as_str(), self.library(&edge.pkg)?)))
            .collect();
        let own = self
            .library(&unit.package.id)
            .filter(|_| unit.target.is_bin());
        found.extend(own.map(|own| (own.target.name.as_str(), own)));
        found
    }

    pub fn features(&self, package: &Package) -> &[String] {
        self.features
            .get(&label(package))
            .map_or(&[], Vec::as_slice)
    }

    /// What the package's build script told cargo, once [`Self::check`] has run it.
    pub fn build_script(&self, package: &Package) -> Option<&BuildScript> {
        let mut scripts = self.build_scripts.get()?.iter();
        scripts.rfind(|script| script.package_id == package.id)
    }

    fn library(&self, id: &PackageId) -> Option<Unit<'_>> {
        use TargetKind::*;
        let package = &self.metadata[id];
        let is_library = |kind: &TargetKind| matches!(kind, Lib | RLib | DyLib | ProcMacro);
        let target = (package.targets.iter()).find(|it| it.kind.iter().any(is_library))?;
        let is_built = target.is_proc_macro() || self.features.contains_key(&label(package));
        is_built.then_some(Unit { package, target })
    }
}

pub fn stdout_of(mut cargo: Command, cancel: &Cancel) -> Result<String> {
    success(output_of(&mut cargo, cancel)?)
}

/// What cargo printed, or else why it failed.
fn success(output: Output) -> Result<String> {
    let stderr = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "cargo says:\n{}",
        stderr.trim_end()
    );
    Ok(String::from_utf8(output.stdout)?)
}

fn label(package: &Package) -> String {
    format!("{} v{}", package.name, package.version)
}

fn cargo_on(request: &Request, subcommand: &str) -> Command {
    let mut command = cargo();
    command.args([subcommand, "--quiet", "--manifest-path"]);
    command.arg(&request.package.manifest_path);
    command.args(
        request
            .features
            .enabled
            .iter()
            .map(|it| format!("--features={it}")),
    );
    command.args(
        request
            .features
            .no_default
            .then_some("--no-default-features"),
    );
    command
}
