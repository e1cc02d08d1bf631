use crate::common::{Outcome, Sandbox};
use itertools::Itertools;
use std::os::unix::fs::symlink;

/// `CASE=VERDICT` for each case line.
fn verdicts(outcome: &Outcome) -> String {
    let words = |line: &str| line.split_whitespace().map(String::from).collect_tuple();
    (outcome.stdout.lines().filter_map(words))
        .filter(|(_, _, ms, _, mb, _)| ms == "ms" && mb == "MB")
        .map(|(verdict, _, _, _, _, case)| format!("{case}={verdict}"))
        .join(" ")
}

#[test]
fn rejects_every_kind_of_wrong_program() {
    let limits = "[package.metadata.judge]\ntime-limit = 0.2\nmemory-limit = 16";
    let sandbox = Sandbox::actor("wrong", limits);
    for verb in ["abort", "exit 3", "hoard", "loop", "panic oh no", "sleep"] {
        let case = verb.split(' ').next().unwrap();
        sandbox.case(case, &format!("say 1\n{verb}"), "1");
    }
    sandbox.case("right", "say 1", "1");
    sandbox.case("wrong", "say 1\nsay 5\nsay 3", "1\n2\n3");

    let mut command = sandbox.xtask_command(&["judge", "wrong"]);
    let outcome = Outcome::of(command.env("RUST_BACKTRACE", "1"));
    assert_eq!(
        verdicts(&outcome),
        "abort=RE exit=RE hoard=MLE loop=TLE panic=RE right=AC sleep=TLE wrong=WA"
    );
    let diff = "line 2: expected `2`, found `5`\n         1\n       - 2\n       + 5\n         3\n";
    let summary = "failed: 1 AC, 1 WA, 2 TLE, 1 MLE, 3 RE";
    outcome.assert(1, &[diff, "oh no", "SIGABRT", "exit status 3", summary]);
    assert!(!outcome.text().contains('\x1b'), "colour in a pipe");
    assert!(
        !outcome.text().contains("RUST_BACKTRACE"),
        "{}",
        outcome.text()
    );
}

#[test]
fn shows_the_start_of_stderr_unless_it_is_expected() {
    let sandbox = Sandbox::actor("noisy", "");
    sandbox.case("right", &"complain chatter\n".repeat(10), "");
    sandbox.case("wrong", "complain a clue", "1");
    sandbox.case("broken", "complain bad row\nexit 1", "");
    sandbox.write("testdata/noisy/broken.err", "bad row");
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(verdicts(&outcome), "broken=AC right=AC wrong=WA");
    outcome.assert(1, &["stderr: chatter", "and 7 more", "stderr: a clue"]);
    assert!(!outcome.text().contains("bad row"), "{}", outcome.text());
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_may_fill_the_memory_limit() {
    let sandbox = Sandbox::actor("deep", "");
    sandbox.case("deep", "recurse 24", "");
    sandbox.case("deeper", "recurse 200", "");
    let judge = |ulimit: &str| {
        let script = format!("ulimit {ulimit} && exec \"$0\" judge --memory-limit 48");
        let args = ["-c", &script, env!("CARGO_BIN_EXE_xtask")];
        verdicts(&Outcome::of(sandbox.command("sh").args(args)))
    };
    assert_eq!(judge("-S -s 8192"), "deep=AC deeper=MLE");
    // A hard limit cannot be raised.
    assert_eq!(judge("-s 8192"), "deep=RE deeper=RE");
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let sandbox = Sandbox::actor("unread", "");
    sandbox.case("a", "say 1", "1");
    for (args, status) in [
        (&["judge"][..], 0),
        (&["judge", "nmaed"], 1),
        (&["new", "--help"], 0),
    ] {
        assert_eq!(sandbox.status_unread(args), Some(status), "{args:?}");
    }
}

#[test]
fn stops_endless_output() {
    let sandbox = Sandbox::actor("flood", "");
    sandbox.case("flood", "flood", "");
    let outcome = sandbox.xtask(&["judge", "flood", "--time-limit", "30"]);
    outcome.assert(1, &["(30 s, 128 MB)", "WA", "printed more than 64 MB"]);
}

#[test]
fn searches_a_folder_through_links_from_anywhere() {
    let sandbox = Sandbox::actor("links", "");
    sandbox.write("data/sample/1.in", "say 1");
    sandbox.write("data/sample/1.ans", "1");
    sandbox.write("data/sample/._1.in", "metadata");
    sandbox.write("elsewhere/2.in", "say 2");
    sandbox.write("elsewhere/2.out", "2");
    for (link, to) in [("secret", "../elsewhere"), ("up", "."), ("me", "me")] {
        symlink(to, sandbox.path("data").join(link)).unwrap();
    }

    let mut command = sandbox.xtask_command(&["judge", "links", "../data"]);
    let outcome = Outcome::of(command.current_dir(sandbox.path("elsewhere")));
    outcome.assert(0, &["passed: 2 AC"]);
    assert_eq!(verdicts(&outcome), "sample/1=AC secret/2=AC");
}

#[test]
fn passes_only_if_cases_ran_and_all_were_accepted() {
    let sandbox = Sandbox::actor("sparse", "");
    let judge = || sandbox.xtask(&["judge"]);
    judge().assert(1, &["is not a folder"]);
    sandbox.write("testdata/sparse/notes.txt", "");
    judge().assert(1, &["no cases", "failed: sparse"]);
    sandbox.case("a", "say 1", "1");
    judge().assert(0, &["every problem passed"]);
    sandbox.write("testdata/sparse/b.in", "");
    judge().assert(1, &["b: no answer file", "1 AC, 1 without an answer"]);
}

#[test]
fn a_broken_input_must_get_its_error() {
    let sandbox = Sandbox::actor("errors", "");
    for (case, input) in [
        ("crash", "say 1\npanic bad row"),
        ("lost-answer", "complain bad row\nexit 1"),
        ("other-text", "say 1\ncomplain bad cell\nexit 1"),
        ("right", "say 1\ncomplain error: bad row\nexit 1"),
        ("success", "say 1\ncomplain bad row"),
    ] {
        sandbox.case(case, input, "1");
        sandbox.write(format!("testdata/errors/{case}.err"), "bad row\r\n");
    }
    assert_eq!(
        verdicts(&sandbox.xtask(&["judge"])),
        "crash=RE lost-answer=WA other-text=WA right=AC success=WA"
    );
}

#[test]
fn a_checker_decides_unless_it_cannot_run() {
    let checker = "[package.metadata.judge]\nchecker = 'sh \"my check.sh\"'";
    let sandbox = Sandbox::actor("checked", checker);
    sandbox.case("listed", "say b", "a\nb\n");
    sandbox.case("unlisted", "say c", "a\nb\n");
    let judge = || sandbox.xtask(&["judge", "checked"]);
    judge().assert(1, &["the checker `sh 'my check.sh'", "failed"]);

    sandbox.write("checked/my check.sh", "echo NameError >&2; exit 1");
    judge().assert(1, &["WA", "rejects the answer file too", "NameError"]);

    let script = r#"grep -qxf "$2" "$3" || { echo "bad reply to $(cat "$1")"; exit 2; }"#;
    for script in [script, &script.replace("exit 2", "exit 1")] {
        sandbox.write("checked/my check.sh", script);
        let outcome = judge();
        outcome.assert(1, &["bad reply to say c"]);
        assert_eq!(verdicts(&outcome), "listed=AC unlisted=WA");
    }
}

#[test]
fn refuses_bad_arguments() {
    let sandbox = Sandbox::actor("named", "");
    (sandbox.xtask(&["judge", "nmaed"])).assert(1, &["there are: named"]);
    (sandbox.xtask(&["judge", "--time-limit=2s"])).assert(2, &["a number of seconds"]);
    (sandbox.xtask(&["judge", "--memory-limit=256MB"])).assert(2, &["a number of megabytes"]);
    for flag in ["--time-limit", "--memory-limit"] {
        for value in ["0", "-1", "NaN", "inf", "1e30"] {
            (sandbox.xtask(&["judge", flag, value])).assert(2, &["limit must be from"]);
        }
    }
}

#[test]
fn leaves_no_process_behind() {
    let sandbox = Sandbox::actor("forking", "");
    sandbox.case("a", "fork pids", "");
    sandbox.xtask(&["judge"]).assert(0, &[]);
    sandbox.assert_forked_are_gone();

    sandbox.case("a", "fork pids\nsleep", "");
    for signal in ["INT", "TERM"] {
        sandbox.interrupt(&["judge", "--time-limit", "60"], signal);
    }
}
