//! Crates made from text, so that a unit test can run one stage without cargo.

use crate::crates::{Contents, Crate};
use crate::syntax::parse_file;
use cargo_metadata::{Edition, Package};
use itertools::Itertools;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A local package. It has the features `on` and `off`, for the tests of `cfg`s.
fn package(name: &str) -> &'static Package {
    let package = json!({
        "name": name, "version": "1.0.0", "id": name, "manifest_path": "Cargo.toml",
        "dependencies": [], "features": { "on": [], "off": [] },
        "targets": [{ "name": name, "kind": ["lib"], "src_path": "lib.rs" }],
    });
    Box::leak(serde_json::from_value(package).unwrap())
}

/// The library `lib`, and a binary that depends on it. Both texts lose the indentation that a
/// literal has inside a test.
pub fn program(edition: Edition, library: &str, binary: &str) -> [Crate<'static>; 2] {
    let mut crates = [("lib", library), ("app", binary)].map(|(name, code)| Crate {
        package: package(name),
        chain: Vec::new(),
        module: name.to_owned(),
        edition,
        contents: Contents::Source,
        dependencies: BTreeMap::new(),
        known_packages: BTreeSet::from([&package("lib").id, &package(name).id]),
        left_to_judge: BTreeMap::new(),
        exported_macros: BTreeMap::new(),
        admits_dead_code: false,
        copyrights: Vec::new(),
        code: parse_file(&code.replace("\n            ", "\n"), Path::new(name)).unwrap(),
    });
    crates[1].module.clear();
    crates[1].dependencies.insert("lib", 0);
    crates
}

pub fn text(crates: &[Crate]) -> String {
    crates.iter().map(|it| it.code.to_string()).join("\n---\n")
}
