//! `cargo xtask watch` in a workspace that holds earlier rounds.

use crate::common::{Sandbox, assert_contains};
use crate::driver::Watch;
use serde_json::json;

#[test]
fn a_letter_means_a_problem_of_this_round() {
    let sandbox = Sandbox::season();
    sandbox.save("contests/r2/b", "n");
    let mut watch = Watch::start(sandbox.xtask_command(&["watch", "--copy", "--in=contests/r2"]));
    watch.type_line("A");
    watch.run_says(&["copied r2-a"]);
    watch.type_line("b");
    watch.run_says(&["r2-b (", "WA"]);
    watch.type_line("c");
    watch.run_says(&["1 of 1 samples passed", "copied r2-c"]);
    watch.type_line("r1-a");
    watch.run_says(&["copied r1-a"]);
    watch.type_line("a");
    watch.run_says(&["copied r2-a"]);

    let mut watch = Watch::start(sandbox.xtask_command(&["watch", "--copy", "r1-a"]));
    watch.run_says(&["copied r1-a"]);
    watch.type_line("B");
    watch.run_says(&["copied r1-b"]);
}

#[test]
fn a_round_that_a_glob_covers_is_followed_from_its_first_problem_to_its_removal() {
    let sandbox = Sandbox::season();
    let manifest = sandbox.read("Cargo.toml");
    sandbox.write(
        "Cargo.toml",
        manifest.replace("contests/r1/a", "contests/*/*"),
    );
    let mut watch = Watch::start(sandbox.xtask_command(&["watch", "--copy", "--in=contests/r3"]));
    watch.type_line("a");
    watch.until("this round has no problem `a`");
    watch.post(&json!({"name": "A. New", "tests": [], "batch": {"id": "one", "size": 1}}));
    watch.until("contests/r3/a-new/src/main.rs");
    watch.type_line("a");
    watch.until("a-new/src/main.rs is still the template");
    sandbox.save("contests/r3/a-new", "n");
    watch.run_says(&["copied a-new"]);

    watch.all_at_once(|| {
        sandbox
            .xtask(&["remove", "contests/r3", "--force"])
            .assert(0, &[]);
    });
    watch.type_line("copy");
    watch.until("no problem is active");
    watch.press_ctrl_c();
    assert_contains(&sandbox.read(".clipboard"), "a-new is no longer a problem");
}

#[test]
fn what_git_writes_turns_to_no_problem() {
    let sandbox = Sandbox::season();
    sandbox.commit();
    sandbox.git("switch --create other");
    sandbox.save("contests/r2/b", "u32::from(n) + 200");
    sandbox.commit();
    sandbox.git("switch -");
    sandbox.save("contests/r2/b", "200 + u32::from(n)");
    sandbox.git("stash");
    sandbox.save("contests/r2/b", "2 * u32::from(n)");

    let watch = Watch::start(sandbox.xtask_command(&["watch", "r2-a", "--copy"]));
    watch.run_says(&["copied r2-a"]);
    for args in [
        "checkout -- contests/r2/b",
        "stash apply",
        "reset --hard",
        "restore --source=other contests",
        "restore contests",
        "merge other",
    ] {
        watch.all_at_once(|| sandbox.git(args));
        assert_contains(
            &watch.until("r2-b"),
            "git changed the sources, so r2-a stays",
        );
    }
    assert_eq!(
        sandbox.read(".clipboard"),
        sandbox.read("target/submit/r2-a.rs")
    );

    // An edit counts even while git is at work.
    watch.all_at_once(|| {
        sandbox.git("reset --hard HEAD~");
        sandbox.save("contests/r2/c", "u32::from(n) << 1");
    });
    watch.run_says(&["copied r2-c"]);
}
