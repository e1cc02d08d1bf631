//! Drafts made of the files that a user has downloaded.

use super::draft::Draft;
use crate::style::{print_note, print_warning};
use anyhow::{Context, Result, ensure};
use referee::{Package, TestData};
use std::fs;
use std::path::Path;

/// The cases below `dir`.
pub fn samples(dir: &Path) -> Result<Draft> {
    ensure!(dir.is_dir(), "{} is not a folder", dir.display());
    if Package::is_at(dir) {
        print_warning("this folder is a package: --package would import its rules too");
    }
    let mut draft = Draft::default();
    let data = TestData::find(dir)?;
    warn_of_strays(&data);
    for case in data.cases {
        if !case.is_answered() {
            print_warning(&format!(
                "skipped {}: it has no .ans or .out",
                case.input.display()
            ));
            continue;
        }
        let rules = Some(case.input.with_extension("judge.toml")).filter(|it| it.is_file());
        for (extension, path) in [
            ("in", Some(case.input)),
            ("ans", case.answer),
            ("err", case.error),
            ("judge.toml", rules),
        ] {
            let Some(path) = path else { continue };
            let contents =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            draft
                .testdata
                .push((format!("{}.{extension}", case.name).into(), contents));
        }
    }
    ensure!(
        !draft.testdata.is_empty(),
        "{} holds no .in file with a .ans or .out",
        dir.display()
    );
    Ok(draft)
}

/// The cases, the rules and the validators of the Kattis or ICPC package at `dir`.
pub fn package(dir: &Path) -> Result<Draft> {
    let package = Package::read(dir)?;
    print_note(&format!("{} is {}", dir.display(), package.summary()));
    package.warnings.iter().for_each(|it| print_warning(it));
    warn_of_strays(&package.data);
    let mut draft = Draft {
        rules: package.keys()?,
        ..Draft::default()
    };
    let (member, testdata) = (Path::new("member"), Path::new("testdata"));
    for (path, contents) in package.files(member, testdata)? {
        match path.strip_prefix(member) {
            Ok(path) => draft.validators.push((path.into(), contents)),
            Err(_) => draft
                .testdata
                .push((path.strip_prefix(testdata)?.into(), contents)),
        }
    }
    Ok(draft)
}

fn warn_of_strays(data: &TestData) {
    for stray in &data.strays {
        print_warning(&format!(
            "skipped {}: {}",
            stray.display(),
            TestData::STRAY_ADVICE
        ));
    }
}
