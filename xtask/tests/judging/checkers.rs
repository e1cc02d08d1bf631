//! Checkers and validators, as commands and as source.

use super::actor::verdicts;
use crate::common::Sandbox;
use std::time::SystemTime;

#[test]
fn a_checker_decides_unless_it_cannot_run() {
    let checker = "[package.metadata.judge]\nchecker = 'sh \"my check.sh\"'";
    let sandbox = Sandbox::actor("checked", checker);
    sandbox.case("listed", "say b", "a\nb\n");
    sandbox.case("unlisted", "say c", "a\nb\n");
    let judge = || sandbox.xtask(&["judge", "checked"]);
    judge().assert(1, &["the checker `sh 'my check.sh'`", "failed"]);

    sandbox.write("checked/my check.sh", "echo ImportError >&2; exit 1");
    assert_eq!(
        verdicts(judge().assert(1, &["failed even on the answer", "ImportError"])),
        ""
    );
    sandbox.write("checked/my check.sh", "echo wrong answer >&2; exit 1");
    judge().assert(1, &["WA", "rejects the answer file too"]);

    let script = r#"grep -qxf "$2" "$3" || { echo "bad reply to $(cat "$1")"; exit 2; }"#;
    for script in [script, &script.replace("exit 2", "exit 1")] {
        sandbox.write("checked/my check.sh", script);
        let outcome = judge();
        outcome.assert(1, &["bad reply to say c"]);
        assert_eq!(verdicts(&outcome), "listed=AC unlisted=WA");
    }
}

#[test]
fn a_partial_score_is_never_accepted_and_stops_nothing() {
    let sandbox = Sandbox::actor("partial", "");
    sandbox.set_judge_keys("checker = 'sh check.sh'");
    // The output is the checker's exit status and its message.
    sandbox.write(
        "partial/check.sh",
        r#"read code text < "$2"; echo "$text" >&2; exit $code"#,
    );
    sandbox.case("a", "say 0 partially correct (0) hm", "0");
    sandbox.case("b", "say 3 partially correct (3)", "0");
    sandbox.case("c", "say 7 points 0.5", "0");
    sandbox.case("d", "say 0 ok", "0");
    let outcome = sandbox.xtask(&["judge"]);
    outcome.assert(1, &["points 0.5", "1 AC, 3 PC"]);
    assert_eq!(verdicts(&outcome), "a=PC b=PC c=PC d=AC");
}

#[test]
fn a_checker_sees_no_byte_order_mark() {
    let sandbox = Sandbox::actor("marked", "");
    sandbox.set_judge_keys(r#"checker = "sh -c 'cmp \"$1\" \"$2\"'""#);
    sandbox.case("a", "say 1", "\u{feff}1\n");
    sandbox.case("b", "say 1", "");
    sandbox.write("testdata/marked/b.ans", b"\xff\xfe1\0\n\0");
    sandbox.xtask(&["judge"]).assert(0, &["2 AC"]);
}

#[test]
fn a_validator_follows_kattis_and_may_give_a_score() {
    let sandbox = Sandbox::actor("validated", "");
    let keys = "validator = 'validate.py first'\nvalidator-flags = ['a flag']";
    sandbox.set_judge_keys(keys);
    let script = "import sys
code, file, text = input().split()
assert sys.argv[1] == 'first' and open(sys.argv[3]).read() == 'the answer'
open(sys.argv[4] + file, 'w').write(text.replace('FLAGS', '+'.join(sys.argv[5:])))
sys.exit(int(code))";
    sandbox.write("validated/validate.py", script);
    for (case, output) in [
        ("a", "42 judgemessage.txt fine"),
        ("b", "43 judgemessage.txt FLAGS"),
        ("c", "43 judgemessage.txt FLAGS"),
        ("d", "42 score_multiplier.txt 1"),
        ("e", "42 score_multiplier.txt 0.5"),
        ("f", "42 score.txt 10"),
    ] {
        sandbox.case(case, &format!("say {output}"), "the answer");
    }
    sandbox.write(
        "testdata/validated/c.judge.toml",
        "validator-flags = ['x', 'y']",
    );
    let outcome = sandbox.xtask(&["judge"]);
    outcome.assert(
        1,
        &[
            "validator: a flag",
            "validator: x+y",
            "0.5 out of 1",
            "`full-score`",
        ],
    );
    assert_eq!(verdicts(&outcome), "a=AC b=WA c=WA d=AC e=PC f=PC");

    sandbox.set_judge_keys(&format!("{keys}\nfull-score = 10"));
    assert!(verdicts(&sandbox.xtask(&["judge"])).ends_with("f=AC"));
    sandbox.case("a", "say 0 judgemessage.txt fine", "the answer");
    (sandbox.xtask(&["judge"])).assert(1, &["failed: exit status 0, where 42 accepts"]);
}

#[test]
#[ignore = "needs g++"]
fn with_tools_a_checker_in_cpp_is_built_once_for_each_version_of_its_sources() {
    let sandbox = Sandbox::actor("compiled", "");
    sandbox.set_judge_keys("checker = 'check.cpp'");
    sandbox.case("a", "", "");
    sandbox.case("b", "", "");
    // The builds of earlier test runs are still there.
    let source = format!(
        "// {:?}\n#include \"lib/code.h\"\nint main() {{ return CODE; }}",
        SystemTime::now()
    );
    sandbox.write("compiled/check.cpp", source);
    let builds = |code| {
        sandbox.write("compiled/lib/code.h", format!("#define CODE {code}"));
        let outcome = sandbox.xtask(&["judge"]);
        outcome.assert(code, &[]).stderr.matches("building").count()
    };
    assert_eq!([0, 0, 1].map(builds), [1, 0, 1]);

    sandbox.write("compiled/lib/code.h", "");
    (sandbox.xtask(&["judge"])).assert(1, &["cannot build `check.cpp`", "CODE"]);
}
