//! What a judge changes: its limit, its `cfg`s, its compiler's age and its own crates.

use crate::project::{Project, assert_has, assert_refused, bundle, clean_bundle, output_of};
use bundler::{JudgeCrate, LeaveToJudge, Request};
use std::env;
use std::process::Command;

const NEW_LAYOUT: &str = "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT";

fn give_judge(request: &mut Request, name: &str, version: &str) {
    let copy = JudgeCrate {
        version: version.parse().unwrap(),
        features: Vec::new(),
    };
    request.judge.crates.insert(name.to_owned(), copy);
}

#[test]
fn the_limit_counts_two_bytes_for_a_line_end() {
    let project = Project::new("", "fn main() {\n}");
    let mut request = project.request();
    let fitting = clean_bundle(&request);
    assert_eq!(fitting.bytes, fitting.source.replace('\n', "\r\n").len());
    request.judge.max_bytes = fitting.bytes;
    clean_bundle(&request);
    request.judge.max_bytes -= 1;
    assert_refused(&request, ["over the limit"]);
}

#[test]
fn a_file_with_crlf_and_a_byte_order_mark_gives_the_same_bundle() {
    let main = "// A comment.\nfn main() {\n    print!(\"a\nb\");\n}\n";
    let source = |main: &str| clean_bundle(&Project::new("", main).request()).source;
    assert_eq!(
        source(&format!("\u{feff}{}", main.replace('\n', "\r\n"))),
        source(main)
    );
}

#[test]
fn warnings_and_a_forgotten_dbg_name_their_lines_in_the_source() {
    let project = Project::new(
        "",
        "#[cfg(test)]\nmod tests {}\nfn main() {\nlet n = 1;\ndbg!(2);\n}",
    );
    let bundle = bundle(&project.request()).unwrap();
    assert_has(
        &bundle.warnings,
        ["warning: unused variable: `n`", "main.rs:4"],
    );
    assert_has(&bundle.notes.concat(), ["`dbg!`", "main.rs:5"]);
}

#[test]
fn a_crate_from_a_registry_sees_the_judges_cfgs() {
    let project = Project::new("lib = '0.1'", "fn main() { print!(\"{:?}\", lib::SEEN) }");
    project.add_crate("vendor/lib", "lib", "2021", "");
    project.write(
        "vendor/lib/src/lib.rs",
        "pub const SEEN: [bool; 2] = [cfg!(ONLINE_JUDGE), cfg!(other)];",
    );
    project.publish("lib");
    let mut request = project.request();
    request.judge.cfgs.push("ONLINE_JUDGE".to_owned());
    assert_eq!(
        output_of(clean_bundle(&request).executable.path()),
        "[true, false]"
    );
}

#[test]
fn a_call_that_is_too_new_for_the_judge_is_refused() {
    let in_macro = "#[macro_export] macro_rules! root { ($n:expr) => {\nu64::isqrt($n) } }";
    for (call, library, place) in [
        ("1u64.isqrt()", "", "main.rs:2"),
        (
            "lib::root(1)",
            "pub fn root(n: u64) -> u64 {\n\nn.isqrt() }",
            "lib.rs:3",
        ),
        ("lib::root!(1)", in_macro, "lib.rs:2"),
    ] {
        let project = Project::new(
            "lib = { path = '../lib' }",
            &format!("fn main() {{\nprint!(\"{{}}\", {call}) }}"),
        );
        project.add_crate("lib", "lib", "2021", "");
        project.write("lib/src/lib.rs", library);
        let mut request = project.request();
        request.judge.rustc_minor = Some(84);
        clean_bundle(&request);
        request.judge.rustc_minor = Some(83);
        assert_refused(
            &request,
            ["isqrt", "needs Rust 1.84.0, and the judge has 1.83", place],
        );
    }
}

#[test]
#[ignore = "needs Debian 12's rustc, which is 1.63"]
fn with_tools_the_judges_compiler_decides_what_a_call_means() {
    let library = "pub trait Root { fn isqrt(self) -> u64; } impl Root for u64 { fn isqrt(self) -> u64 { 7 } }";
    let project = Project::new(
        "lib = { path = '../lib' }",
        "use lib::Root; fn main() { print!(\"{}\", 1u64.isqrt()) }",
    );
    project.add_crate("lib", "lib", "2024", "");
    project.write("lib/src/lib.rs", library);
    let mut request = project.request();
    request.rustc = Some("/usr/bin/rustc".into());
    let bundle = clean_bundle(&request);
    assert_eq!(
        (
            output_of(bundle.executable.path()).as_str(),
            bundle.rustc_version.minor
        ),
        ("7", 63)
    );

    let has_dead_call = "struct S; impl S { fn len(&self) -> u32 { 1u32.ilog2() } }\nfn main() { let _ = (S, \"\".len()); }";
    project.write("app/src/main.rs", has_dead_call);
    clean_bundle(&request);
    project.write(
        "app/src/main.rs",
        "fn main() {\nlet Some(_) = Some(1) else { return }; }",
    );
    assert_refused(&request, ["`let...else`", "main.rs:2"]);
}

#[test]
fn a_crate_stays_outside_only_if_the_judge_has_its_version_and_features() {
    let main = "mod m { pub use two::Left; }\nfn main() { print!(\"{}\", m::Left::<u8, u8>(1)) }";
    for (features, version, leave_to_judge, is_inlined) in [
        ("", "1", LeaveToJudge::Always, false),
        ("", "1", LeaveToJudge::IfNeeded, true),
        ("", "2", LeaveToJudge::Always, true),
        ("'use_std'", "1", LeaveToJudge::Always, true),
    ] {
        let project = Project::new(
            &format!("two = {{ package = 'either', version = '1', features = [{features}] }}"),
            main,
        );
        let mut request = project.request();
        give_judge(&mut request, "either", version);
        request.leave_to_judge = leave_to_judge;
        let bundle = bundle(&request).unwrap();
        assert_eq!(bundle.source.contains("enum Either"), is_inlined);
        assert_eq!(output_of(bundle.executable.path()), "1");
    }
}

/// As proconio does, the crate has a proc macro and a dependency of its own.
#[test]
fn what_cannot_be_inlined_is_left_to_a_judge_that_has_it() {
    let project = Project::new(
        "reader = '0.1'",
        "\n#[reader::fastout] fn main() { print!(\"{}\", reader::one()) }",
    );
    let attribute = "use proc_macro::TokenStream as T; #[proc_macro_attribute] pub fn fastout(_: T, item: T) -> T { item }";
    for (name, dependencies, code) in [
        (
            "reader",
            "base = '0.1'\nderives = '0.1'",
            "pub use {base::one, derives::fastout};",
        ),
        ("base", "", "pub fn one() -> u8 { 1 }"),
        ("derives", "[lib]\nproc-macro = true", attribute),
    ] {
        project.add_crate(&format!("vendor/{name}"), name, "2021", dependencies);
        project.write(&format!("vendor/{name}/src/lib.rs"), code);
        project.publish(name);
    }
    let mut request = project.request();
    assert_refused(&request, ["`fastout`", "main.rs:2", "reader -> derives"]);
    assert!(
        !request.cache.join("cargo").exists(),
        "the refusal waited for a build"
    );

    give_judge(&mut request, "reader", "=0.1.0");
    let bundle = bundle(&request).unwrap();
    assert_eq!(output_of(bundle.executable.path()), "1");
    assert_has(
        &bundle.notes.concat(),
        [
            "left to the judge: reader",
            "so using the judge's own crates",
        ],
    );
}

#[test]
fn the_judges_crates_are_found_in_any_layout_of_cargos() {
    let elsewhere = tempfile::tempdir().unwrap();
    let mut test = Command::new(env::current_exe().unwrap());
    test.arg("what_cannot_be_inlined_is_left_to_a_judge_that_has_it");
    test.env("RUSTC_BOOTSTRAP", "1").env(NEW_LAYOUT, "true");
    let output = test
        .env("CARGO_BUILD_BUILD_DIR", elsewhere.path())
        .output()
        .unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), ["ok. 1 passed"]);
}

#[test]
fn a_name_that_the_judges_crates_make_ambiguous_is_refused() {
    let main = |path| {
        format!(
            "mod counter {{ pub fn id() {{}} }}\nmod a {{ use super::*; use {path}::id; pub fn f() {{ id(); counter::id() }} }}\nfn main() {{ a::f() }}"
        )
    };
    let project = Project::new("", &main("counter"));
    let mut request = project.request();
    give_judge(&mut request, "counter", "=0.7.0");
    clean_bundle(&request);
    request.judge.all_crates_in_scope = true;
    assert_refused(&request, ["`counter` is ambiguous", "main.rs:2"]);
    project.write(
        "app/src/main.rs",
        &(main("self::counter") + "#[allow(unused)] use counter::id; const _: fn() = id;"),
    );
    clean_bundle(&request);
}
