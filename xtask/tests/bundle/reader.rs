//! A bundle leaves out the reader's local shell, and must still read what cargo's build reads.

use super::functions::build_under_cargo;
use super::library::{add_solution, bundle_of, workspace_with_library};
use cargo_metadata::Edition;
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::process::Command;

const PROGRAM: &str = include_str!("programs/every_call.rs");
const CASES: u64 = 1500;

const NUMBERS: [&str; 3] = ["1", "2", "3"];
const ROWS: [&str; 4] = [".#", "S.", "##", ". #"];
const ODD_WORDS: [&[u8]; 16] = [
    b"0",
    b"-7",
    b"+3",
    b"256",
    b"1e999",
    b"0.5",
    b"x",
    b"9223372036854775808",
    b"000000000000000000000000002",
    b"\xc3\xa9",
    b"\xc2\xa0\xc1\xa6",
    b"\xff",
    b"\0",
    b"\x1a",
    b"\xef\xbb\xbf",
    b"",
];
const BLANKS: [&str; 10] = [
    " ", "\n", "\n", "\r\n", "\r\n", "\r", "\t", " \n\n", "\u{a0}", "\u{3000}",
];

#[test]
fn a_bundle_prints_what_cargos_build_prints_with_the_same_status() {
    let project = workspace_with_library("reader");
    add_solution(&project, "every-call", "", PROGRAM);
    let of_cargo = build_under_cargo(project.cargo_command(&[]), "every-call");
    let source = bundle_of(&project, "every-call");
    let of_bundle = bundler::compile(&source, Edition::E2021, &[], &Default::default()).unwrap();
    let arms = PROGRAM.lines().filter(|line| line.contains("\" => "));
    let all_calls = Vec::from_iter(arms.filter_map(|arm| arm.split('"').nth(1)));

    let mut succeeded = BTreeSet::new();
    for seed in 0..CASES {
        let mut random = Rng::with_seed(seed);
        let calls = [(); 3].map(|()| random.choice(&all_calls).copied().unwrap());
        let mut input = untidy_input(&mut random);
        let is_utf16 = random.u8(..20) == 0;
        if is_utf16 {
            let text = format!("\u{feff}{}", String::from_utf8_lossy(&input));
            input = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        project.write("input", &input);
        let expected = run(&of_cargo, &calls, &project.path("input"));
        let found = run(of_bundle.path(), &calls, &project.path("input"));

        assert!(matches!(expected.0, Some(0 | 1)), "seed {seed} crashes");
        let stops_at_once = found == (Some(1), String::new());
        if !(is_utf16 && stops_at_once) {
            assert_eq!(found, expected, "seed {seed}: {calls:?}");
        }
        succeeded.extend(Some(calls[0]).filter(|_| !found.1.is_empty()));
    }
    assert_eq!(succeeded, BTreeSet::from_iter(all_calls));
}

/// Before 2021 a closure captures all of `self`, which the reader must allow for.
#[test]
fn every_call_bundles_for_the_oldest_edition() {
    let project = workspace_with_library("oldest edition");
    add_solution(&project, "every-call", "", PROGRAM);
    let outcome = project.xtask(&["bundle", "every-call", "--edition=2015"]);
    outcome.assert(0, &["edition 2015"]);
}

/// A few numbers or rows of a map, with odd words among them and any blanks between.
fn untidy_input(random: &mut Rng) -> Vec<u8> {
    let mut input = Vec::new();
    match random.u8(..10) {
        0 => input.extend("\u{feff}".bytes()),
        // The first words then straddle the end of the reader's first chunk.
        1 => input.resize((1 << 16) - random.usize(..8), b'\n'),
        _ => {}
    }
    let usual: &[&str] = if random.u8(..3) == 0 { &ROWS } else { &NUMBERS };
    for _ in 0..random.usize(..12) {
        match random.u8(..8) {
            0 => input.extend(random.choice(ODD_WORDS).unwrap()),
            _ => input.extend(random.choice(usual).unwrap().bytes()),
        }
        input.extend(random.choice(BLANKS).unwrap().bytes());
    }
    match random.u8(..5) {
        0 => input.push(0x1a),
        1 => drop(input.pop()),
        _ => {}
    }
    input
}

/// The status and the standard output.
fn run(program: &Path, calls: &[&str], input: &Path) -> (Option<i32>, String) {
    let mut command = Command::new(program);
    command.args(calls).stdin(File::open(input).unwrap());
    let output = command.output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
    )
}
