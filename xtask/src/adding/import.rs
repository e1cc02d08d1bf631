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
    package.warnings.iter().for_each(|it| print_warning(it));
    let mut draft = draft_with_cases(&package.data)?;
    for sample in fs::read_dir(dir.join("data/sample"))
        .into_iter()
        .flatten()
        .flatten()
    {
        if has_extension(&sample.path(), "interaction") {
            draft.testdata.push((
                Path::new("sample").join(sample.file_name()),
                Contents::CopyOf(sample.path()),
            ));
        }
    }
    let validators = package
        .validator_files()
        .map(|(path, bytes)| (path, Contents::Bytes(bytes.to_vec())));
    draft.validators.extend(validators);
    draft.keys = package.keys;
    Ok(draft)
}

fn draft_with_cases(data: &TestData) -> Result<Draft> {
    data.describe_other_files().inspect(|it| print_warning(it));
    let mut draft = Draft::default();
    for case in &data.cases {
        let mut add = |extension, contents| {
            draft
                .testdata
                .push((format!("{}.{extension}", case.name).into(), contents))
        };
        for (extension, path) in [
            ("in", Some(&case.input)),
            ("ans", case.answer.as_ref()),
            ("err", case.error.as_ref()),
        ] {
            if let Some(path) = path {
                add(extension, Contents::CopyOf(path.clone()));
            }
        }
        if case.rules != CaseRules::default() {
            add(
                CaseRules::EXTENSION,
                toml_edit::ser::to_string(&case.rules)?.into(),
            );
        }
    }
    Ok(draft)
}
