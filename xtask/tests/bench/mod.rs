//! `cargo xtask bench`, run on a workspace whose one problem doubles a number.

use crate::common::{Outcome, Sandbox, assert_contains};

const MANIFEST: &str = r#"
[workspace]

[package]
name = "double"
edition = "2021"
"#;

const PLAN: &str = r#"
[package.metadata.bench]
generator = "examples/numbers.rs"
rivals = ["examples/sum.rs", "examples/square.rs", "shift.cpp"]
"#;

const GENERATOR: &str = r#"
fn main() {
    let args: Vec<String> = std::env::args().collect();
    for number in &args[2..] {
        std::fs::write(format!("{}/n{number}.in", args[1]), number).unwrap();
    }
}
"#;

#[test]
fn times_the_rivals_that_agree_and_names_one_that_does_not() {
    let sandbox = Sandbox::with_plan(PLAN);
    let report = sandbox.bench(&["--skip", "square", "--", "2", "3"], 0);
    assert_eq!(row(&report, " "), ["release", "bundle", "sum", "empty"]);
    for input in ["n2", "n3"] {
        let cells = row(&report, input);
        assert_eq!(cells.len(), 8, "{report}");
    }
    assert_eq!(row(&report, "geometric mean").len(), 4);
    assert_eq!(row(&report, "peak memory").len(), 8);
    assert_contains(&report, "skipping shift.cpp: no C++ compiler");

    // Twice 2 is its square, and twice 3 is not.
    let report = sandbox.bench(&["--", "2", "3"], 1);
    assert_contains(&report, "square disagrees with the release build");
    assert_contains(&report, "n3: line 1: expected `6`, found `9`");

    let failing = format!("'{}' no-such-task", env!("CARGO_BIN_EXE_xtask"));
    let report = sandbox.bench(&["--vs", &failing, "--", "2"], 1);
    assert_contains(&report, "no-such-task fails on");
}

#[test]
fn an_example_is_timed_by_a_plan_of_its_own() {
    let plan = PLAN.replace("bench]", "bench.examples.sum]");
    let sandbox = Sandbox::with_plan(&plan.replace("\"examples/sum.rs\", ", ""));
    for args in [&["--", "2"][..], &["sum", "--", "2"]] {
        let report = sandbox.bench(args, 0);
        assert_eq!(row(&report, " "), ["release", "square", "empty"]);
        assert_contains(&report, "sum: CPU ms");
    }
    let report = Sandbox::with_plan(&plan.replace(".sum]", ".cube]")).bench(&[], 1);
    assert_contains(&report, "has no example `cube`");
}

#[test]
fn without_a_generator_the_inputs_are_the_valid_test_cases() {
    let sandbox = Sandbox::with_plan("");
    sandbox.write("testdata/double/sample.in", "4");
    sandbox.write("testdata/double/sample.ans", "8");
    sandbox.write("testdata/double/broken.in", "four");
    sandbox.write("testdata/double/broken.err", "not a number");
    let report = sandbox.bench(&["double"], 0);
    assert_eq!(row(&report, "sample").len(), 6);
    assert!(!report.contains("broken"), "{report}");

    assert_contains(&sandbox.bench(&[], 1), "no problem has rivals");
    let report = sandbox.bench(&["double", "--", "2"], 1);
    assert_contains(&report, "double has no generator");
}

#[test]
fn mistakes_are_explained() {
    let sandbox = Sandbox::with_plan(PLAN);
    assert_contains(&sandbox.bench(&["dubble"], 1), "are: double");
    let report = sandbox.bench(&["--skip", "cube"], 1);
    assert_contains(&report, "there are: sum, square, shift");
    assert_contains(&sandbox.bench(&[], 1), "no CASE.in in");

    let interactive = Sandbox::with_plan("[package.metadata.judge]\ninteractive = true");
    assert_contains(&interactive.bench(&["double"], 1), "double is interactive");
    let report = Sandbox::with_plan(&PLAN.replace("rivals", "rival")).bench(&[], 1);
    assert_contains(&report, "unknown field `rival`");
    let report = Sandbox::with_plan(&PLAN.replace("numbers", "digits")).bench(&[], 1);
    assert_contains(&report, "has the path examples/digits.rs");
}

impl Sandbox {
    fn with_plan(plan: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("Cargo.toml", format!("{MANIFEST}{plan}"));
        sandbox.write("src/main.rs", program("2 * n"));
        sandbox.write("examples/sum.rs", program("n + n"));
        sandbox.write("examples/square.rs", program("n * n"));
        sandbox.write("shift.cpp", "");
        sandbox.write("examples/numbers.rs", GENERATOR);
        sandbox
    }

    /// What the command prints on both streams, given that it exits with `status`.
    #[track_caller]
    fn bench(&self, args: &[&str], status: i32) -> String {
        let mut command = self.xtask_command(&["bench", "--rounds=2"]);
        (command.args(args).current_dir(self.path("src"))).env("CXX", self.path("no-compiler"));
        Outcome::of(&mut command).assert(status, &[]).text()
    }
}

fn program(answer: &str) -> String {
    format!(
        r#"fn main() {{
            match std::io::stdin().lines().next().unwrap().unwrap().parse::<u32>() {{
                Ok(n) => println!("{{}}", {answer}),
                Err(_) => {{ eprintln!("not a number"); std::process::exit(1) }}
            }}
        }}"#
    )
}

/// The words after `label` on the first line that starts with it.
#[track_caller]
fn row<'a>(report: &'a str, label: &str) -> Vec<&'a str> {
    let rest = report.lines().find_map(|line| line.strip_prefix(label));
    rest.expect(report).split_whitespace().collect()
}
