//! Compares the functions that get code in cargo's build and in a bundle's. A call that has
//! come to mean another function shows there, whatever the samples say.

use cargo_metadata::Message;
use itertools::Itertools;
use object::{Object, ObjectSymbol, SymbolKind};
use process::Cancel;
use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The flags with which a bundle gets the same functions as [`build_under_cargo`] gives.
pub const UNOPTIMISED: [&str; 3] = [
    "-Copt-level=0",
    "-Cdebug-assertions=off",
    "-Ccodegen-units=1",
];

/// Has `cargo` build `binary` with neither optimisation nor debug assertions, and returns the executable.
pub fn build_under_cargo(mut cargo: Command, binary: &str) -> PathBuf {
    cargo.args(["build", "--package", binary, "--bin", binary]);
    cargo.args([
        "--config=profile.dev.debug-assertions=false",
        "--config=profile.dev.debug=false",
        "--config=profile.dev.incremental=false",
        "--message-format=json-render-diagnostics",
    ]);
    let output = cargo.output().unwrap();
    let executable = Message::parse_stream(&*output.stdout).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) => artifact.executable,
        _ => None,
    });
    executable
        .unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)))
        .into()
}

/// Builds the bundle `source` of `binary` likewise, and lists any difference from the build `of_cargo`.
pub fn compare_functions(of_cargo: &Path, binary: &str, source: &str) -> Result<(), String> {
    let (_, after_mark) = source.split_once("for Rust ").unwrap();
    let edition = serde_json::from_value(after_mark[..4].into()).unwrap();
    let flags = UNOPTIMISED.map(str::to_owned);
    let of_bundle = bundler::compile(source, edition, &flags, &Cancel::default()).unwrap();
    compare_builds(of_cargo, of_bundle.path(), binary, source)
}

/// Lists any difference between two builds of `binary`, the second of which is of the bundle `source`.
pub fn compare_builds(
    of_cargo: &Path,
    of_bundle: &Path,
    binary: &str,
    source: &str,
) -> Result<(), String> {
    if cfg!(windows) {
        // Unlike `eprintln!`, this is not hidden when the test passes.
        let notice =
            "skipped a comparison of functions: Windows keeps their names outside the executable\n";
        return io::stderr()
            .write_all(notice.as_bytes())
            .map_err(|error| error.to_string());
    }
    let modules =
        (source.lines()).filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(" {"));
    let libraries = modules.map(as_crate).collect_vec();
    let binaries = ["bundle", &binary.replace('-', "_")];
    let of_cargo = functions(of_cargo, &binaries, &libraries);
    let of_bundle = functions(of_bundle, &binaries, &libraries);
    assert!(of_cargo.contains("main"), "{of_cargo:?}");
    let lost = &of_cargo - &of_bundle;
    let gained = &of_bundle - &of_cargo;
    if lost.is_empty() && gained.is_empty() {
        return Ok(());
    }
    Err(format!("the bundle lost {lost:#?} and gained {gained:#?}"))
}

/// The functions whose names hold one of the crates, each as its words but for those of `binaries`.
fn functions(executable: &Path, binaries: &[&str], libraries: &[&str]) -> BTreeSet<String> {
    let bytes = fs::read(executable).unwrap();
    let file = object::File::parse(&*bytes).unwrap();
    let code = file
        .symbols()
        .filter(|symbol| symbol.kind() == SymbolKind::Text);
    let crates = [binaries, libraries].concat();
    // Most symbols are std's, and it is quicker to skip them than to demangle them.
    let mangled = code.filter_map(|symbol| symbol.name().ok());
    let mangled = mangled.filter(|name| crates.iter().any(|krate| name.contains(krate)));
    let names = mangled.filter_map(|name| rustc_demangle::try_demangle(name).ok());
    let normalised = names.map(|name| format!("{name:#}")).filter_map(|name| {
        let paths = name.split(|char: char| !char.is_alphanumeric() && !"_:".contains(char));
        let mut roots = paths.clone().flat_map(|path| path.split("::").next());
        let is_ours = roots.any(|root| crates.contains(&as_crate(root)));
        let words = paths.flat_map(|path| path.split("::")).map(as_crate);
        let mut words = words.filter(|word| !word.is_empty() && !binaries.contains(word));
        // The bundler's stand-in for a newer prelude has no counterpart.
        (is_ours && !name.contains("prelude_2021")).then(|| words.join(" "))
    });
    normalised.collect()
}

/// A module that had to give way to another name has `_lib` added.
fn as_crate(module: &str) -> &str {
    module.trim_end_matches("_lib")
}
