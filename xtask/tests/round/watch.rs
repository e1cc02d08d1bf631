//! `cargo xtask watch`: click, edit, paste.

use super::DOUBLES;
use crate::common::{Outcome, Sandbox, Watch, assert_contains, wait_until};
use serde_json::json;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

const BUNDLE: &str = "target/submit/a.rs";
/// Leaves a file with its process's number, and never ends.
const LOOPS: &str = r#"{ std::fs::write("looping", format!("{}\n", std::process::id())).unwrap();
    while n > 0 { std::thread::park() } n }"#;

#[test]
fn the_clipboard_is_never_wrong() {
    follow_the_clipboard(&Sandbox::round(), None, "pbcopy", "pbpaste");
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn with_tools_a_real_clipboard_is_never_wrong() {
    let mut server = Command::new("Xvfb");
    server
        .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
        .stdout(Stdio::piped());
    let (mut server, _killed_on_drop) = process::ProcessGroup::spawn(&mut server).unwrap();
    let number = BufReader::new(server.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let sandbox = Sandbox::round();
    fs::remove_dir_all(sandbox.path(".fakes")).unwrap();
    let xclip = "xclip -selection clipboard";
    follow_the_clipboard(
        &sandbox,
        Some(&format!(":{number}")),
        &format!("{xclip} >&- 2>&-"),
        &format!("{xclip} -out"),
    );
}

/// `copy` and `paste` are the contestant's own commands.
fn follow_the_clipboard(sandbox: &Sandbox, display: Option<&str>, copy: &str, paste: &str) {
    let variables = display.map(|number| ("DISPLAY", number));
    let shell =
        |line: &str| Outcome::of(sandbox.command("sh").args(["-c", line]).envs(variables)).stdout;
    let start = || {
        let mut command = sandbox.xtask_command(&["watch", "--copy"]);
        command.envs(variables);
        Watch::start(command)
    };
    let mut watch = start();
    let assert_a_is_copied = |watch: &Watch| {
        watch.run_says(&["copied a to the clipboard, for codeforces, edition 2021"]);
        assert_eq!(shell(paste), sandbox.read(BUNDLE));
    };
    sandbox.save("a", DOUBLES);
    assert_a_is_copied(&watch);

    sandbox.write("libs/grid-common/src/lib.rs", "pub const TWO: u32 = 3;\n");
    watch.run_says(&["WA", "400", "600", "type `copy`"]);
    assert_eq!(
        shell(paste),
        "compile_error!(\"do not submit: a gets WA on 1\");\n"
    );
    assert!(!sandbox.path(BUNDLE).exists());

    // Only the bundle's own run makes the second save, which is the last moment that one can come.
    sandbox.save("a", "u32::from(n) + 1");
    watch.run_says(&["WA"]);
    sandbox.write(
        "next.rs",
        sandbox.read("a/src/main.rs").replace("+ 1", "+ 2"),
    );
    sandbox.save("a", r#"{ if !cfg!(debug_assertions) { std::fs::rename("next.rs", "a/src/main.rs").unwrap() } u32::from(n) * 2 }"#);
    let said = watch.run_says(&["1 AC", "found `202`"]);
    assert!(
        !said.contains("copied") && shell(paste).starts_with("compile_error!"),
        "{said}"
    );

    sandbox.save("a", "u32::from(n) * 2");
    assert_a_is_copied(&watch);
    shell(&format!("printf mine | {copy}"));
    wait_until("the text is copied", || shell(paste) == "mine");
    sandbox.save("a", "n * 2");
    watch.run_says(&["attempt to multiply with overflow"]);
    assert_eq!(shell(paste), "mine");

    sandbox.save("a", "2 * u32::from(n)");
    assert_a_is_copied(&watch);
    watch.press_ctrl_c();
    assert_eq!(shell(paste), sandbox.read(BUNDLE));

    // No problem is active, so nothing can confirm the bundle.
    sandbox.save("a", "n");
    let _watch = start();
    assert_contains(&shell(paste), "compile_error!");
}

#[test]
fn only_an_edit_of_one_problem_makes_it_the_active_one() {
    let sandbox = Sandbox::round();
    sandbox.xtask(&["new", "d"]).assert(0, &[]);
    for problem in ["a", "b", "d"] {
        sandbox.save(problem, DOUBLES);
    }
    sandbox.cargo(&["fmt", "-p", "a", "-p", "d"]).assert(0, &[]);
    let mut watch = Watch::start(sandbox.xtask_command(&["watch", "a", "--copy"]));
    watch.run_says(&["copied a"]);

    // The formatter changes `b` alone, and the save of `a` changes no byte.
    sandbox.cargo(&["fmt", "-p", "a", "-p", "b"]).assert(0, &[]);
    sandbox.write("a/src/draft", sandbox.read("a/src/main.rs"));
    fs::rename(sandbox.path("a/src/draft"), sandbox.path("a/src/main.rs")).unwrap();
    watch.type_line("copy");
    assert!(watch.until("copied ").starts_with("copied a"));

    watch.all_at_once(|| {
        sandbox.save("b", "u32::from(n) + 200");
        sandbox.save("d", "n");
    });
    watch.until("several problems changed at once, so a stays active");
    assert_eq!(sandbox.read(".clipboard"), sandbox.read(BUNDLE));

    sandbox.save("b", "u32::from(n) + 100");
    watch.run_says(&["b (500 s", "WA"]);
    assert_contains(&sandbox.read(".clipboard"), "do not submit: b");
    watch.type_line("d");
    watch.run_says(&["untested: no cases", "copied d"]);
}

#[test]
fn a_loop_holds_up_neither_a_post_nor_a_save_nor_ctrl_c() {
    let sandbox = Sandbox::round();
    fs::create_dir(sandbox.path("tmp")).unwrap();
    let mut command = sandbox.xtask_command(&["watch", "--in", "round"]);
    command.env("TMPDIR", sandbox.path("tmp"));
    let mut watch = Watch::start(command);
    let start_looping = || {
        sandbox.write("looping", "");
        sandbox.save("a", LOOPS);
        wait_until("the solution loops", || {
            sandbox.read("looping").ends_with('\n')
        });
        sandbox.read("looping")
    };
    let is_gone = |id: &str| {
        !Outcome::of(Command::new("sh").args(["-c", &format!("kill -0 {id}")])).succeeded()
    };

    let first = start_looping();
    watch.post(&json!({"name": "C. New", "tests": [], "batch": {"id": "one", "size": 1}}));
    watch.until("round/c-new/src/main.rs");
    sandbox.save("a", "{ let unused = 1; u32::from(n) * 2 }");
    let said = watch.run_says(&["1 of 1 samples passed"]);
    assert_eq!(
        (
            said.matches("unused variable").count(),
            said.matches(" ms ").count()
        ),
        (1, 2),
        "{said}"
    );
    assert!(is_gone(&first) && sandbox.read(".clipboard").is_empty());

    let second = start_looping();
    watch.press_ctrl_c();
    assert!(is_gone(&second) && !sandbox.path(BUNDLE).exists());
    // A linker that is killed may leave files there, but no folder.
    let left = fs::read_dir(sandbox.path("tmp"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    assert_eq!(left.filter(|path| path.is_dir()).count(), 0);
}

#[test]
fn typed_lines_run_again_copy_and_submit() {
    let sandbox = Sandbox::round();
    let client = "[workspace.metadata.judge]\nsubmit-with = 'cp {file} sent-{problem}'\n";
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + client);
    let mut watch = Watch::start(sandbox.xtask_command(&["watch", "a"]));
    watch.until("a/src/main.rs is still the template");
    watch.type_line("copy");
    watch.until("a/src/main.rs is still the template");

    sandbox.save("a", "n");
    watch.run_says(&["WA"]);
    watch.type_line("");
    watch.run_says(&["WA"]);
    watch.type_line("copy");
    watch.run_says(&["untested", "copied a"]);
    assert_eq!(sandbox.read(".clipboard"), sandbox.read(BUNDLE));
    watch.type_line("submit");
    watch.until("a has not passed, so it is not submitted");
    assert!(!sandbox.path("sent-a").exists());

    watch.all_at_once(|| {
        sandbox.write("testdata/a/try.in", "21");
        sandbox.save("a", DOUBLES);
    });
    watch.run_says(&["try: no answer file", "42", "1 of 1 samples passed"]);
    watch.type_line("submit");
    watch.until("the client for a ended with exit status: 0");
    assert_eq!(sandbox.read("sent-a"), sandbox.read(BUNDLE));

    sandbox.write("a/Cargo.toml", "[package");
    watch.run_says(&["unclosed table"]);
    assert!(
        !sandbox.path(BUNDLE).exists() && sandbox.read(".clipboard").starts_with("compile_error!")
    );
}

#[test]
fn a_wait_for_a_lock_says_so() {
    let sandbox = Sandbox::round();
    sandbox.save("a", DOUBLES);
    let mut watch = Watch::start(sandbox.xtask_command(&["watch", "a"]));
    watch.run_says(&["passed"]);
    for (lock, wait) in [
        (
            "target/xtask/build.lock",
            "waiting for another xtask's build",
        ),
        (
            "target/judge-debug/.cargo-lock",
            "cargo is waiting for file lock",
        ),
    ] {
        let lock = process::lock_file(&sandbox.path(lock), &Default::default(), || {}).unwrap();
        watch.type_line("");
        watch.until(wait);
        drop(lock);
        watch.run_says(&["passed"]);
    }
}

#[test]
fn an_unknown_name_ends_it_at_once() {
    Sandbox::round()
        .xtask(&["watch", "zz", "--port", "0"])
        .assert(1, &["no problem is named `zz`"]);
}
