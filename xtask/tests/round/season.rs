//! `cargo xtask watch` in a workspace that holds earlier rounds.

use crate::common::{Outcome, Sandbox, Watch, assert_contains, wait_until};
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
    wait_until("the bundle is withdrawn", || {
        sandbox.read(".clipboard").contains("a-new is no longer a")
    });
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

    let mut watch = Watch::start(sandbox.xtask_command(&["watch", "r2-a", "--copy"]));
    watch.run_says(&["copied r2-a"]);
    // The clipboard's file is in the root, so cargo now reads the workspace again, and would fail
    // while git replaces a source. A typed line is answered only after that.
    watch.type_line("nothing");
    watch.until("no problem is named");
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

#[test]
fn a_member_is_found_when_its_source_comes_after_its_manifest() {
    let sandbox = Sandbox::round();
    let watch = Watch::start(sandbox.xtask_command(&["watch"]));
    watch.all_at_once(|| {
        sandbox.write(
            "late/Cargo.toml",
            "[package]\nname = 'late'\nedition = '2021'",
        );
        let manifest = sandbox.read("Cargo.toml");
        sandbox.write(
            "Cargo.toml",
            manifest.replace("members = [", "members = ['late', "),
        );
    });
    watch.until("no targets specified");
    sandbox.save("late", "n");
    watch.run_says(&["target/submit/late.rs"]);
}

#[test]
fn the_template_and_the_library_of_the_docs_lead_to_a_bundle() {
    let sandbox = Sandbox::season();
    let page = include_str!("../../../docs/adding-a-problem.md");
    let section = page
        .split("\n## ")
        .find(|text| text.starts_with("Your own"));
    for block in section.unwrap().split("```").skip(1).step_by(2) {
        let (info, text) = block.split_once('\n').unwrap();
        match info.split_once(' ') {
            None => _ = Outcome::of(sandbox.command("sh").args(["-ec", text])).assert(0, &[]),
            Some(("toml", path)) => sandbox.write(path, sandbox.read(path) + text),
            Some((_, path)) => sandbox.write(path, text),
        }
    }
    let new = ["new", "a", "--in=contests/r3", "--samples=samples"];
    sandbox.xtask(&new).assert(0, &[]);
    let bundle = || sandbox.xtask(&["bundle", "r3-a"]);
    bundle().assert(1, &["is still the template"]);

    let main = "contests/r3/a/src/main.rs";
    let answer = r#"println!("{}", numbers[0] * 2)"#;
    sandbox.write(
        main,
        sandbox
            .read(main)
            .replace(r#"todo!("answer {numbers:?}")"#, answer),
    );
    bundle().assert(0, &["1 of 1 samples passed"]);
    assert_contains(&sandbox.read("target/submit/r3-a.rs"), "pub fn numbers()");
}

#[test]
fn an_output_that_differs_in_its_decimals_is_handed_over_as_unconfirmed() {
    let sandbox = Sandbox::season();
    sandbox.write("samples/1.ans", "3.1415926535\n");
    let new = [
        "new",
        "d",
        "--in=contests/r2",
        "--samples=samples",
        "--judge=codeforces",
    ];
    sandbox.xtask(&new).assert(0, &[]);
    sandbox.save("contests/r2/d", r#"{ let _ = n; "3.1415930000" }"#);
    let watch = Watch::start(sandbox.xtask_command(&["watch", "r2-d", "--copy"]));
    let said = watch.run_says(&["1 unconfirmed", "float-tolerance", "copied r2-d"]);
    assert!(!said.contains(" AC "), "{said}");
}
