use crate::common::{Outcome, Sandbox};
use std::fs;

#[test]
fn only_a_right_answer_gets_a_snapshot() {
    let sandbox = Sandbox::actor_with_test("shot", "snapshots", "testkit::snapshot_tests!();");
    let test = |update| {
        let mut cargo = sandbox.cargo_command(&["test", "--test", "snapshots"]);
        Outcome::of(cargo.env("INSTA_UPDATE", update))
    };
    let snapshot = |name| sandbox.path(format!("shot/tests/snapshots/{name}.snap"));
    test("always").assert(0, &["shot: nothing was run: no cases in"]);

    sandbox.case("deep/right", "say 1", "1");
    sandbox.case("wrong", "say 1", "2");
    sandbox.write("testdata/shot/open.in", "say 3");
    let failures = [
        "shot/wrong: WA",
        "skipped open, which has no answer",
        "changed: deep/right",
    ];
    test("no").assert(101, &failures);
    test("always").assert(101, &failures[..2]);
    assert!(snapshot("deep__right").exists());
    assert!(!snapshot("wrong").exists() && !snapshot("open").exists());

    sandbox.case("wrong", "say 2", "2");
    sandbox.case("open", "say 3", "3");
    test("always").assert(0, &[]);
    fs::remove_file(sandbox.path("testdata/shot/open.in")).unwrap();
    test("no").assert(101, &["open.snap has no case"]);

    // This is how `cargo insta test --unreferenced` runs a test. It deletes nothing after a failure.
    let mut cargo = sandbox.cargo_command(&["test", "--test", "snapshots"]);
    cargo.env("INSTA_SNAPSHOT_REFERENCES_FILE", sandbox.path("referenced"));
    Outcome::of(&mut cargo).assert(0, &[]);
    assert!(!sandbox.read("referenced").contains("open.snap"));
}

#[test]
fn a_new_snapshot_is_recorded_outside_ci_and_a_changed_one_fails() {
    let sandbox = Sandbox::actor_with_test("unasked", "snapshots", "testkit::snapshot_tests!();");
    sandbox.case("a", "say 1", "1");
    Outcome::of(sandbox.cargo_command(&["test"]).env("CI", "true"))
        .assert(101, &["new or have changed: a"]);
    sandbox
        .cargo(&["test"])
        .assert(0, &["recorded the snapshot of a"]);
    Outcome::of(sandbox.cargo_command(&["test"]).env("CI", "true")).assert(0, &[]);
    sandbox.case("a", "say 1\ncomplain more", "1");
    sandbox
        .cargo(&["test"])
        .assert(101, &["new or have changed: a"]);
}

#[test]
fn cases_whose_snapshots_would_share_a_name_get_one_each() {
    let sandbox = Sandbox::actor_with_test("twins", "snapshots", "testkit::snapshot_tests!();");
    let test = |update| Outcome::of(sandbox.cargo_command(&["test"]).env("INSTA_UPDATE", update));
    sandbox.case("x__y", "say 1", "1");
    test("always").assert(0, &[]);
    let first = sandbox.read("twins/tests/snapshots/x__y.snap");

    sandbox.case("x/y", "say 2", "2");
    test("always").assert(0, &[]);
    test("no").assert(0, &[]);
    assert_eq!(sandbox.read("twins/tests/snapshots/x__y.snap"), first);
    assert!(
        sandbox
            .read("twins/tests/snapshots/x__y@2.snap")
            .contains("say 2")
    );
}

#[test]
fn a_problem_in_a_subfolder_finds_the_workspaces_test_data() {
    let sandbox = Sandbox::actor_with_test("nested", "snapshots", "testkit::snapshot_tests!();");
    fs::create_dir(sandbox.path("2026")).unwrap();
    fs::rename(sandbox.path("nested"), sandbox.path("2026/nested")).unwrap();
    sandbox.write(
        "Cargo.toml",
        sandbox.read("Cargo.toml").replace("nested", "2026/nested"),
    );
    sandbox.case("a", "say 1", "2");
    (sandbox.cargo(&["test"])).assert(101, &["nested/a: WA", "in 2026/nested/src/main.rs"]);
}
