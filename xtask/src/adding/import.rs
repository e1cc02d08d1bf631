//! Drafts made of the files that a user has downloaded.

use super::draft::{Contents, Draft};
use crate::files::shown;
use crate::style::{print_note, print_warning};
use anyhow::{Result, ensure};
use referee::{CaseRules, Package, TestData, has_extension};
use std::fs;
use std::path::Path;

/// The cases below `dir`. A package would be judged wrongly without its rules, so it brings them.
pub fn samples(dir: &Path) -> Result<Draft> {
    ensure!(dir.is_dir(), "{} is not a folder", shown(dir));
    if Package::is_at(dir) {
        return package(dir);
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
    draft_with_cases(&data)
}

/// The cases, the rules and the validators of the Kattis or ICPC package at `dir`.
pub fn package(dir: &Path) -> Result<Draft> {
    let package = Package::read(dir)?;
    print_note(&format!("{} is {}", shown(dir), package.summary()));
    for warning in &package.warnings {
        print_warning(warning);
    }
    let mut draft = draft_with_cases(&package.data)?;
    let samples = fs::read_dir(dir.join("data/sample")).into_iter().flatten();
    for sample in samples.flatten() {
        if has_extension(&sample.path(), "interaction") {
            let path = Path::new("sample").join(sample.file_name());
            draft.testdata.push((path, Contents::CopyOf(sample.path())));
        }
    }
    for (path, bytes) in package.validator_files() {
        draft.validators.push((path, Contents::Bytes(bytes.into())));
    }
    draft.keys = package.keys;
    draft.is_package = true;
    Ok(draft)
}

fn draft_with_cases(data: &TestData) -> Result<Draft> {
    if let Some(warning) = data.describe_other_files() {
        print_warning(&warning);
    }
    let mut draft = Draft::default();
    for case in &data.cases {
        let path = |extension| format!("{}.{extension}", case.name).into();
        let input = Some(case.input.clone());
        for (extension, file) in [("in", &input), ("ans", &case.answer), ("err", &case.error)] {
            if let Some(file) = file.clone() {
                draft
                    .testdata
                    .push((path(extension), Contents::CopyOf(file)));
            }
        }
        if case.rules != CaseRules::default() {
            let rules = toml_edit::ser::to_string(&case.rules)?;
            draft
                .testdata
                .push((path(CaseRules::EXTENSION), rules.into()));
        }
    }
    Ok(draft)
}
