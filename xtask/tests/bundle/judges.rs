//! What a judge changes: the limits, the `cfg`s, the compiler's age and its own crates.

use crate::common::{Sandbox, assert_contains};

const PRINTS_1: &str = "fn main() { println!(\"1\") }";

#[test]
fn a_flag_wins_over_the_manifest_and_that_over_the_defaults() {
    let project = Sandbox::with_app("[package.metadata.judge]\njudge = 'atcoder'", PRINTS_1);
    let bundle = |flags: &str| project.bundle(&Vec::from_iter(flags.split_whitespace()));
    bundle("").assert(
        0,
        &[
            "of 524288 bytes, edition 2024",
            "newer than the judge's 1.89",
        ],
    );
    bundle("--judge domjudge").assert(0, &["of 262144 bytes, edition 2015"]);
    bundle("--edition 2018 --max-bytes 999").assert(0, &["of 999 bytes, edition 2018"]);
    bundle("--rustc no-such-rustc").assert(1, &["cannot run no-such-rustc"]);

    let project = Sandbox::with_app("[package.metadata.judge]\njudge = 'acoder'", PRINTS_1);
    project
        .bundle(&[])
        .assert(1, &["`acoder`; there are: atcoder, "]);
}

#[test]
fn codeforces_is_checked_with_its_cfg() {
    let project = Sandbox::with_app("", "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE)) }");
    project.expect_output("true");
    project
        .bundle(&["--judge", "codeforces"])
        .assert(0, &["1 of 1"]);
    project
        .bundle(&["--judge", "kattis"])
        .assert(1, &["gets WA"]);
}

#[test]
#[cfg(unix)]
fn code_for_unix_alone_gets_a_warning_for_codeforces() {
    let project = Sandbox::with_app("", "fn main() { let _: std::os::unix::io::RawFd = 0; }");
    project
        .bundle(&["--judge", "codeforces"])
        .assert(0, &["the judge builds for Windows"]);
}

#[test]
fn a_function_newer_than_the_judge_is_named() {
    let project = Sandbox::with_app("", "fn main() { println!(\"{}\", 1u64.isqrt()) }");
    let stderr = |judge| project.bundle(&["--judge", judge]).stderr;
    match project.command("clippy-driver").arg("--version").output() {
        Ok(clippy) if clippy.status.success() => {
            assert_contains(
                &stderr("cses"),
                "`isqrt()` needs Rust 1.84.0, and the judge has 1.75",
            );
            assert_eq!(stderr("kattis"), "");
        }
        _ => assert_contains(&stderr("cses"), "with clippy installed"),
    }
}

#[test]
fn the_judges_crates_stay_outside_when_asked() {
    let main = "mod m { pub use two::Left; }\nfn main() { println!(\"{}\", m::Left::<u8, u8>(1)) }";
    let project = Sandbox::with_app(
        "two = { package = 'either', version = '1' }\n\
         [package.metadata.judge]\njudge = 'atcoder'\njudge-crates = true",
        main,
    );
    project.expect_output("1");
    assert_eq!(project.source(&[]).lines().count(), 3);
    assert_contains(&project.source(&["--judge-crates=false"]), "enum Either");
    assert_contains(&project.source(&["--judge", "kattis"]), "enum Either");
}

#[test]
fn another_version_or_feature_than_the_judges_is_inlined() {
    let flags = ["--judge", "atcoder", "--judge-crates"];
    let main = "fn main() { println!(\"{}\", itertools::join([1], \"\")) }";
    let project = Sandbox::with_app("itertools = '0.16'", main);
    assert_contains(&project.source(&flags), "fn join");

    let main = "fn main() { println!(\"{}\", either::Left::<u8, u8>(1)) }";
    let project = Sandbox::with_app("either = { version = '1', features = ['use_std'] }", main);
    assert_contains(&project.source(&flags), "enum Either");
    project
        .bundle(&["--judge-crates"])
        .assert(1, &["needs a judge"]);
}

#[test]
#[cfg(unix)]
fn what_cannot_be_inlined_is_left_to_a_judge_that_has_it() {
    let project = Sandbox::with_app(
        "libc = '0.2'",
        "fn main() { println!(\"{}\", libc::EPERM) }",
    );
    project.expect_output("1");
    let outcome = project.bundle(&["--judge", "dmoj"]);
    outcome.assert(
        0,
        &[
            "so using the judge's own crates",
            "left to the judge: libc",
            "1 of 1",
        ],
    );
}

#[test]
fn a_refusal_names_the_chain_and_the_way_out_before_anything_is_built() {
    let project = Sandbox::with_app("lib = { path = '../lib' }", "fn main() { lib::f(); }");
    project.add_crate("lib", "lib", "2021", "libc = '0.2'");
    project.write("lib/src/lib.rs", "pub fn f() -> i32 { libc::EPERM }");
    let phrases = [
        "cannot bundle libc",
        "lib -> libc",
        "`cargo add libc@0.2`, and `--judge dmoj`",
    ];
    project.bundle(&[]).assert(1, &phrases);
    assert!(!project.target().join("debug").exists());
}
