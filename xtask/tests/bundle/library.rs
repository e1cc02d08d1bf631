//! Bundles of this workspace's own solutions, on a copy of its library.

use super::functions::{build_under_cargo, compare_functions};
use crate::common::{Outcome, Sandbox, repository, repository_manifest};
use cargo_metadata::{MetadataCommand, Package};
use std::fs;
use std::path::{Path, PathBuf};

/// Names that every solution calls on something else.
const COMMON_NAMES: &str = "get map iter len new next from into push contains min max join fmt \
    write read parse chunks find index clone default flush";

const MIXED_SOLUTION: &str = "
use ac_library::{Dsu, ModInt998244353};
use grid_common::*;

fn main() -> std::process::ExitCode {
    run(|input, output| {
        let vertices = input.read()?;
        let mut groups = Dsu::new(vertices);
        groups.merge(input.index(vertices)?, input.index(vertices)?);
        output.print((mine::twice(groups.groups().len()), Shown(ModInt998244353::new(-1))))
    })
}";

#[test]
fn solutions_stay_the_same_whatever_unused_methods_the_library_has() {
    let project = workspace_with_library("library");
    let solutions = solutions();
    for package in &solutions {
        let folder = format!("solutions/{}", package.name);
        copy_sources(
            package.manifest_path.parent().unwrap().as_ref(),
            &project,
            &folder,
        );
    }
    let bundle = |package: &Package| {
        let outcome = bundle_quickly(&project, &package.name);
        // Any line but the report's three is a warning or a note.
        assert!(
            outcome.succeeded() && outcome.stderr.lines().count() == 3,
            "{}",
            outcome.stderr
        );
        outcome.stdout
    };

    let before: Vec<_> = solutions.iter().map(bundle).collect();
    for (package, source) in solutions.iter().zip(&before) {
        // With the switch that a bundle has, cargo must build the very same functions.
        let mut cargo = project.cargo_command(&[]);
        cargo.env("RUSTFLAGS", "--cfg=bundled");
        cargo.env("CARGO_TARGET_DIR", project.target().join("bundled"));
        let of_cargo = build_under_cargo(cargo, &package.name);
        compare_functions(&of_cargo, &package.name, source).unwrap();
    }
    add_unused_methods(&project);
    for (package, source) in solutions.iter().zip(&before) {
        assert_eq!(&bundle(package), source);
    }
}

#[test]
fn a_solution_may_use_ac_library_and_a_crate_of_its_own() {
    let project = workspace_with_library("recipes");
    let follow = |command: &str| {
        let outcome = project.cargo(&Vec::from_iter(command.split(' ').skip(1)));
        assert!(outcome.succeeded(), "{command}: {}", outcome.stderr);
    };
    add_solution(&project, "my-problem", "", MIXED_SOLUTION);
    let manual = fs::read_to_string(repository("docs/grid-common.md")).unwrap();
    let commands = manual.lines().filter(|line| line.starts_with("cargo "));
    commands.for_each(follow);
    project.write(
        "mine/src/lib.rs",
        "pub fn twice(number: usize) -> usize { 2 * number }\n",
    );
    project.write("testdata/my-problem/sample.in", "3\n1 3\n");
    project.write("testdata/my-problem/sample.ans", "4 998244352\n");

    let outcome = bundle_quickly(&project, "my-problem");
    assert!(outcome.stderr.contains("1 of 1"), "{}", outcome.stderr);
    assert!(outcome.succeeded() && !outcome.stdout.contains("struct Segtree"));
}

/// Writes the solution `name`. `manifest` follows its dependency on the library.
pub fn add_solution(project: &Sandbox, name: &str, manifest: &str, main: &str) {
    let package = format!("[package]\nname = '{name}'\nedition = '2021'");
    project.write(
        format!("solutions/{name}/Cargo.toml"),
        format!("{package}\n\n[dependencies]\ngrid-common.workspace = true\n{manifest}"),
    );
    project.write(format!("solutions/{name}/src/main.rs"), main);
}

/// Bundles to standard output. Optimising the library would take half the time, and show nothing.
pub fn bundle_quickly(project: &Sandbox, name: &str) -> Outcome {
    let mut command = project.xtask_command(&["bundle", name, "-o", "-"]);
    #[cfg(unix)]
    {
        let rustc = Path::new(env!("CARGO")).with_file_name("rustc");
        let flags = "-Copt-level=0 -Cdebug-assertions=off";
        project.fake("quick-rustc", &format!("exec {rustc:?} \"$@\" {flags}"));
        command.arg("--rustc=quick-rustc");
    }
    Outcome::of(&mut command)
}

#[track_caller]
pub fn bundle_of(project: &Sandbox, name: &str) -> String {
    let outcome = bundle_quickly(project, name);
    outcome.assert(0, &[]);
    outcome.stdout
}

/// A workspace with a copy of the library, whose other members are the folders in `solutions`.
pub fn workspace_with_library(name: &str) -> Sandbox {
    let project = Sandbox::named(name);
    let mut manifest = repository_manifest(&["grid-common", "solutions/*"]);
    // An optimised library would have fewer functions to compare.
    manifest.remove("profile");
    project.write("Cargo.toml", manifest.to_string());
    project.copy_lock_file();
    copy_sources(&repository("grid-common"), &project, "grid-common");
    project
}

/// The solutions that the workspace keeps fit for an old compiler, unlike a contestant's own.
fn solutions() -> Vec<Package> {
    let mut packages = MetadataCommand::new().no_deps().exec().unwrap().packages;
    packages.retain(|it| it.rust_version.is_some() && it.targets.iter().any(|it| it.is_bin()));
    assert!(!packages.is_empty(), "there is no solution to bundle");
    packages
}

/// Gives `Grid` a method of each common name that it lacks, all calling into itertools.
fn add_unused_methods(project: &Sandbox) {
    let files = files_in(&project.path("grid-common/src"));
    let texts = files.iter().map(|it| project.read(it));
    let impls: String = texts.filter(|it| it.contains("> Grid<T> {")).collect();
    let is_free = |name: &&str| !impls.contains(&format!("pub fn {name}")) && *name != "clone";
    let home = files
        .iter()
        .find(|it| project.read(it).contains("pub struct Grid<"))
        .unwrap();
    let source = project.read(home);
    let method = |name| {
        format!(
            "    pub fn {name}(&self, range: RangeTo<usize>) -> String {{ (0..range.end).sorted().join(\"\") }}\n"
        )
    };
    let methods: String = COMMON_NAMES
        .split_whitespace()
        .filter(is_free)
        .map(method)
        .collect();
    let imports = "use itertools::Itertools as _;\nuse std::ops::RangeTo;";
    project.write(
        home,
        format!("{source}\n{imports}\n\nimpl Grid<u128> {{\n{methods}}}\n"),
    );
}

/// Copies a crate without its tests, examples and what only they depend on.
fn copy_sources(from: &Path, project: &Sandbox, to: &str) {
    let text = fs::read_to_string(from.join("Cargo.toml")).unwrap();
    let mut manifest: toml_edit::DocumentMut = text.parse().unwrap();
    manifest.retain(|key, _| key == "package" || key == "dependencies");
    project.write(format!("{to}/Cargo.toml"), manifest.to_string());
    for path in files_in(&from.join("src")) {
        let copy = Path::new(to).join(path.strip_prefix(from).unwrap());
        project.write(copy, fs::read(&path).unwrap());
    }
}

fn files_in(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|it| files_in(&it.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}
