use super::actor::verdicts;
use crate::common::{Outcome, Sandbox};
use std::os::unix::fs::symlink;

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
    let diff = "line 2: expected `2`, found `5`\n";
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
fn shows_the_end_of_stderr_unless_it_is_expected() {
    let sandbox = Sandbox::actor("noisy", "");
    sandbox.case("right", &"complain chatter\n".repeat(10), "");
    sandbox.case("wrong", "complain a clue", "1");
    sandbox.case("broken", "complain bad row\nexit 1", "");
    sandbox.write("testdata/noisy/broken.err", "bad row");
    let outcome = sandbox.xtask(&["judge"]);
    assert_eq!(verdicts(&outcome), "broken=AC right=AC wrong=WA");
    outcome.assert(1, &["stderr: chatter", "7 lines, then", "stderr: a clue"]);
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
    outcome.assert(
        1,
        &["(30 s, 2048 MB assumed)", "WA", "printed more than 64 MB"],
    );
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
    judge().assert(
        1,
        &[
            "no cases",
            "`cargo xtask new sparse` makes this crate a problem",
        ],
    );
    sandbox
        .xtask(&["judge", "sparse", "nowhere"])
        .assert(1, &["is not a folder"]);
    sandbox.write("testdata/sparse/notes.txt", "");
    judge().assert(1, &["no cases", "failed: sparse"]);
    sandbox.case("a", "say 1", "1");
    judge().assert(0, &["every problem passed"]);
    sandbox.write("testdata/sparse/b.in", "say tried");
    judge().assert(
        1,
        &[
            "b: no answer file\n       found:\n         tried",
            "1 AC, 1 without an answer",
        ],
    );
}

#[test]
fn a_folder_means_its_own_problems() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['r?/*']",
    );
    for (folder, name, answer) in [
        ("r1/a", "wrong", "2"),
        ("r2/a", "right", "1"),
        ("r2/b", "fine", "1"),
    ] {
        sandbox.write(
            format!("{folder}/Cargo.toml"),
            format!("[package]\nname = '{name}'\nedition = '2021'"),
        );
        sandbox.write(
            format!("{folder}/src/main.rs"),
            "fn main() { println!(\"1\") }",
        );
        sandbox.write(format!("testdata/{name}/1.in"), "");
        sandbox.write(format!("testdata/{name}/1.ans"), answer);
    }
    let judge_in = |folder| {
        Outcome::of(
            sandbox
                .xtask_command(&["judge"])
                .current_dir(sandbox.path(folder)),
        )
    };
    assert_eq!(verdicts(judge_in("r2/a").assert(0, &[])), "1=AC");
    assert_eq!(
        verdicts(sandbox.xtask(&["judge", "r2"]).assert(0, &[])),
        "1=AC 1=AC"
    );
    judge_in("").assert(1, &["failed: wrong"]);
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
fn a_bundle_owes_a_broken_input_only_its_status_and_stdout() {
    let sandbox = Sandbox::actor("brief", "");
    // It reads no UTF-16, and has no words for that.
    let main = "fn main() {
        let Ok(input) = std::io::read_to_string(std::io::stdin()) else { std::process::exit(1) };
        println!(\"first\");
        std::process::exit(input.parse().unwrap())
    }";
    sandbox.write("brief/src/main.rs", main);
    for case in ["short", "wide"] {
        sandbox.case(case, "1", "first");
        sandbox.write(format!("testdata/brief/{case}.err"), "a long message");
    }
    sandbox.write("testdata/brief/wide.in", b"\xff\xfe1\0");
    assert_eq!(verdicts(&sandbox.xtask(&["judge"])), "short=WA wide=WA");
    let bundle = || sandbox.xtask(&["bundle", "brief"]);
    bundle().assert(0, &["2 of 2 samples passed"]);
    for (status, answer) in [("0", "first"), ("1", "second")] {
        sandbox.case("short", status, answer);
        bundle().assert(1, &["WA on short"]);
    }
}

#[test]
fn refuses_bad_arguments() {
    let sandbox = Sandbox::actor("named", "");
    (sandbox.xtask(&["judge", "nmaed"])).assert(1, &["nearest are: named"]);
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

#[test]
fn a_blank_error_file_expects_no_failure() {
    let sandbox = Sandbox::actor("blank", "");
    sandbox.case("a", "exit 1", "");
    sandbox.write("testdata/blank/a.err", "\u{feff} \r\n");
    assert_eq!(verdicts(&sandbox.xtask(&["judge"])), "a=RE");
}

#[test]
fn any_pair_is_a_case_and_any_other_file_fails_nothing() {
    let sandbox = Sandbox::actor("stray", "");
    sandbox.case("a", "say 1", "1");
    sandbox.write("testdata/stray/out.txt", "");
    sandbox.write("testdata/stray/b.out", "");
    sandbox
        .xtask(&["judge"])
        .assert(0, &["part of no case: b.out, out.txt\n"]);
    sandbox.write("testdata/stray/task.in.1a", "say 1");
    sandbox.write("testdata/stray/task.out.1a", "2");
    assert_eq!(verdicts(&sandbox.xtask(&["judge"])), "a=AC task.in.1a=WA");
}

#[test]
fn an_input_that_an_editor_marked_arrives_clean() {
    let sandbox = Sandbox::actor("notepad", "");
    sandbox.case("a", "\u{feff}say 1\r\n", "1");
    sandbox.case("b", "", "1");
    sandbox.write("testdata/notepad/b.in", b"\xff\xfes\0a\0y\0 \x001\0");
    sandbox.xtask(&["judge"]).assert(0, &["2 AC"]);
}

#[test]
fn a_limit_that_nobody_stated_is_generous_and_says_so() {
    let sandbox = Sandbox::actor("assumed", "");
    sandbox.case("a", "hold 200000000", "");
    sandbox
        .xtask(&["judge"])
        .assert(0, &["(5 s assumed, 2048 MB assumed)"]);
    sandbox.set_judge_keys("memory-limit = 128 # assumed");
    for command in ["judge", "bundle"] {
        sandbox
            .xtask(&[command, "assumed"])
            .assert(1, &["over the memory limit (128 MB assumed)"]);
    }
}

#[test]
fn the_end_of_a_failing_run_is_shown_and_all_of_it_is_kept() {
    let sandbox = Sandbox::actor("chatty", "[package.metadata.judge]\ntime-limit = 0.2");
    let chatter = "complain chatter\n".repeat(40);
    sandbox.case("a", &format!("{chatter}panic the real cause"), "");
    sandbox.case(
        "b",
        &format!("{chatter}complain last words\nsay so far\nloop"),
        "",
    );
    let shown = [
        "the real cause",
        "stderr: last words",
        "output so far:\n         so far",
        "chatty/a.stderr",
    ];
    sandbox.xtask(&["judge"]).assert(1, &shown);
    assert_eq!(
        sandbox
            .read(sandbox.target().join("output/chatty/a.stderr"))
            .matches("chatter")
            .count(),
        40
    );
}

#[test]
fn a_cases_name_cannot_steer_the_terminal() {
    let sandbox = Sandbox::actor("steering", "");
    sandbox.case("a\nb\x1b[2J", "say 1", "2");
    for command in ["judge", "bundle"] {
        let outcome = Outcome::of(
            sandbox
                .xtask_command(&[command, "steering"])
                .env("CLICOLOR_FORCE", "1"),
        );
        let said = outcome.assert(1, &["a\\nb\\u{1b}[2J"]).text();
        assert!(
            !said.contains("\x1b[2J") && !said.contains("a\nb"),
            "{said}"
        );
    }
}

#[test]
fn a_hangup_ends_the_run_unless_it_is_ignored() {
    let sandbox = Sandbox::actor("hung-up", "");
    sandbox.case("a", "", "");
    sandbox.set_judge_keys("checker = \"sh -c 'kill -s HUP $PPID'\"");
    sandbox.xtask(&["judge"]).assert(130, &[]);
    Outcome::of(
        sandbox
            .command("nohup")
            .args([env!("CARGO_BIN_EXE_xtask"), "judge"]),
    )
    .assert(0, &["1 AC"]);
}

#[test]
fn a_wrong_answer_names_the_setting_that_accepts_it() {
    let sandbox = Sandbox::actor("hinted", "");
    sandbox.case("a", "say yes\nsay 0.3333333", "YES 0.333333333333");
    let outcome = sandbox.xtask(&["judge"]);
    outcome.assert(1, &["would accept it"]);
    let hint = outcome
        .stdout
        .lines()
        .find(|it| it.contains("would accept"));
    let keys: Vec<_> = hint.unwrap().split('`').skip(1).step_by(2).collect();
    sandbox.set_judge_keys(&keys.join("\n"));
    sandbox.xtask(&["judge"]).assert(0, &[]);
}

#[test]
fn only_the_first_wrong_answer_is_shown_in_full() {
    let sandbox = Sandbox::actor("terse", "");
    for case in 1..=20 {
        sandbox.case(&case.to_string(), &format!("say {case}"), "0");
    }
    let outcome = sandbox.xtask(&["judge", "terse"]);
    outcome.assert(1, &["input:\n         say 1\n", "found `20`"]);
    assert!(outcome.stdout.lines().count() < 50, "{}", outcome.stdout);

    let outcome = sandbox.xtask(&["judge", "terse", "--fail-fast"]);
    outcome.assert(1, &["failed: 1 WA, 19 not run"]);
}

#[test]
fn one_case_is_shown_whole() {
    let sandbox = Sandbox::actor("single", "");
    sandbox.case("a", "say 1", "1");
    sandbox.case("b", "say 2\ncomplain a clue", "3");
    sandbox.write("loose.in", "say 4");
    let judge = |case| sandbox.xtask(&["judge", "single", case]);
    judge("testdata/single/a.in").assert(0, &["passed: 1 AC"]);
    let shown = [
        "expected:\n         3\n",
        "found:\n         2\n",
        "stderr: a clue",
    ];
    judge("testdata/single/b.in").assert(1, &shown);
    judge("loose.in").assert(1, &["no answer file", "found:\n         4\n"]);
}

#[test]
fn debug_turns_an_overflow_into_a_panic_with_its_line() {
    let sandbox = Sandbox::actor("overflow", "");
    sandbox.case("a", "add 100", "300");
    sandbox.xtask(&["judge"]).assert(1, &["found `44`"]);
    let panic = [
        "RE",
        "overflow/src/main.rs:",
        "attempt to add with overflow",
    ];
    sandbox.xtask(&["judge", "--debug"]).assert(1, &panic);
    sandbox.case("a", "assert", "");
    sandbox.xtask(&["judge"]).assert(0, &[]);
    sandbox
        .xtask(&["judge", "--debug"])
        .assert(1, &["only with checks"]);
}

#[cfg(target_os = "linux")]
#[test]
fn large_answers_do_not_count_towards_later_runs() {
    let sandbox = Sandbox::actor("heavy", "");
    for case in ["1", "2", "3"] {
        sandbox.case(case, "print 2000", &format!("{:9999}\n", 1).repeat(2000));
    }
    sandbox.case("4", "hold 40000000", "");
    sandbox.case("5", "", "");
    let outcome = sandbox.xtask(&["judge", "--memory-limit", "16"]);
    assert_eq!(verdicts(&outcome), "1=AC 2=AC 3=AC 4=MLE 5=AC");
}
