//! The licence notices of bundled libraries.

use crate::common::{Sandbox, assert_contains};

const COPYRIGHT: &str = "// Copyright 2020 The lib project";
const MIT: &str = "// Permission is hereby granted";
const APACHE: &str = "// END OF TERMS AND CONDITIONS";

#[test]
fn a_copyright_in_a_comment_and_the_shortest_terms_are_passed_on() {
    let source = bundle_under("Apache-2.0 OR MIT", &[]);
    for part in [COPYRIGHT, MIT, "lib 1.0.0, cut and changed"] {
        assert_contains(&source, part);
    }
    assert!(!source.contains(APACHE));
}

#[test]
fn apache_gets_its_whole_text_and_the_notice_file() {
    let source = bundle_under("Apache-2.0", &[("NOTICE", "Made with care")]);
    for part in [COPYRIGHT, APACHE, "// Made with care"] {
        assert_contains(&source, part);
    }
}

#[test]
fn another_licence_gets_the_text_that_it_ships() {
    let source = bundle_under("Zlib AND MIT", &[("LICENSE", "Do not misrepresent it.")]);
    assert_contains(&source, "// Do not misrepresent it.");
    assert_contains(&source, MIT);
}

#[test]
fn cc0_needs_none() {
    let source = bundle_under("CC0-1.0", &[("LICENSE", "A long waiver")]);
    assert!(
        !source.contains("waiver") && !source.contains(COPYRIGHT),
        "{source}"
    );
}

/// The bundle of a program on someone else's crate, whose copyright is only in a comment.
fn bundle_under(licence: &str, files: &[(&str, &str)]) -> String {
    let project = Sandbox::with_app("lib = '1'", "fn main() { lib::f() }");
    let write = |file, text: &str| project.write(format!("target/vendor/lib/{file}"), text);
    write(
        "Cargo.toml",
        &format!("[package]\nname = 'lib'\nversion = '1.0.0'\nlicense = '{licence}'"),
    );
    write(
        "src/lib.rs",
        &format!("{COPYRIGHT}\npub fn unused() {{}}\npub fn f() {{}}"),
    );
    write(".cargo-checksum.json", "{\"files\": {}}");
    files.iter().for_each(|(name, text)| write(name, text));
    project.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['app']\nexclude = ['target']",
    );
    project.write(
        ".cargo/config.toml",
        "[source.crates-io]\nreplace-with = 'here'\n[source.here]\ndirectory = 'target/vendor'",
    );
    project.source(&[])
}
