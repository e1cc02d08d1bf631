use super::actor::verdicts;
use crate::common::{Outcome, Sandbox};
use std::fs;
use std::path::Path;

fn saved(sandbox: &Sandbox, file: &str) -> Option<String> {
    fs::read_to_string(sandbox.target().join("stress").join(file)).ok()
}

#[test]
fn shrinks_a_maze_that_a_rival_gets_wrong() {
    let code = r##"
        use testkit::proptest::prelude::*;
        fn generator() -> impl Strategy<Value = String> {
            let symbols = &[(".", 3), ("#", 1), ("123456789", 1)];
            let mazes = testkit::Maps { rows: 1..=20, columns: 1..=20, symbols, marks: "SE" };
            mazes.prop_map(|maze| maze.to_string().lines().map(|row| format!("say {row}\n")).collect())
        }
        testkit::stress_test!(generator(), |input| input.replace("say ", ""));
    "##;
    let sandbox = Sandbox::actor_with_test("sevens", "stress", code);
    let stress = |args: &[&str]| sandbox.xtask(&[&["stress", "sevens"], args].concat());
    stress(&["--cases", "20"]).assert(0, &["no difference from the reference in 20 cases"]);

    // This rival treats 7 as a wall.
    let script = r#"sed 's/7/#/g' | "$CARGO_TARGET_DIR/judge/sevens""#;
    sandbox.write("rival.sh", script);
    for seed in ["1", "2"] {
        let outcome = stress(&["--seed", seed, "--vs", "sh rival.sh"]);
        let input = saved(&sandbox, "sevens.in").unwrap();
        let outputs = ["output of the solution:", "output of `sh rival.sh`:"];
        outcome.assert(1, &outputs);
        outcome.assert(
            1,
            &[
                input.lines().next().unwrap(),
                &format!("--seed {seed}"),
                "testdata/sevens/",
            ],
        );
        let cells = input.replace("say ", "").replace('\n', "");
        assert!(cells.len() <= 12 && cells.contains('7'), "{input}");
    }
}

#[test]
fn shrinks_a_crash_a_time_out_and_a_broken_reference() {
    let code = r#"
        use testkit::proptest::prelude::*;
        fn generator() -> impl Strategy<Value = String> {
            let trouble = std::env::var("TROUBLE").unwrap();
            (0..8).prop_map(move |n| format!("say {n}\n{}", if n < 3 { "" } else { &trouble }))
        }
        fn reference(input: &str) -> String {
            println!("debugging output is not the answer");
            assert!(!input.contains("complain"), "out of my depth");
            input[4..5].to_string()
        }
        testkit::stress_test!(generator(), reference);
    "#;
    let sandbox = Sandbox::actor_with_test("trouble", "stress", code);
    for (trouble, phrases, answer) in [
        ("panic oh no", ["RE: ", "oh no"], Some("3\n")),
        ("loop", ["TLE: ", "time limit"], Some("3\n")),
        ("complain", ["the reference failed", "my depth"], None),
    ] {
        let mut command = sandbox.xtask_command(&["stress", "trouble", "--seed", "1"]);
        let outcome = Outcome::of(command.env("TROUBLE", trouble));
        outcome.assert(1, &phrases);
        assert_eq!(outcome.text().contains("keep it"), answer.is_some());
        assert_eq!(
            saved(&sandbox, "trouble.in"),
            Some(format!("say 3\n{trouble}"))
        );
        assert_eq!(saved(&sandbox, "trouble.ans").as_deref(), answer);
    }
    (sandbox.xtask(&["stress", "trouble"])).assert(1, &["the generator stopped"]);
}

#[test]
fn a_generator_alone_needs_a_rival_and_its_seed_repeats() {
    let code = r#"
        use testkit::proptest::string::string_regex;
        testkit::stress_test!(string_regex("say [0-9]{1,3}\n").unwrap());
    "#;
    let sandbox = Sandbox::actor_with_test("alone", "stress", code);
    let stress = |args: &[&str]| sandbox.xtask(&[&["stress", "alone"], args].concat());
    stress(&[]).assert(1, &["there is no reference", "--vs"]);
    stress(&["--vs", "./missing"]).assert(1, &["cannot run `./missing`"]);
    let blame = ["`false` fails on case 1", "fix `false` first"];
    stress(&["--vs", "false"]).assert(1, &blame);
    let unread = sandbox.status_unread(&["stress", "alone", "--vs", "true"]);
    assert_eq!(unread, Some(1));

    let inputs = |seed| {
        let rival = "sh -c 'tee -a inputs | cut -c 5-'";
        sandbox.write("inputs", "");
        stress(&["--seed", seed, "--cases", "5", "--vs", rival]).assert(0, &[]);
        fs::read_to_string(sandbox.path("inputs")).unwrap()
    };
    let first = inputs("1");
    assert_eq!(first.lines().count(), 5);
    assert_eq!(first, inputs("1"));
    assert_ne!(first, inputs("2"));

    let script = "readlink /proc/$$/fd/0 > stdin; sleep 600 & echo $$ $! > pids; wait";
    sandbox.write("hang.sh", script);
    sandbox.interrupt(&["stress", "alone", "--vs", "sh hang.sh"], "INT");
    if cfg!(target_os = "linux") {
        let input = fs::read_to_string(sandbox.path("stdin")).unwrap();
        let scratch = Path::new(input.trim_end()).parent().unwrap();
        assert!(!scratch.exists(), "{input} was left behind");
    }
}

#[test]
fn says_how_to_add_a_generator() {
    let outcome = Sandbox::actor("bare", "").xtask(&["stress", "bare"]);
    outcome.assert(1, &["xtask/templates/stress.rs", "bare/tests/stress.rs"]);
}

#[test]
fn any_program_can_make_the_inputs_and_the_smallest_failure_is_kept() {
    let sandbox = Sandbox::actor("seeded", "");
    // The rival is wrong for every input that holds a 7, and the seeds 97 and 107 give one.
    sandbox.write(
        "seeded/gen.sh",
        "echo say $1 $(seq $((($1 - 105) * ($1 - 105) / 16)))",
    );
    let stress = |flags: &[&str]| {
        let mut command = sandbox.xtask_command(&["stress", "--seed=97", "--cases=20"]);
        Outcome::of(command.args(flags).current_dir(sandbox.path("seeded")))
    };
    stress(&["--gen=sh gen.sh", "--vs=cut -c 5-"])
        .assert(0, &["in 20 cases", "distinct inputs: 20"]);
    stress(&["--gen=sh -c 'echo say $(($0 % 3))'", "--vs=cut -c 5-"])
        .assert(0, &["distinct inputs: 3"]);
    stress(&["--gen=sh -c 'echo say 1'", "--vs=cut -c 5-"])
        .assert(1, &["all 20 inputs were the same"]);
    let outcome = stress(&["--gen=sh gen.sh", "--vs=sed 's/say //; s/7/8/'"]);
    outcome.assert(
        1,
        &[
            "differ on case 1",
            "seeded --seed 97 --cases 20 --gen 'sh gen.sh' --vs",
        ],
    );
    assert_eq!(saved(&sandbox, "seeded.in").unwrap(), "say 107\n");

    stress(&["--gen=false", "--vs=cat"]).assert(1, &["the generator `false 97` failed"]);
    stress(&["--gen=sh gen.sh"]).assert(1, &["has no reference: use --vs"]);
}

#[test]
fn a_binary_in_src_bin_is_a_generator_or_a_rival_and_no_problem_of_its_own() {
    let sandbox = Sandbox::actor("twinned", "");
    sandbox.case("a", "say 1", "1");
    sandbox.write("twinned/src/bin/brute.rs", "fn main() { println!(\"1\") }");
    let generator = r#"fn main() { println!("say {}", std::env::args().last().unwrap()) }"#;
    sandbox.write("twinned/src/bin/gen.rs", generator);
    let stress = |cases| {
        sandbox.xtask(&[
            "stress",
            "twinned",
            "--gen=gen",
            "--vs=brute",
            "--seed=1",
            cases,
        ])
    };
    stress("--cases=1").assert(0, &["no difference from `brute`"]);
    stress("--cases=2").assert(1, &["the solution and `brute` differ on case 2"]);
    assert_eq!(verdicts(sandbox.xtask(&["judge"]).assert(0, &[])), "a=AC");
    let in_folder = Outcome::of(
        sandbox
            .xtask_command(&["bundle", "-o", "-"])
            .current_dir(sandbox.path("twinned")),
    );
    in_folder.assert(0, &["unknown verb"]);
}

#[test]
fn a_rival_that_is_wrong_once_is_blamed_for_it() {
    let sandbox = Sandbox::actor("steady", "");
    sandbox.write(
        "rival.sh",
        "if mkdir once; then echo wrong; else cut -c 5-; fi",
    );
    let outcome = sandbox.xtask(&[
        "stress",
        "steady",
        "--gen=echo say",
        "--vs=sh rival.sh",
        "--cases=3",
    ]);
    outcome.assert(1, &["`sh rival.sh` fails", "in two ways", "was not judged"]);
    assert_eq!(saved(&sandbox, "steady.ans"), None);
}

#[test]
fn the_reference_may_recurse_deeply() {
    let code = r#"
        fn depth(left: u32) -> u32 {
            std::hint::black_box([0u8; 200]);
            if left == 0 { 0 } else { 1 + depth(left - 1) }
        }
        use testkit::proptest::strategy::Just;
        static ANSWER: std::sync::LazyLock<u32> = std::sync::LazyLock::new(|| depth(100_000));
        testkit::stress_test!(Just("say 100000".to_owned()), |_| ANSWER.to_string());
    "#;
    let sandbox = Sandbox::actor_with_test("recursive", "stress", code);
    (sandbox.xtask(&["stress", "recursive", "--cases=1"])).assert(0, &[]);
    sandbox.cargo(&["test"]).assert(0, &[]);
}
