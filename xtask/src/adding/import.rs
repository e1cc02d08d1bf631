//! Drafts made of the files that a user has downloaded.

use super::draft::{CRATE, Draft, TESTDATA};
use crate::style::{print_note, print_warning};
use crate::transaction::Transaction;
use anyhow::{Context, Result, ensure};
use referee::{CaseRules, Package, TestData, has_extension, shown};
use std::fs::{self, File};
use std::path::Path;

/// The cases below `dir`. A package would be judged wrongly without its rules, so it brings them.
pub fn samples(dir: &Path, transaction: &Transaction) -> Result<Draft> {
    ensure!(dir.is_dir(), "{} is not a folder", shown(dir));
    if Package::is_at(dir) {
        return package(dir, transaction);
    }
    let mut data = TestData::find(dir)?;
    for case in data.cases.extract_if(.., |case| !case.is_answered()) {
        print_warning(&format!("skipped {}: it has no answer", shown(&case.input)));
    }
    ensure!(
        !data.cases.is_empty(),
        "{} holds no input with its answer, such as 1.in with 1.ans",
        shown(dir)
    );
    draft_with_cases(&data, transaction)
}

/// The cases, the rules and the validators of the Kattis or ICPC package at `dir`.
pub fn package(dir: &Path, transaction: &Transaction) -> Result<Draft> {
    let package = Package::read(dir)?;
    print_note(&format!("{} is {}", shown(dir), package.summary()));
    for warning in &package.warnings {
        print_warning(warning);
    }
    let mut draft = draft_with_cases(&package.data, transaction)?;
    let samples = fs::read_dir(dir.join("data/sample")).into_iter().flatten();
    for sample in samples.flatten() {
        if has_extension(&sample.path(), "interaction") {
            let path = Path::new("sample").join(sample.file_name());
            transaction.stage(TESTDATA, path, File::open(sample.path())?)?;
        }
    }
    for (path, bytes) in package.validator_files() {
        transaction.stage(CRATE, path, bytes)?;
    }
    draft.keys = package.keys;
    draft.is_package = true;
    Ok(draft)
}

fn draft_with_cases(data: &TestData, transaction: &Transaction) -> Result<Draft> {
    if let Some(warning) = data.describe_other_files() {
        print_warning(&warning);
    }
    for case in &data.cases {
        let path = |extension| format!("{}.{extension}", case.name);
        let input = Some(case.input.clone());
        for (extension, file) in [("in", &input), ("ans", &case.answer), ("err", &case.error)] {
            if let Some(file) = file {
                let opened = File::open(file).with_context(|| shown(file))?;
                transaction.stage(TESTDATA, path(extension), opened)?;
            }
        }
        if case.rules != CaseRules::default() {
            let rules = toml_edit::ser::to_string(&case.rules)?;
            transaction.stage(TESTDATA, path(CaseRules::EXTENSION), rules.as_bytes())?;
        }
    }
    Ok(Draft {
        case_count: data.cases.len(),
        ..Draft::default()
    })
}
