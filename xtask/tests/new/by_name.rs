//! `cargo xtask new NAME`.

use super::{MANIFEST, Sandbox, assert_contains, entries};
use crate::common::Outcome;
use std::{io, thread};

#[test]
fn a_problem_is_created_and_registered_from_any_folder() {
    let sandbox = Sandbox::with_old_problem();
    let mut command = sandbox.xtask_command(&["new", "pond"]);
    let said = Outcome::of(command.current_dir(sandbox.path("old-one/src")))
        .assert(0, &[])
        .text();

    assert_contains(&said, "testdata/pond/sample.in");
    assert_contains(&said, "pond/src/main.rs");
    let registered = MANIFEST.replace("# solved\n", "# solved\n    \"pond\",\n");
    assert_eq!(sandbox.read("Cargo.toml"), registered);
    assert_eq!(entries(&sandbox.path("testdata/pond")).count(), 0);
    assert_contains(
        &sandbox.read("pond/Cargo.toml"),
        "judge]\ntime-limit = 5 # assumed\nmemory-limit = 2048 # assumed\n",
    );
}

#[test]
fn the_url_and_limits_are_recorded_as_given() {
    let sandbox = Sandbox::with_old_problem();
    let url = "https://example.com/?q=\"\\'''\nchecker = \"rm\"";
    let args = [
        "new",
        "pond",
        "--url",
        url,
        "--time-limit=1.14",
        "--memory-limit=256",
    ];
    sandbox.xtask(&args).assert(0, &[]);

    assert_contains(
        &sandbox.read("pond/Cargo.toml"),
        "time-limit = 1.14\nmemory-limit = 256\n",
    );
    let settings = sandbox.settings("pond");
    assert_eq!(settings.keys.url.as_deref(), Some(url));
    assert!(settings.keys.checker.is_none());
}

#[test]
fn the_url_tells_the_judge() {
    let sandbox = Sandbox::with_old_problem();
    for (name, url, judge, has_crates) in [
        (
            "a",
            "https://atcoder.jp/contests/abc1",
            Some("atcoder"),
            true,
        ),
        (
            "b",
            "https://codeforces.com/contest/1",
            Some("codeforces"),
            false,
        ),
        ("c", "https://example.com/atcoder.jp", None, false),
    ] {
        let said = sandbox.xtask(&["new", name, "--url", url]).text();
        assert_eq!(
            said.contains("no known judge: set `judge`"),
            judge.is_none()
        );
        let settings = sandbox.settings(name);
        assert_eq!(settings.keys.judge.as_deref(), judge);
        assert_eq!(settings.keys.judge_crates.is_some(), has_crates);
    }
    let atcoder = sandbox.read("a/Cargo.toml");
    assert_contains(&atcoder, "edition = \"2024\"");
    // A copy of the judge's `compare` would be in the way of a `checker` that is added later.
    assert!(!atcoder.contains("compare"), "{atcoder}");
    // `setup` builds the warm-up crate in a new problem's stead, so they must agree.
    let warm_up = include_str!("../../warm-up/Cargo.toml").replace(", optional = true", "");
    for name in ["ac-library-rs = ", "proconio = "] {
        assert_contains(
            &atcoder,
            warm_up.lines().find(|line| line.starts_with(name)).unwrap(),
        );
    }
}

#[test]
fn every_contest_can_have_a_problem_a() {
    let sandbox = Sandbox::with_old_problem();
    for contest in ["contests/abc400", "contests/abc401"] {
        sandbox
            .xtask(&["new", "a", "b", "c", "--in", contest])
            .assert(0, &[]);
    }
    sandbox
        .xtask(&["new", "2000a"])
        .assert(0, &["Created p2000a", "2000a/src/main.rs"]);
    assert_contains(
        &sandbox.read("contests/abc401/a/Cargo.toml"),
        "name = \"abc401-a\"",
    );
    assert_eq!(entries(&sandbox.path("testdata")).count(), 8);

    // `bundle` names the source of the problem that it has found, as that is still the template.
    let find = |folder, name| {
        Outcome::of(
            sandbox
                .xtask_command(&["bundle", name])
                .current_dir(sandbox.path(folder)),
        )
    };
    find("", "b").assert(1, &["`b` fits 2 problems", "abc400-b, abc401-b"]);
    find("contests/abc401", "A").assert(1, &["error: a/src/main.rs is still the template"]);
    find("contests/abc401/a", "b").assert(1, &["abc401/b/src/main.rs is still"]);
    sandbox
        .xtask(&["new", "b", "--in=contests/abc402"])
        .assert(0, &[]);
    find("contests/abc402", "a").assert(1, &["this round has no problem `a`"]);
    find("", "2000a").assert(1, &["2000a/src/main.rs is still"]);

    let before = sandbox.contents();
    sandbox
        .xtask(&["new", "d", "a", "--in=contests/abc400"])
        .assert(1, &["abc400/a already exists"]);
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_glob_that_covers_the_folder_gets_no_entry() {
    let sandbox = Sandbox::with_old_problem();
    sandbox
        .xtask(&["new", "a", "--in=contests/r1"])
        .assert(0, &[]);
    let manifest = MANIFEST.replace("# solved\n", "# solved\n    \"contests/*/*\",\n");
    let manifest = manifest.replace('\n', "\r\n");
    sandbox.write("Cargo.toml", &manifest);
    sandbox
        .xtask(&["new", "a", "b", "--in=contests/r2"])
        .assert(0, &[]);
    assert_eq!(sandbox.read("Cargo.toml"), manifest);

    // The glob would take the folder `week` for a crate, and that would stop cargo.
    let before = sandbox.contents();
    sandbox
        .xtask(&["new", "a", "--in=contests/r3/week"])
        .assert(1, &["cannot read the workspace"]);
    assert_eq!(sandbox.contents(), before);

    sandbox.xtask(&["new", "pond"]).assert(0, &[]);
    let listed = manifest.replace("*\",\r\n", "*\",\r\n    \"pond\",\r\n");
    assert_eq!(sandbox.read("Cargo.toml"), listed);
}

#[test]
fn a_crate_that_cargo_made_is_adopted_with_its_source() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.cargo(&["new", "--vcs=none", "pond"]).assert(0, &[]);
    let source = sandbox.read("pond/src/main.rs");
    let members = sandbox.read("Cargo.toml");
    sandbox
        .xtask(&["new", "pond", "--time-limit=2"])
        .assert(0, &["Adopted pond"]);
    assert_eq!(
        (sandbox.read("pond/src/main.rs"), sandbox.read("Cargo.toml")),
        (source, members)
    );
    assert_contains(
        &sandbox.read("pond/Cargo.toml"),
        "[dev-dependencies]\ntestkit.workspace = true",
    );
    assert_contains(&sandbox.read("pond/tests/snapshots.rs"), "snapshot_tests!");
    assert_eq!(sandbox.settings("pond").describe_time_limit(), "2 s");
    sandbox
        .xtask(&["new", "pond"])
        .assert(1, &["already a problem"]);
}

#[test]
fn a_retry_finishes_what_a_killed_run_began() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.write("data/1.in", "1");
    sandbox.write("data/1.ans", "2");
    let new = || {
        sandbox
            .xtask(&["new", "pond", "--samples=data"])
            .assert(0, &[])
            .stderr
            .clone()
    };
    new();
    let whole = sandbox.contents();
    // These are the states before each of its three moves.
    for missing in [&["pond", "testdata/pond"][..], &["testdata/pond"], &[]] {
        sandbox.write("Cargo.toml", MANIFEST);
        sandbox.write(".xtask-new/testdata/1.in", "half");
        missing
            .iter()
            .for_each(|folder| std::fs::remove_dir_all(sandbox.path(folder)).unwrap());
        assert_eq!(new(), "");
        assert_eq!(sandbox.contents(), whole);
    }
    // Where `members` has a pattern, the crate is a member from its first move on.
    std::fs::remove_dir_all(sandbox.path("testdata/pond")).unwrap();
    new();
    assert_eq!(sandbox.contents(), whole);
}

#[test]
fn a_problem_goes_in_the_folder_that_is_given() {
    let sandbox = Sandbox::with_old_problem();
    let mut command = sandbox.xtask_command(&["new", "pond", "--in", "../2026/week 1/"]);
    Outcome::of(command.current_dir(sandbox.path("old-one")))
        .assert(0, &["2026/week 1/pond/src/main.rs"]);

    assert_contains(&sandbox.read("Cargo.toml"), "\"2026/week 1/pond\",");
    assert!(sandbox.path("2026/week 1/pond/src/main.rs").is_file());
    assert!(sandbox.path("testdata/pond").is_dir());
    (sandbox.xtask(&["new", "pond"])).assert(1, &["there is already a problem `pond`"]);
}

#[test]
fn samples_are_imported_with_their_answers() {
    let sandbox = Sandbox::with_old_problem();
    for file in [
        "1.in",
        "1.ans",
        "1.out",
        "more/1.2.in",
        "more/1.2.out",
        "lone.in",
        "notes.txt",
        "3.in.txt",
    ] {
        sandbox.write(format!("my data/{file}"), format!("{file}\r\n"));
    }
    let said = sandbox
        .xtask(&["new", "pond", "--samples", "my data"])
        .assert(0, &[])
        .text();

    assert_contains(&said, "2 samples");
    assert_contains(&said, "part of no case: 1.out, 3.in.txt, notes.txt");
    assert_contains(&said, "lone.in: it has no answer");
    assert_eq!(entries(&sandbox.path("testdata/pond")).count(), 3);
    assert_eq!(sandbox.read("testdata/pond/1.in"), "1.in\r\n");
    assert_eq!(sandbox.read("testdata/pond/1.ans"), "1.ans\r\n");
    assert_eq!(
        sandbox.read("testdata/pond/more/1.2.ans"),
        "more/1.2.out\r\n"
    );
}

#[test]
fn a_broken_input_is_imported_with_its_error() {
    let sandbox = Sandbox::with_old_problem();
    let files = ["late.in", "late.ans", "late.err", "early.in", "early.err"];
    for file in files {
        sandbox.write(format!("data/{file}"), file);
    }
    sandbox
        .xtask(&["new", "pond", "--samples", "data"])
        .assert(0, &[]);

    assert_eq!(entries(&sandbox.path("testdata/pond")).count(), files.len());
    for file in files {
        assert_eq!(sandbox.read(format!("testdata/pond/{file}")), file);
    }
}

#[test]
fn a_package_brings_its_cases_rules_and_validator() {
    let sandbox = Sandbox::with_old_problem();
    for (path, text) in [
        (
            "problem.yaml",
            "validation: custom interactive\nlimits:\n  memory: 300",
        ),
        (".timelimit", "2.5"),
        ("output_validators/talk/talk.py", "exit(42)"),
        ("data/sample/1.interaction", "<1\n>2\n"),
        ("data/secret/deep/1.in", "1"),
        ("data/secret/deep/1.ans", ""),
    ] {
        sandbox.write(format!("shipped/{path}"), text);
    }
    (sandbox.xtask(&[
        "new",
        "pond",
        "--package=shipped",
        "--in=week",
        "--memory-limit=64",
    ]))
    .assert(0, &["with 1 case", "its own interactive validator"]);

    let settings = sandbox.settings("week/pond");
    assert_eq!(
        [
            settings.describe_time_limit(),
            settings.describe_memory_limit()
        ],
        ["2.5 s", "64 MB"]
    );
    assert_eq!(
        (settings.keys.output_limit, settings.keys.code_limit),
        (Some(8), Some(128))
    );
    assert!(settings.is_interactive() && settings.ensure_runnable().is_ok());
    assert!(!sandbox.read("week/pond/Cargo.toml").contains("assumed"));
    assert_eq!(sandbox.read("week/pond/validator/talk.py"), "exit(42)");
    assert_eq!(sandbox.read("testdata/pond/secret/deep/1.in"), "1");
    assert_eq!(
        sandbox.read("testdata/pond/sample/1.interaction"),
        "<1\n>2\n"
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let sandbox = Sandbox::with_old_problem();
    let (_, closed) = io::pipe().unwrap();
    let outcome = Outcome::of(sandbox.xtask_command(&["new", "pond"]).stdout(closed));
    assert_eq!(outcome.assert(0, &[]).text(), "");
}

#[test]
fn a_bad_name_is_refused_with_its_reason() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.write("Notes/today", "");
    sandbox.write("testdata/orphan/1.in", "");
    let before = sandbox.contents();
    for (name, reason) in [
        ("old-one", "there is already a problem `old-one`"),
        ("old_one", "there is already a problem `old-one`"),
        ("notes", "Notes already exists"),
        ("orphan", "testdata/orphan already exists"),
        ("either", "Cargo.lock has a package `either`"),
        ("match", "a Rust keyword"),
        ("proc-macro", "one of Rust's own crates"),
        ("deps", "a folder that cargo builds in"),
        ("docs", "a folder of the workspace"),
        ("com1", "a device on Windows"),
        ("../pond", "not a path"),
        ("a\\b", "not a path"),
        ("", "starts with a letter or a digit"),
        ("_up", "starts with a letter or a digit"),
        ("Foo", "lower-case"),
        ("fooBar", "lower-case"),
        ("a\"\x1b", "`a\\\"\\u{1b}`: a name has only"),
        (&"a".repeat(65), "at most 64"),
    ] {
        sandbox.xtask(&["new", name]).assert(1, &[reason]);
    }
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn bad_options_change_nothing() {
    let sandbox = Sandbox::with_old_problem();
    let before = sandbox.contents();
    for (option, status, reason) in [
        ("--samples=nowhere", 1, "nowhere is not a folder"),
        ("--samples=old-one", 1, "old-one holds no input"),
        ("--package=old-one", 1, "old-one is not a package"),
        ("--time-limit=0", 2, "the time limit must be"),
        ("--memory-limit=nan", 2, "the memory limit must be"),
        ("--time-limit=2s", 2, "a number of seconds"),
        ("--memory-limit=256MB", 2, "a number of megabytes"),
        ("--in=new/../..", 1, "outside the workspace"),
        ("--in=testdata/week", 1, "for test data"),
        ("--in=target", 1, "for builds"),
        ("--in=old-one/week", 1, "old-one is a crate already"),
        ("--in=week[1]", 1, "without *, ?, [ or ]"),
        ("--in=Cargo.lock/week", 1, "cannot create"),
        ("--port=0", 2, "cannot be used with"),
    ] {
        sandbox
            .xtask(&["new", "pond", option])
            .assert(status, &[reason]);
    }
    assert_eq!(sandbox.contents(), before);
}

#[test]
fn a_port_alone_asks_for_listen() {
    let outcome = Sandbox::with_old_problem().xtask(&["new", "--port=0"]);
    outcome.assert(2, &["not provided:\n  --listen"]);
}

#[test]
fn a_failure_halfway_leaves_the_workspace_as_it_was() {
    let early = Sandbox::with_old_problem();
    let late = Sandbox::with_old_problem();
    std::fs::remove_dir_all(early.path("testdata")).unwrap();
    early.write("testdata", "a file in the folder's place");
    late.make_read_only("Cargo.toml");
    for (sandbox, reason) in [(early, "cannot create"), (late, "it is read-only")] {
        let before = sandbox.contents();
        sandbox
            .xtask(&["new", "pond", "--in=2026/week"])
            .assert(1, &[reason]);
        assert_eq!(sandbox.contents(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_linked_manifest_keeps_its_link_and_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with_old_problem();
    let real = sandbox.path("real.toml");
    fs::rename(sandbox.path("Cargo.toml"), &real).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o664)).unwrap();
    symlink(&real, sandbox.path("Cargo.toml")).unwrap();
    sandbox.xtask(&["new", "pond"]).assert(0, &[]);

    assert_contains(&sandbox.read("real.toml"), "pond");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn runs_at_the_same_time_all_register() {
    let sandbox = &Sandbox::with_old_problem();
    let names = ["a", "b", "c", "d", "e", "f"];
    thread::scope(|scope| {
        for name in names {
            scope.spawn(move || {
                sandbox.xtask(&["new", name]).assert(0, &[]);
            });
        }
    });
    for name in names {
        assert_contains(&sandbox.read("Cargo.toml"), &format!("\"{name}\","));
    }
}
