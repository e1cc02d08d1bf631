//! `cargo xtask submit`, `bundle --copy` and `run`.

use super::DOUBLES;
use crate::common::{Outcome, Sandbox};
use std::fs::File;

#[cfg(target_os = "linux")]
#[test]
fn submit_copies_and_opens_the_submit_page_unless_a_case_fails() {
    use crate::common::{assert_contains, wait_until};

    let sandbox = Sandbox::round();
    sandbox.fake("xdg-open", "echo \"$@\" > opening && mv opening opened");
    sandbox
        .xtask(&["submit", "a"])
        .assert(1, &["still the template"]);
    sandbox.save("a", DOUBLES);
    sandbox
        .xtask(&["submit", "a"])
        .assert(0, &["copied a to the clipboard"]);
    assert_eq!(
        sandbox.read(".clipboard"),
        sandbox.read("target/submit/a.rs")
    );
    wait_until("the page is opened", || sandbox.path("opened").exists());
    assert_eq!(
        sandbox.read("opened"),
        "https://codeforces.com/contest/7/submit/a\n"
    );

    sandbox.save("b", "n");
    let failed = sandbox.xtask(&["submit", "b", "--with=touch sent"]);
    failed.assert(1, &["gets WA", "Nothing was submitted"]);
    assert!(!failed.text().contains("--no-test"));
    assert!(!sandbox.path("sent").exists());
    assert_contains(&sandbox.read(".clipboard"), "compile_error!");
}

#[test]
fn a_client_gets_each_value_as_one_word_and_gives_the_status() {
    let sandbox = Sandbox::round();
    sandbox.save("a", DOUBLES);
    let url = "https://example.com/p/x?q=$(touch run) {file}";
    let manifest = sandbox
        .read("a/Cargo.toml")
        .replace("https://codeforces.com/contest/7/problem/a", url);
    sandbox.write("a/Cargo.toml", manifest);
    sandbox.fake("client", "printf '<%s>' \"$@\"; exit 3");
    let words = format!(
        "<{url}><-p=x><{}>",
        sandbox.path("target/submit/a.rs").display()
    );
    sandbox
        .xtask(&["submit", "a", "--with", "client {url} -p={problem} {file}"])
        .assert(3, &[&words]);
    // A client may exit with 0 although the judge has refused the file.
    sandbox
        .xtask(&["submit", "a", "--with=true"])
        .assert(0, &["handed over", "check on the judge"]);
    sandbox
        .xtask(&["submit", "a", "--with=no-such-client"])
        .assert(1, &["cannot run no-such-client"]);
}

#[test]
fn domjudge_compares_words_in_any_case() {
    let sandbox = Sandbox::round();
    let manifest = "[package]\nname = 'a'\nedition = '2021'\nmetadata.judge.judge = 'domjudge'";
    sandbox.write("a/Cargo.toml", manifest);
    sandbox.write("testdata/a/1.ans", "Yes\n200\n");
    sandbox.save("a", r#"format!("YES {n}")"#);
    sandbox.xtask(&["judge", "a"]).assert(0, &["1 AC"]);
}

#[test]
fn bundle_says_copied_only_if_the_text_can_be_pasted() {
    let sandbox = Sandbox::round();
    // A solution that is written in `main` may leave the template's `solve` behind.
    let solve = &problems::MAIN_TEMPLATE[problems::MAIN_TEMPLATE.find("fn solve").unwrap()..];
    sandbox.save("a", DOUBLES);
    sandbox.write(
        "a/src/main.rs",
        format!("{} #[cfg(any())] {solve}", sandbox.read("a/src/main.rs")),
    );
    let copy = || sandbox.xtask(&["bundle", "a", "--copy"]);
    sandbox.fake("pbcopy", "cat > lost");
    copy().assert(0, &["not copied"]);
    sandbox.fake_clipboard();
    copy().assert(0, &["\ncopied a"]);
    assert_eq!(
        sandbox.read(".clipboard"),
        sandbox.read("target/submit/a.rs")
    );
}

#[test]
fn run_has_no_limits_and_prints_only_what_the_solution_does() {
    let sandbox = Sandbox::round();
    sandbox.write(
        "a/Cargo.toml",
        sandbox.read("a/Cargo.toml").replace("2048", "1"),
    );
    sandbox.save(
        "a",
        "{ let unused = 1; std::hint::black_box(&mut [n; 30_000_000])[7] }",
    );
    sandbox.write("marked.in", "\u{feff}7\r\n");
    assert_eq!(
        sandbox
            .xtask(&["run", "a", "marked.in"])
            .assert(0, &["unused"])
            .stdout,
        "7\n"
    );
    let mut in_folder = sandbox.xtask_command(&["run"]);
    in_folder
        .current_dir(sandbox.path("a"))
        .stdin(File::open(sandbox.path("samples/1.in")).unwrap());
    assert_eq!(Outcome::of(&mut in_folder).stdout, "200\n");
    let piped = [
        "-c",
        "echo 123 | \"$0\" run a /dev/stdin",
        env!("CARGO_BIN_EXE_xtask"),
    ];
    assert_eq!(
        Outcome::of(sandbox.command("sh").args(piped)).stdout,
        "123\n"
    );
    sandbox.xtask(&["run", "a"]).assert(101, &["panicked"]);
}
