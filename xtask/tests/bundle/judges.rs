//! How the flags, the manifest and the judges' table reach the bundler.

use crate::common::{Outcome, Sandbox, assert_contains};

const PRINTS_1: &str = "fn main() { println!(\"1\") }";

#[test]
fn a_flag_wins_over_the_manifest_and_that_over_the_defaults() {
    let project = Sandbox::with_app("[package.metadata.judge]\njudge = 'atcoder'", PRINTS_1);
    let bundle = |flags: &str| project.bundle(&Vec::from_iter(flags.split_whitespace()));
    bundle("").assert(0, &["of 524288 bytes, edition 2024", "rustc 1.89"]);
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
fn a_judges_cfg_joins_the_flags_of_cargos_config() {
    let main = "fn main() { println!(\"{}\", cfg!(ONLINE_JUDGE) && cfg!(mine)) }";
    let project = Sandbox::with_app("[package.metadata.judge]\njudge = 'codeforces'", main);
    project.expect_output("true");
    for table in ["build", "target.'cfg(all())'"] {
        project.write(
            "app/.cargo/config.toml",
            format!("[{table}]\nrustflags = ['--cfg=mine']"),
        );
        let mut judge = project.xtask_command(&["judge", "app"]);
        Outcome::of(judge.current_dir(project.path("app"))).assert(0, &["AC"]);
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
    Sandbox::with_app("", PRINTS_1)
        .bundle(&["--judge-crates"])
        .assert(1, &["needs a judge"]);
}

#[test]
fn a_refusal_names_the_chain_and_the_judges_that_have_the_crate() {
    let project = Sandbox::with_app("lib = { path = '../lib' }", "fn main() { lib::f(); }");
    project.add_crate("lib", "lib", "2021", "libc = '0.2'");
    project.write("lib/src/lib.rs", "pub fn f() -> i32 { libc::EPERM }");
    let phrases = [
        "cannot bundle libc",
        "lib -> libc",
        "`cargo add libc@0.2`, and `--judge dmoj`",
    ];
    project.bundle(&[]).assert(1, &phrases);
}
