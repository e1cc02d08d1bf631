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
    test("always").assert(101, &["shot has no cases", "testdata/shot/sample.in"]);

    sandbox.case("deep/right", "say 1", "1");
    sandbox.case("wrong", "say 1", "2");
    sandbox.write("testdata/shot/open.in", "say 3");
    let failures = ["wrong.in: WA", "open.in: no answer", "changed: deep/right"];
    test("no").assert(101, &failures);
    test("always").assert(101, &failures[..2]);
    assert!(snapshot("deep__right").exists());
    assert!(!snapshot("wrong").exists() && !snapshot("open").exists());

    sandbox.case("wrong", "say 2", "2");
    sandbox.case("open", "say 3", "3");
    test("always").assert(0, &[]);
    fs::remove_file(sandbox.path("testdata/shot/open.in")).unwrap();
    test("no").assert(101, &["open.snap has no case"]);
}
