//! `judge` and `bundle` follow the row of the problem's online judge.

use crate::common::{Outcome, Sandbox};

#[test]
fn the_judges_cfgs_and_comparison_hold() {
    let sandbox = Sandbox::actor("ruled", "");
    for (judge, cfgs) in [
        ("codeforces", "true\nfalse"),
        ("atcoder", "false\ntrue"),
        ("luogu", "false false"),
    ] {
        sandbox.set_judge_keys(&format!("judge = '{judge}'"));
        sandbox.case("a", "cfgs", cfgs);
        for command in ["judge", "bundle"] {
            sandbox.xtask(&[command, "ruled"]).assert(0, &[]);
        }
    }
    sandbox.case("a", "cfgs", "false\nfalse");
    sandbox.xtask(&["judge"]).assert(1, &["WA"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_judges_limits_hold() {
    let sandbox = Sandbox::actor("limited", "");
    sandbox.case("output", "print 900", &format!("{:9999}\n", 1).repeat(900));
    sandbox.case("reserved", "reserve 600000000", "");
    sandbox.case("stack", "recurse 300", "");
    sandbox.case("stderr", "shout 2000000", "");
    for (judge, expected) in [
        ("luogu", "output=AC reserved=AC stack=AC stderr=AC"),
        ("codeforces", "output=AC reserved=AC stack=RE stderr=AC"),
        ("dmoj", "output=AC reserved=MLE stack=AC stderr=WA"),
        ("kattis", "output=WA reserved=MLE stack=AC stderr=AC"),
    ] {
        sandbox.set_judge_keys(&format!(
            "judge = '{judge}'\nmemory-limit = 512\ntime-limit = 60"
        ));
        assert_eq!(
            super::actor::verdicts(&sandbox.xtask(&["judge"])),
            expected,
            "{judge}"
        );
    }
}

#[test]
fn a_problem_with_named_files_is_judged_by_them() {
    let sandbox = Sandbox::actor("cows", "");
    sandbox.set_judge_keys("input-file = 'cows.in'\noutput-file = 'cows.out'");
    sandbox.case("a", "say 1", "1");
    for command in ["judge", "bundle"] {
        sandbox
            .xtask(&[command, "cows"])
            .assert(1, &["WA", "run_on_files"]);
    }
    let main = r#"fn main() { std::fs::write("cows.out", &std::fs::read("cows.in").unwrap()[4..]).unwrap() }"#;
    sandbox.write("cows/src/main.rs", main);
    for command in ["judge", "bundle"] {
        sandbox.xtask(&[command, "cows"]).assert(0, &[]);
    }
    assert_eq!(
        sandbox.xtask(&["run", "cows", "testdata/cows/a.in"]).stdout,
        "1"
    );
    assert!(!sandbox.path("cows.out").exists());
}

#[test]
fn a_packages_code_limit_holds() {
    let sandbox = Sandbox::actor("lengthy", "[package.metadata.judge]\ncode-limit = 1");
    sandbox.xtask(&["bundle", "lengthy"]).assert(1, &["1024"]);
}

#[test]
fn the_judges_compiler_is_used_where_rustup_has_it() {
    let sandbox = Sandbox::actor("compiler", "[package.metadata.judge]\njudge = 'codeforces'");
    let last_line = || {
        sandbox
            .xtask(&["bundle", "compiler"])
            .assert(0, &[])
            .stdout
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    sandbox.fake("rustup", "exit 1");
    let line = last_line();
    assert!(
        line.contains("rustc 1.89 was not used") && line.contains("setup codeforces"),
        "{line}"
    );

    let version = Outcome::of(sandbox.command("rustc").arg("--version")).stdout;
    let minor = version.split('.').nth(1).unwrap();
    let (marked, mark) = (sandbox.path(".fakes/marked-rustc"), sandbox.path("used"));
    sandbox.fake(
        "marked-rustc",
        &format!("touch {mark:?}; exec rustc \"$@\""),
    );
    sandbox.fake("rustup", &format!("case $* in *list) echo stable-x; echo 1.{minor}.0-x;; *1.{minor}.0-x*) echo {marked:?};; esac"));
    assert!(last_line().contains("was not used") && !mark.exists());
    sandbox.set_judge_keys(&format!("judge = 'codeforces'\nrustc = '1.{minor}'"));
    assert!(last_line().contains("as on the judge") && mark.exists());
}
