//! Interactors. Here a case's input is the interactor's script, and the actor obeys what it says.

use super::actor::{testkit, verdicts};
use crate::common::{Outcome, Sandbox};

const KATTIS: &str = "validator = \"sh -c '. \\\"$0\\\"'\"\ninteractive = true\ntime-limit = 0.2";

#[test]
fn blames_the_side_that_went_wrong_first() {
    let sandbox = Sandbox::actor("blame", "");
    sandbox.set_judge_keys(KATTIS);
    let cases = [
        ("AC", "echo say 1; read x; exit 42"),
        // Words that nobody hears break neither side's pipe.
        ("AC", "echo exit 0; read x; yes | head -n 999999; exit 42"),
        ("AC", "echo print 300; exit 42"),
        (
            "WA",
            "echo say 1; read x; echo no $x > \"$2/judgemessage.txt\"; exit 43",
        ),
        ("WA", "echo loop; exit 43"),
        ("WA", "echo exit 0; read x; exit 43"),
        ("RE", "echo panic oh no; read x; exit 43"),
        ("RE", "echo exit 3; exit 42"),
        ("TLE", "echo say 7; read x; read y; exit 42"),
        ("TLE", "echo loop; read x; exit 1"),
        ("TLE", "echo loop; exit 42"),
    ];
    let mut expected = Vec::new();
    for (number, (verdict, script)) in cases.iter().enumerate() {
        sandbox.write(format!("testdata/blame/{number}.in"), script);
        expected.push(format!("{number}={verdict}"));
    }
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(verdicts(&outcome), expected.join(" "), "{}", outcome.text());
    outcome.assert(
        1,
        &[
            "validator: no 1",
            "oh no",
            "flushed?",
            "< say 7\n       > 7\n",
        ],
    );

    sandbox.write("testdata/blame/0.in", "echo say 1; exit 0");
    (sandbox.xtask(&["judge"])).assert(1, &["0.in: ", "the validator", "failed: exit status 0"]);
}

#[test]
fn what_a_testlib_interactor_writes_down_is_judged_too() {
    let sandbox = Sandbox::actor("noted", "");
    let interactor = "interactor = \"sh -c '. \\\"$0\\\"'\"";
    sandbox.set_judge_keys(interactor);
    let note = "echo say 1; read x; echo $x > \"$1\"";
    sandbox.case("a", note, "1");
    sandbox.case("b", note, "2");
    sandbox.case("c", "echo say; echo too many queries >&2; exit 1", "");
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(verdicts(&outcome), "a=AC b=WA c=WA");
    outcome.assert(1, &["interactor: too many queries"]);

    sandbox.set_judge_keys(&format!(
        "{interactor}\nchecker = \"sh -c 'grep -q 2 \\\"$2\\\"'\""
    ));
    assert_eq!(verdicts(&sandbox.xtask(&["judge"])), "a=WA b=AC c=WA");
}

#[test]
fn an_interactor_that_cannot_start_is_an_error() {
    let sandbox = Sandbox::actor("unstarted", "");
    sandbox.set_judge_keys("interactor = 'talk.py'");
    sandbox.write("unstarted/talk.py", "import nosuch");
    sandbox.case("a", "", "");
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(
        verdicts(outcome.assert(1, &["the interactor `talk.py` failed", "nosuch"])),
        ""
    );
}

#[test]
fn an_endless_dialogue_is_not_blamed_on_flushing() {
    let sandbox = Sandbox::actor("endless", "");
    sandbox.set_judge_keys(&KATTIS.replace("0.2", "0.5"));
    sandbox.write(
        "testdata/endless/a.in",
        "while :; do echo say 1; read x; sleep 0.01; done",
    );
    sandbox
        .xtask(&["judge"])
        .assert(1, &["TLE", "the dialogue was still going on"]);
}

#[test]
fn a_transcript_is_never_run() {
    let sandbox = Sandbox::actor("transcript", "");
    sandbox.set_judge_keys("interactive = true");
    sandbox.case("sample", "say 1", "1");
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(verdicts(outcome.assert(1, &["name an `interactor`"])), "");
}

#[test]
fn a_snapshot_holds_the_dialogue_whoever_spoke_first() {
    let sandbox = Sandbox::actor_with_test("spoken", "snapshots", "testkit::snapshot_tests!();");
    sandbox.set_judge_keys(&format!("{KATTIS}\n{}", testkit()));
    sandbox.write(
        "testdata/spoken/a.in",
        "echo say 1; read x; echo say 2; read x; exit 42",
    );
    let test = |update| Outcome::of(sandbox.cargo_command(&["test"]).env("INSTA_UPDATE", update));
    test("always").assert(0, &[]);
    let (path, dialogue) = (
        "spoken/tests/snapshots/a.snap",
        "< say 1\n> 1\n< say 2\n> 2\n",
    );
    let snapshot = sandbox.read(path);
    assert!(snapshot.contains(dialogue), "{snapshot}");

    sandbox.write(path, snapshot.replace("> 1\n< say 2", "< say 2\n> 1"));
    test("no").assert(0, &[]);
    sandbox.write(path, snapshot.replace("> 1", "> 3"));
    test("no").assert(101, &["have changed: a"]);
}

#[test]
fn stress_needs_only_a_generator_and_the_interactor() {
    let sandbox = Sandbox::actor("quizzed", "");
    sandbox.set_judge_keys(KATTIS);
    sandbox.write(
        "gen.sh",
        "echo \"echo say $1; read x; exit \\$((42 + x / 3))\"",
    );
    let stress =
        |cases| sandbox.xtask(&["stress", "quizzed", "--gen=sh gen.sh", "--seed=1", cases]);
    stress("--cases=2").assert(0, &[]);
    stress("--cases=3").assert(1, &["fails on case 3", "> 3", "keep it"]);
}

#[test]
fn ctrl_c_ends_both_sides() {
    let sandbox = Sandbox::actor("cut-off", "");
    sandbox.set_judge_keys(KATTIS);
    let script = "echo fork own; echo say; read x; echo $(cat ../own) $$ > ../pids; sleep 600";
    sandbox.write("testdata/cut-off/a.in", script);
    sandbox.interrupt(&["judge", "--time-limit", "60"], "INT");
}
