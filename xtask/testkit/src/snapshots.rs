//! Judging every case of a problem, and comparing each run with its snapshot.

use crate::solution::Solution;
use crate::transcript::{in_stored_order, is_snapshot_of, transcript};
use anyhow::{Result, ensure};
use itertools::Itertools;
use referee::freshness::workspace_root;
use referee::{Case, Settings, TestData, Verdict};
use std::io::{self, Write};
use std::panic::{self, RefUnwindSafe};
use std::path::Path;
use std::{env, fs};

/// Panics with every failing case. `assert_snapshot` takes a name and a text.
pub fn check_snapshots(solution: &Solution, assert_snapshot: impl Fn(&str, &str) + RefUnwindSafe) {
    let name = solution.name;
    if solution.settings.lacks_interactor() {
        // Written past the test harness, which hides what a passing test prints.
        let _ = writeln!(
            io::stderr(),
            "{name}: nothing was run: {}",
            Settings::INTERACTOR_ADVICE
        );
        return;
    }
    let TestData { cases, strays } =
        TestData::find(&solution.testdata).unwrap_or_else(|error| panic!("{error:#}"));
    assert!(
        !cases.is_empty() || !strays.is_empty(),
        "{name} has no cases: put the statement's sample in testdata/{name}/sample.in \
         and its answer in sample.ans"
    );
    let snapshots = solution.dir.join("tests/snapshots");
    let names = snapshot_names(&cases, &snapshots);

    let mut insta = insta::Settings::clone_current();
    insta.set_prepend_module_to_snapshot(false);
    insta.set_omit_expression(true);
    let _bound = insta.bind_to_scope();

    let shown = |path: &Path| {
        let path = path.strip_prefix(&solution.testdata).unwrap_or(path);
        format!("testdata/{name}/{}", path.display())
    };
    let strays = strays
        .iter()
        .map(|it| format!("{}: {}", shown(it), TestData::STRAY_ADVICE));
    let (mut failures, mut pending) = (strays.collect_vec(), Vec::new());
    for (case, snapshot) in cases.iter().zip(&names) {
        // Only an accepted run gets as far as insta, so no snapshot can hold a wrong answer.
        match accepted_transcript(solution, case) {
            Ok(transcript) => {
                let stored = snapshots.join(format!("{snapshot}.snap"));
                let transcript = match solution.settings.interactive {
                    true => in_stored_order(transcript, &stored),
                    false => transcript,
                };
                if panic::catch_unwind(|| assert_snapshot(snapshot, &transcript)).is_err() {
                    pending.push(case.name.as_str());
                }
            }
            Err(error) => failures.push(format!("{}: {error:#}", shown(&case.input))),
        }
    }
    if !pending.is_empty() {
        failures.push(format!(
            "the answers are right, but these snapshots are new or have changed: {}\n\
             Read them above, then accept them with: INSTA_UPDATE=always cargo test -p {name}",
            pending.join(", ")
        ));
    }
    // `cargo insta test --unreferenced` deals with these itself, but only if the tests pass.
    if env::var_os("INSTA_SNAPSHOT_REFERENCES_FILE").is_none() {
        let stale = stored_names(&snapshots).filter(|snapshot| !names.contains(snapshot));
        failures.extend(
            stale.map(|it| format!("{name}/tests/snapshots/{it}.snap has no case: delete it")),
        );
    }
    assert!(failures.is_empty(), "\n{}\n", failures.join("\n\n"));
}

fn accepted_transcript(solution: &Solution, case: &Case) -> Result<String> {
    ensure!(
        solution.settings.can_judge(case),
        "no answer: write the right output in {}.ans beside it",
        case.name
    );
    let judgement = referee::judge(&solution.program, case, &solution.settings)?;
    ensure!(
        judgement.verdict == Verdict::Accepted,
        "{}\n{}\nSolve it in {}.",
        judgement.verdict,
        judgement.detail,
        (solution.dir.strip_prefix(workspace_root(&solution.dir))?)
            .join("src/main.rs")
            .display()
    );
    Ok(transcript(&fs::read(&case.input)?, &judgement))
}

/// A name for each case's snapshot: its own, with `__` for `/`. Of cases that would share a name,
/// the one whose input is in the stored snapshot keeps it, and the others get `@2`, `@3` and so on.
fn snapshot_names(cases: &[Case], snapshots: &Path) -> Vec<String> {
    let plain = cases
        .iter()
        .map(|case| case.name.replace(['/', '\\'], "__"))
        .collect_vec();
    let mut names = plain.clone();
    for (name, mut sharing) in plain.iter().zip(0..).into_group_map() {
        if sharing.len() > 1 {
            let stored = snapshots.join(format!("{name}.snap"));
            sharing.sort_by_key(|&index: &usize| !is_snapshot_of(&cases[index].input, &stored));
            let free = (2..)
                .map(|number| format!("{name}@{number}"))
                .filter(|it| !plain.contains(it));
            for (&index, name) in sharing[1..].iter().zip(free) {
                names[index] = name;
            }
        }
    }
    names
}

fn stored_names(snapshots: &Path) -> impl Iterator<Item = String> {
    let files = fs::read_dir(snapshots).into_iter().flatten().flatten();
    files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".snap")?.to_owned()))
}
