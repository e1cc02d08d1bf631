//! Solutions that go around the buffers of `Input` and `Output`, and ones that only seem to.

use super::library::{add_solution, bundle_quickly, workspace_with_library};
use crate::common::{Outcome, Sandbox};

/// The case's items are on line 2, and its body on line 4. No sample would take the branch.
const FRAME: &str = "use grid_common as gc;
ITEMS
fn main() -> std::process::ExitCode { gc::run(|input, output| {
BODY
Ok(()) }) }";

const USUAL: &str = "let n: i64 = input.read()?; output.print(n)?;";
const PROCONIO: &str = "proconio = '0.5'";

fn bundle(project: &Sandbox, manifest: &str, items: &str, body: &str) -> Outcome {
    let source = FRAME.replace("ITEMS", items).replace("BODY", body);
    add_solution(project, "around", manifest, &source);
    bundle_quickly(project, "around")
}

#[test]
fn a_call_that_main_reaches_is_refused_with_its_line() {
    let project = workspace_with_library("bypass");
    let quit = "use std::process::exit as quit;";
    let exit = "use std::process::exit; struct Maze; impl Maze { fn exit(&self) {} }";
    for (items, branch, phrases) in [
        (
            "fn print(n: i64) { print!(\"{n}\") }",
            "print(n)",
            ["out of order", "main.rs:2"],
        ),
        ("", "println!()", ["out of order", "main.rs:4"]),
        (
            "",
            "let _ = std::io::stdout();",
            ["`stdout()`", "main.rs:4"],
        ),
        (quit, "quit(0)", ["`process::exit`", "main.rs:4"]),
        (quit, "Some(0).map(quit);", ["`process::exit`", "main.rs:4"]),
        (
            exit,
            "Maze.exit(); exit(0)",
            ["`process::exit`", "main.rs:4"],
        ),
        (
            "",
            "std::io::stdin().lines().count();",
            ["loses input", "main.rs:4"],
        ),
        #[cfg(unix)]
        (
            "#[allow(unsafe_code)] fn raw() -> std::fs::File { unsafe { std::os::fd::FromRawFd::from_raw_fd(1) } }",
            "raw();",
            ["raw descriptor", "main.rs:2"],
        ),
    ] {
        let body = format!("{USUAL} if n < 0 {{ {branch} }}");
        bundle(&project, "", items, &body).assert(1, &phrases);
    }
    let in_cell = "let output = std::cell::RefCell::new(output); \
        output.borrow_mut().print(1)?; if input.at_end()? { println!() }";
    bundle(&project, "", "", in_cell).assert(1, &["out of order", "main.rs:4"]);
}

#[test]
fn an_input_of_the_solutions_own_accounts_for_one_call_of_stdin() {
    let project = workspace_with_library("own input");
    for (branch, status) in [("", 0), ("stdin().lines().count();", 1)] {
        let source = format!(
            "use std::io::{{BufReader, stdin}};
            fn main() {{ if grid_common::Input::new(BufReader::new(stdin())).at_end().unwrap() {{ {branch} }} }}"
        );
        add_solution(&project, "own", "", &source);
        let phrases = ["loses input"];
        let outcome = bundle_quickly(&project, "own");
        outcome.assert(status, &phrases[..status as usize]);
    }
}

#[test]
fn proconio_is_seen_to_read_stdin_whether_it_is_bundled_or_the_judges() {
    let project = workspace_with_library("bypass by proconio");
    let body = format!("{USUAL} if n < 0 {{ proconio::read_value!(u8); }}");
    let asks = "let _ = input; output.print('?')?; proconio::input_interactive! { n: u8 } output.print(n)?;";
    for keys in ["", "judge = 'atcoder'\njudge-crates = true"] {
        let manifest = format!("{PROCONIO}\n[package.metadata.judge]\n{keys}");
        bundle(&project, &manifest, "", &body).assert(1, &["loses input", "main.rs:4"]);
        let interactive = format!("{manifest}\ninteractive = true");
        bundle(&project, &interactive, "", asks).assert(1, &["holds the last answer", "main.rs:4"]);
    }
    bundle(&project, PROCONIO, "", asks).assert(0, &[]);
}

#[test]
fn namesakes_and_code_that_never_runs_bundle() {
    let project = workspace_with_library("no bypass");
    let maze = "struct Maze; impl Maze { fn exit(_: i64) {} }";
    let dump = "#[allow(dead_code)] fn dump() { println!() }\n// mod brute;";
    project.write("solutions/around/src/brute.rs", "pub fn f() { println!() }");
    let body = format!("{USUAL} Maze::exit(n); if cfg!(feature = \"local\") {{ println!() }}");
    let items = format!("{maze} {dump}");
    bundle(&project, "[features]\nlocal = []", &items, &body).assert(0, &[]);

    let only_println = "let _ = output; println!(\"{}\", input.read::<u8>()?); if input.at_end()? { std::process::exit(0) }";
    bundle(&project, "", "", only_println).assert(0, &[]);
}

#[test]
fn judge_explains_a_wrong_answer_that_comes_of_it() {
    let project = workspace_with_library("explained");
    bundle(&project, "", "", &format!("{USUAL} println!(\"2\");"));
    project.write("testdata/around/sample.in", "1\n");
    project.write("testdata/around/sample.ans", "1\n2\n");
    let phrases = [
        "WA",
        "the likely cause: `print!` and `println!`",
        "main.rs:4",
    ];
    project.xtask(&["judge", "around"]).assert(1, &phrases);
}
