//! What the tests of all commands share.

#![cfg_attr(not(unix), allow(unused, reason = "most tests need a Unix shell"))]

mod outcome;
mod sandbox;
#[cfg(unix)]
mod watch;

pub use outcome::Outcome;
pub use sandbox::Sandbox;
#[cfg(unix)]
pub use watch::Watch;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use toml_edit::{Array, DocumentMut, value};

pub const DEADLINE: Duration = Duration::from_secs(600);

/// A path in the repository that is under test.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The repository's `Cargo.toml` with other members. Sandboxes that start from it have the same
/// profiles and the same testkit, so that cargo builds their dependencies once for all of them.
pub fn repository_manifest(members: &[&str]) -> DocumentMut {
    let text = fs::read_to_string(repository("Cargo.toml")).unwrap();
    let mut manifest: DocumentMut = text.parse().unwrap();
    let workspace = manifest["workspace"].as_table_mut().unwrap();
    workspace.remove("metadata");
    workspace["members"] = value(Array::from_iter(members.iter().copied()));
    workspace["dependencies"]["testkit"]["path"] =
        value(repository("xtask/testkit").to_str().unwrap());
    manifest
}

/// Writes a file, and makes the folders that lead to it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// Waits for `condition`. The deadline only keeps a failing test from hanging.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < DEADLINE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
