//! The command's flags, its report and its care for the output file.

use crate::common::{Outcome, Sandbox, assert_contains};
use itertools::Itertools;

const ITERTOOLS: &str = "itertools = '0.16'";
const BUNDLE: &str = "target/submit/app.rs";
const PRINTS_1: &str = "fn main() { println!(\"1\") }";
const JOINS: &str = "use itertools::Itertools; fn main() { println!(\"{}\", (1..2).join(\"\")) }";

/// The size of a bundle once it is pasted into a web form.
fn bytes(source: &str) -> usize {
    source.replace('\n', "\r\n").len()
}

#[test]
fn reports_the_path_the_size_and_the_samples() {
    let project = Sandbox::with_app(ITERTOOLS, JOINS);
    assert_contains(&project.bundle(&[]).stdout, "untested: no cases");
    let first = project.read(BUNDLE);

    project.expect_output("1");
    project.write("testdata/app/open.in", "");
    let report = project.bundle(&[]).stdout;
    assert_contains(&report, "app.rs\n");
    assert_contains(
        &report,
        &format!("{} of 65535 bytes, edition 2021", bytes(&first)),
    );
    assert_contains(&report, "1 of 1 samples passed; no answer file for open");
    assert_eq!(project.read(BUNDLE), first);
}

#[test]
fn a_failure_leaves_no_stale_bundle() {
    let faults = [
        (
            "app/src/main.rs",
            "fn main() { println!(\"2\") }",
            "gets WA on",
        ),
        (
            "app/src/main.rs",
            "fn main() { missing() }",
            "app does not compile",
        ),
        ("app/src/main.rs", "fn main() { ) }", "app does not compile"),
        (
            "app/src/main.rs",
            "let x = 5; fn main() { println!(\"1\") }",
            "app does not compile",
        ),
        (
            "app/src/main.rs",
            "fn f() -> u8 {} fn main() { println!(\"1\") }",
            "app does not compile",
        ),
        (
            "app/src/main.rs",
            "#[path = \"main.rs\"] mod again; fn main() {}",
            "app does not compile",
        ),
    ];
    for (file, text, cause) in faults {
        let project = Sandbox::workspace();
        project.add_crate("app", "app", "2021", "");
        project.write("app/src/main.rs", PRINTS_1);
        project.expect_output("1");
        assert!(project.bundle(&[]).succeeded());

        project.write(file, text);
        let outcome = project.bundle(&[]);
        assert!(!outcome.succeeded());
        assert_contains(&outcome.stderr, cause);
        assert!(!project.path(BUNDLE).exists(), "{text}");
    }
}

#[test]
fn never_replaces_a_file_that_is_not_a_bundle() {
    let project = Sandbox::with_app("", PRINTS_1);
    project.write("target/notes.txt", "mine");
    for (output, cause) in [
        ("target/notes.txt", "not a bundle"),
        ("app/src", "is a folder"),
        ("app/src/main.rs", "own source"),
    ] {
        let outcome = project.bundle(&["-o", output]);
        assert!(!outcome.succeeded());
        assert_contains(&outcome.stderr, cause);
    }
    assert_eq!(project.read("target/notes.txt"), "mine");
    assert_eq!(project.read("app/src/main.rs"), PRINTS_1);
}

#[test]
fn compacts_step_by_step_and_then_gives_up() {
    let project = Sandbox::with_app(ITERTOOLS, JOINS);
    let (readable, minified) = (
        bytes(&project.source(&[])),
        bytes(&project.source(&["--minify"])),
    );
    let with_limit = |limit: usize| project.bundle(&["--max-bytes", &limit.to_string()]);

    assert_eq!(with_limit(readable).stderr, "");
    let flat = with_limit(readable - 1);
    assert!(
        flat.succeeded()
            && flat
                .stderr
                .lines()
                .exactly_one()
                .is_ok_and(|note| note.contains("indentation"))
    );
    assert_contains(&with_limit(minified).stderr, "minifying");

    let too_large = with_limit(minified - 1);
    assert!(!too_large.succeeded() && !project.path(BUNDLE).exists());
    assert_contains(&too_large.stderr, "  app\n");
    assert_contains(&too_large.stderr, "  itertools\n");
}

#[test]
fn keeps_unused_code_rather_than_fail() {
    // The pruner takes the only capitalised argument for the new type's name.
    let project = Sandbox::with_app(
        "",
        "macro_rules! make { ($name:ident $other:ident) => { struct $name; } }
         make!(lower Upper);
         fn main() { let _ = lower; }",
    );
    project.bundle(&[]).assert(0, &["keeps unused code"]);
}

#[test]
fn a_failed_case_names_the_flag_that_skips_it() {
    let project = Sandbox::with_app("", PRINTS_1);
    project.expect_output("2");
    project.bundle(&[]).assert(1, &["gets WA", "--no-test"]);
    project
        .bundle(&["--no-test"])
        .assert(0, &["no cases were run"]);
    assert!(project.path(BUNDLE).exists());
}

#[test]
fn a_mistyped_name_deletes_nothing() {
    let project = Sandbox::with_app("", PRINTS_1);
    project.bundle(&["-o", "kept.rs"]).assert(0, &[]);
    let mistyped = ["bundle", "zz", "-o", "kept.rs"];
    project
        .xtask(&mistyped)
        .assert(1, &["the nearest are: app"]);
    project.write("app/Cargo.toml", "[package");
    project.xtask(&mistyped).assert(1, &["Cargo.toml"]);
    assert!(project.path("kept.rs").exists());
}

#[test]
fn features_are_named_and_can_be_chosen() {
    let project = Sandbox::with_app(
        "[features]\ndefault = ['local']\nlocal = []\nfast = []",
        "#[cfg(feature = \"local\")] fn main() { println!(\"tester\") }
         #[cfg(not(feature = \"local\"))] fn main() { println!(\"solution\") }",
    );
    project
        .bundle(&["-o", "-"])
        .assert(0, &["features of app are: local", "tester"]);
    let flags = ["-o", "-", "--no-default-features", "--features", "fast"];
    project
        .bundle(&flags)
        .assert(0, &["features of app are: fast\n", "solution"]);
}

#[test]
fn a_problem_is_found_by_name_prefix_or_place() {
    let project = Sandbox::workspace();
    for (package, binary) in [
        ("one", "a"),
        ("two", "a"),
        ("two", "long-name"),
        ("two", "long-too"),
    ] {
        project.add_crate(package, package, "2021", "");
        let main = format!("fn main() {{ println!(\"{package} {binary}\") }}");
        project.write(format!("{package}/src/bin/{binary}.rs"), main);
    }
    let bundle = |folder: &str, words: &[&str]| {
        let mut command = project.xtask_command(&[&["bundle", "-o", "-"], words].concat());
        Outcome::of(command.current_dir(project.path(folder)))
    };
    bundle("", &["a", "--manifest-path", "two/Cargo.toml"]).assert(0, &["two a"]);
    bundle("two/src", &["a"]).assert(0, &["two a"]);
    bundle("", &["two/src/bin/a.rs"]).assert(0, &["two a"]);
    bundle("one/src", &[]).assert(0, &["one a"]);
    bundle("one", &["."]).assert(0, &["one a"]);
    bundle("", &["long-n"]).assert(0, &["two long-name"]);
    project.add_crate("three", "three", "2021", "");
    project.write("three/src/bin/long-three.rs", PRINTS_1);
    bundle("three", &["L"]).assert(0, &["bundle long-three"]);
    bundle("", &["a"]).assert(1, &["`a` fits 2 problems", "a.rs, two"]);
    bundle("", &["long"]).assert(1, &["one of: long-name, long-three, long-too"]);
    bundle("", &["lomg-too"]).assert(1, &["the nearest are: long-too,"]);
    bundle("", &[]).assert(1, &["name a problem"]);
}

#[test]
fn a_failure_leaves_a_file_that_the_user_named() {
    let project = Sandbox::with_app("", PRINTS_1);
    project.bundle(&["-o", "kept.rs"]).assert(0, &[]);
    let edited = project.read("kept.rs") + "// An edit.\n";
    project.write("kept.rs", &edited);
    project.expect_output("2");
    project.bundle(&["-o", "kept.rs"]).assert(1, &["WA"]);
    assert_eq!(project.read("kept.rs"), edited);
}

#[test]
fn several_at_once_all_succeed() {
    let project = Sandbox::with_app("", PRINTS_1);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| project.bundle(&[]).assert(0, &[]).code);
        }
    });
    assert_contains(&project.read(BUNDLE), "fn main");
}
