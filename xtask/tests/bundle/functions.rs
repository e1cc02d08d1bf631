//! Compares the functions that get code in cargo's build and in a bundle's. A call that has
//! come to mean another function shows there, whatever the samples say.

use crate::common::{Outcome, Sandbox};
use itertools::Itertools;
use object::{Object, ObjectSymbol, SymbolKind};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Builds `binary` and its bundle `source` without optimisation, and lists any difference.
pub fn compare_functions(project: &Sandbox, binary: &str, source: &str) -> Result<(), String> {
    // Windows keeps the names outside the executable.
    if cfg!(windows) {
        return Ok(());
    }
    project
        .cargo(&["build", "--package", binary, "--bin", binary])
        .assert(0, &[]);
    project.write("target/bundle.rs", source);
    let edition = source.split_once("for Rust ").map_or("", |it| &it.1[..4]);
    let mut rustc = project.command("rustc");
    rustc.args(["target/bundle.rs", "--out-dir=target", "--edition", edition]);
    Outcome::of(&mut rustc).assert(0, &[]);

    let modules =
        (source.lines()).filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(" {"));
    let libraries = modules.map(as_crate).collect_vec();
    let binaries = ["bundle", &binary.replace('-', "_")];
    let functions = |path: PathBuf| functions(&path, &binaries, &libraries);
    let of_cargo = functions(project.target().join("debug").join(binary));
    let of_bundle = functions(project.path("target/bundle"));
    assert!(of_cargo.contains("main"), "{of_cargo:?}");
    let (lost, gained) = (&of_cargo - &of_bundle, &of_bundle - &of_cargo);
    match lost.is_empty() && gained.is_empty() {
        true => Ok(()),
        false => Err(format!("the bundle lost {lost:#?} and gained {gained:#?}")),
    }
}

/// The functions whose names hold one of the crates, each as its words but for those of `binaries`.
fn functions(executable: &Path, binaries: &[&str], libraries: &[&str]) -> BTreeSet<String> {
    let bytes = fs::read(executable).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let code = file.symbols().filter(|it| it.kind() == SymbolKind::Text);
    let names = code.filter_map(|it| rustc_demangle::try_demangle(it.name().ok()?).ok());
    let normalised = names.map(|it| format!("{it:#}")).filter_map(|name| {
        let paths = name.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
        let mut roots = paths
            .clone()
            .flat_map(|it| it.split("::").next().map(as_crate));
        let is_ours = roots.any(|it| binaries.contains(&it) || libraries.contains(&it));
        let words = paths.flat_map(|it| it.split("::")).map(as_crate);
        let words = words
            .filter(|it| !it.is_empty() && !binaries.contains(it))
            .join(" ");
        // The bundler's stand-in for a newer prelude has no counterpart.
        (is_ours && !name.contains("prelude_2021")).then_some(words)
    });
    normalised.collect()
}

/// A module that had to give way to another name has `_lib` added.
fn as_crate(module: &str) -> &str {
    module.trim_end_matches("_lib")
}

#[test]
#[cfg(not(windows))]
fn a_call_that_lands_on_a_trait_is_caught() {
    let main = "struct S; impl S { fn get(&self) {} }
        trait Get { fn get(&self) {} } impl Get for S {}
        fn main() { S.get() }";
    let project = Sandbox::with_app("", main);
    let wrong = format!(
        "// for Rust 2021\n{}",
        main.replacen("fn get(&self) {}", "", 1)
    );
    let report = compare_functions(&project, "app", &wrong).unwrap_err();
    assert!(
        report.contains("\"S get\"") && report.contains("\"Get get\""),
        "{report}"
    );
}
