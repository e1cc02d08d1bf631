//! What the test executables share.

#![allow(dead_code, unused_imports, reason = "no executable uses all of it")]

mod outcome;
mod sandbox;

pub use outcome::Outcome;
pub use sandbox::Sandbox;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A path in the repository that is under test.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// Writes a file, and makes the folders that lead to it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// What `command` prints on both streams, given that it exits with `status`.
#[track_caller]
pub fn printed(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{text}");
    text
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
