//! The `?` verdict for an output that may be right, and problems that are left unsolved.

use super::actor::{testkit, verdicts};
use crate::common::Sandbox;

#[test]
fn an_error_in_the_decimals_is_unconfirmed_until_a_tolerance_decides() {
    let sandbox = Sandbox::actor("decimals", "");
    sandbox.case("exact", "say 0.5", "0.5");
    sandbox.case("pi", "say 3.1415930000", "3.1415926535");
    let advice = ["by at most 1.1e-7", "set `float-tolerance = 1e-6`"];
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(verdicts(outcome.assert(0, &advice)), "exact=AC pi=?");
    outcome.assert(
        0,
        &["no failure: 1 AC, 1 unconfirmed", "unconfirmed: decimals"],
    );
    let outcome = sandbox.xtask(&["bundle", "decimals"]);
    outcome.assert(0, &["1 of 2 samples passed; 1 unconfirmed", advice[1]]);

    sandbox.case("far", "say 0.50001", "0.5");
    for (keys, expected) in [
        ("", "exact=AC far=WA pi=?"),
        ("float-tolerance = 1e-6", "exact=AC far=WA pi=AC"),
        ("float-tolerance = 1e-9", "exact=AC far=WA pi=WA"),
        ("validator-flags = []", "exact=AC far=WA pi=WA"),
    ] {
        sandbox.set_judge_keys(keys);
        assert_eq!(verdicts(&sandbox.xtask(&["judge"])), expected, "{keys}");
    }
}

#[test]
fn with_several_answers_only_a_crash_or_a_limit_fails() {
    let sandbox = Sandbox::actor("several", "");
    sandbox.case("other", "say 2 1", "1 2");
    let key = "several-answers = true";
    sandbox.xtask(&["judge"]).assert(1, &["WA", key]);

    sandbox.set_judge_keys(&format!("{key}\nmemory-limit = 32"));
    let outcome = sandbox.xtask(&["bundle", "several"]);
    outcome.assert(0, &["0 of 1 samples passed; 1 unconfirmed", "found `2 1`"]);
    let stress =
        |generator| sandbox.xtask(&["stress", "several", generator, "--vs=cat", "--cases=3"]);
    stress("--gen=echo say").assert(0, &["3 unconfirmed by `cat` in 3 cases"]);
    stress("--gen=echo panic").assert(1, &["RE: "]);

    sandbox.case("crash", "say 2 1\npanic", "1 2");
    sandbox.case("greedy", "hoard", "1 2");
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(
        verdicts(outcome.assert(1, &[])),
        "crash=RE greedy=MLE other=?"
    );
}

#[test]
fn cargo_test_passes_what_is_unconfirmed_or_unsolved_and_says_so() {
    let sandbox = Sandbox::actor_with_test("season", "snapshots", "testkit::snapshot_tests!();");
    let stress = r#"testkit::stress_test!("say [0-9]", |_| "none".to_owned());"#;
    sandbox.write("season/tests/stress.rs", stress);
    sandbox.case("a", "say 1", "2");
    let test = |keys: &str| {
        sandbox.set_judge_keys(&format!("{keys}\n{}", testkit()));
        sandbox.cargo(&["test", "--no-fail-fast"])
    };
    test("").assert(101, &["season/a: WA", "on this input:\nsay 0"]);
    let news = ["a is unconfirmed", "200 random cases are unconfirmed"];
    test("several-answers = true").assert(0, &news);
    let said = test("unsolved = true").assert(0, &[]).text();
    assert_eq!(said.matches("season: skipped").count(), 2, "{said}");
    assert!(!sandbox.path("season/tests/snapshots/a.snap").exists());

    let outcome = sandbox.xtask(&["judge"]);
    outcome.assert(0, &["skipped as unsolved: season"]);
    for command in ["judge", "bundle"] {
        sandbox.xtask(&[command, "season"]).assert(1, &["WA"]);
    }
}
