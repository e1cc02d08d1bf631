//! The licence notices of bundled libraries.

use crate::project::{Project, assert_has, clean_bundle};

const COPYRIGHT: &str = "// Copyright 2020 The lib project";
const MIT: &str = "// Permission is hereby granted";
const APACHE: &str = "// END OF TERMS AND CONDITIONS";

#[test]
fn a_copyright_in_a_comment_and_the_shortest_terms_are_passed_on() {
    let source = bundle_under("Apache-2.0 OR MIT", &[]);
    assert_has(
        &source,
        [COPYRIGHT, MIT, "// lib 1.0.0\n// Cut and changed"],
    );
    assert!(!source.contains(APACHE));
}

#[test]
fn apache_gets_its_whole_text_and_the_notice_file() {
    let source = bundle_under("Apache-2.0", &[("NOTICE", "Made with care")]);
    assert_has(&source, [COPYRIGHT, APACHE, "// Made with care"]);
}

#[test]
fn another_licence_gets_the_text_that_it_ships() {
    let source = bundle_under("Zlib AND MIT", &[("LICENSE", "Do not misrepresent it.")]);
    assert_has(&source, ["// Do not misrepresent it.", MIT]);
}

#[test]
fn cc0_needs_none() {
    let source = bundle_under("CC0-1.0", &[("LICENSE", "A long waiver")]);
    assert!(
        !source.contains("waiver") && !source.contains(COPYRIGHT),
        "{source}"
    );
}

#[test]
fn a_library_opens_with_what_it_is_and_where_it_was_published() {
    let project = Project::new("lib = { path = '../lib' }", "fn main() { lib::f() }");
    let manifest = "[package]\nname = 'lib'\nversion = '1.0.0'\nedition = '2021'\n\
        description = \"Two\\nlines\"\nrepository = 'https://example.org/lib'";
    project.write("lib/Cargo.toml", manifest);
    project.write("lib/src/lib.rs", "pub fn f() {}");
    let source = clean_bundle(&project.request()).source;
    assert_has(
        &source,
        ["\n// lib 1.0.0: Two lines <https://example.org/lib>\n#["],
    );
}

/// The bundle of a program on someone else's crate, whose copyright is only in a comment.
fn bundle_under(licence: &str, files: &[(&str, &str)]) -> String {
    let project = Project::new("lib = '1'", "fn main() { lib::f() }");
    let write = |file, text: &str| project.write(&format!("vendor/lib/{file}"), text);
    write(
        "Cargo.toml",
        &format!("[package]\nname = 'lib'\nversion = '1.0.0'\nlicense = '{licence}'"),
    );
    write(
        "src/lib.rs",
        &format!("{COPYRIGHT}\npub fn unused() {{}}\npub fn f() {{}}"),
    );
    files.iter().for_each(|(name, text)| write(name, text));
    project.publish("lib");
    clean_bundle(&project.request()).source
}
