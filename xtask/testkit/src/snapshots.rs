//! Judging every case of a problem, and comparing each run with its snapshot.

use crate::solution::Solution;
use crate::transcript::{in_stored_order, is_snapshot_of, transcript};
use anyhow::{Result, ensure};
use comparison::visible;
use itertools::Itertools;
use process::Cancel;
use referee::{Case, Verdict};
use std::panic::{self, RefUnwindSafe};
use std::path::Path;
use std::{env, fs};

/// Panics with every failing case. `assert_snapshot` takes a name and a text.
pub fn check_snapshots(manifest: &str, assert_snapshot: impl Fn(&str, &str) + RefUnwindSafe) {
    let mut insta = insta::Settings::clone_current();
    insta.set_prepend_module_to_snapshot(false);
    insta.set_omit_expression(true);
    let _bound = insta.bind_to_scope();
    let matches =
        |name: &str, text: &str| panic::catch_unwind(|| assert_snapshot(name, text)).is_ok();
    Solution::test(manifest, |solution| check(solution, matches));
}

fn check(solution: &Solution, matches: impl Fn(&str, &str) -> bool) -> Result<()> {
    let Solution { suite, folder, .. } = solution;
    let name = &solution.problem.name;
    let snapshots = solution.problem.dir.join("tests/snapshots");
    let names = snapshot_names(&suite.data.cases, &snapshots);
    if let Err(reason) = suite.ensure_has_cases() {
        solution.tell(&format!("nothing was run: {reason}"));
    }

    let executable = solution.build()?;
    let cancel = Cancel::default();
    let mut failures = Vec::new();
    let mut changed = Vec::new();
    for ((case, outcome), snapshot) in suite.run(&executable, &cancel).zip(&names) {
        let outcome = outcome?;
        let detail = &outcome.detail;
        match outcome.verdict {
            Verdict::Accepted => {}
            Verdict::Unanswered => {
                solution.tell(&format!("skipped {case}, which has no answer file"))
            }
            Verdict::Unconfirmed => solution.tell(&format!("{case} is unconfirmed: {detail}")),
            verdict => failures.push(format!(
                "testdata/{name}/{case}: {verdict}\n{detail}\n\
                 Solve it in {folder}/src/main.rs, or set `unsolved = true` to skip the problem."
            )),
        }
        // Only an accepted run gets as far as insta, so no snapshot can hold a wrong answer.
        if outcome.verdict != Verdict::Accepted {
            continue;
        }
        let stored = snapshots.join(format!("{snapshot}.snap"));
        let mut transcript = transcript(&fs::read(&case.input)?, &outcome);
        if suite.settings.is_interactive() {
            transcript = in_stored_order(transcript, &stored);
        }
        if !stored.exists() && records_unasked() {
            let header = format!("---\nsource: {folder}/tests/snapshots.rs\n---");
            referee::write_file(&stored, format!("{header}\n{transcript}\n"))?;
            solution.tell(&format!("recorded the snapshot of {case}"));
        }
        if !matches(snapshot, &transcript) {
            changed.push(case);
        }
    }
    if !changed.is_empty() {
        failures.push(format!(
            "the answers are right, but these snapshots are new or have changed: {}\n\
             Read them above, then accept them with: INSTA_UPDATE=always cargo test -p {name}",
            changed.iter().format(", ")
        ));
    }
    // `cargo insta test --unreferenced` deals with these itself, but only if the tests pass.
    if env::var_os("INSTA_SNAPSHOT_REFERENCES_FILE").is_none() {
        for stale in stored_names(&snapshots).filter(|snapshot| !names.contains(snapshot)) {
            let stale = format!("{folder}/tests/snapshots/{}.snap", visible(&stale));
            failures.push(format!("{stale} has no case: delete it"));
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n\n"));
    Ok(())
}

/// CI must not make up for a snapshot that was never committed, and `INSTA_UPDATE` has the last word.
fn records_unasked() -> bool {
    let is_set = |name| env::var(name).is_ok_and(|text| !["", "0", "false"].contains(&&*text));
    !is_set("CI") && !is_set("INSTA_UPDATE")
}

/// A name for each case's snapshot: its own, with `__` for `/`. Of cases that would share a name,
/// the one whose input is in the stored snapshot keeps it, and the others get `@2`, `@3` and so on.
fn snapshot_names(cases: &[Case], snapshots: &Path) -> Vec<String> {
    // insta prints the name, so it must hold nothing that steers a terminal.
    let flatten = |name: &str| {
        name.replace(['/', '\\'], "__")
            .replace(char::is_control, "_")
    };
    let plain = cases.iter().map(|case| flatten(&case.name)).collect_vec();
    let mut names = plain.clone();
    for (name, mut sharing) in plain.iter().zip(0..).into_group_map() {
        if sharing.len() > 1 {
            let stored = snapshots.join(format!("{name}.snap"));
            sharing.sort_by_key(|&index: &usize| !is_snapshot_of(&cases[index].input, &stored));
            let numbered = (2..).map(|number| format!("{name}@{number}"));
            let free = numbered.filter(|name| !plain.contains(name));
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
