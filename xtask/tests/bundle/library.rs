//! Bundles of this workspace's own solutions, on a copy of its library.

use crate::common::{Sandbox, repository};
use crate::functions::{build_under_cargo, compare_functions};
use cargo_metadata::{MetadataCommand, Package};
use std::fs;
use std::path::{Path, PathBuf};

/// Names that every solution calls on something else.
const COMMON_NAMES: &str = "get map iter len new next from into push contains min max join fmt \
    write read parse chunks find index clone default flush";

#[test]
fn solutions_stay_the_same_whatever_unused_methods_the_library_has() {
    let project = Sandbox::named("library");
    project.write("Cargo.toml", workspace_manifest());
    project.copy_lock_file();
    copy_sources(&repository("grid-common"), &project, "grid-common");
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
        let outcome = project.xtask(&["bundle", &package.name, "-o", "-"]);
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
        let of_cargo = build_under_cargo(project.cargo_command(&[]), &package.name);
        compare_functions(&of_cargo, &package.name, source).unwrap();
    }
    add_unused_methods(&project);
    for (package, source) in solutions.iter().zip(&before) {
        assert_eq!(&bundle(package), source);
    }
}

/// The solutions that the workspace keeps fit for an old compiler, unlike a contestant's own.
fn solutions() -> Vec<Package> {
    let mut packages = MetadataCommand::new().no_deps().exec().unwrap().packages;
    packages.retain(|it| it.rust_version.is_some() && it.targets.iter().any(|it| it.is_bin()));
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

fn workspace_manifest() -> String {
    let text = fs::read_to_string(repository("Cargo.toml")).unwrap();
    let mut manifest: toml_edit::DocumentMut = text.parse().unwrap();
    let members = toml_edit::Array::from_iter(["grid-common", "solutions/*"]);
    manifest["workspace"]["members"] = toml_edit::value(members);
    manifest.remove("profile");
    manifest.to_string()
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
