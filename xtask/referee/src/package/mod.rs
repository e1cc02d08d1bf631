//! A Kattis or ICPC problem package, in the legacy format or that of 2025-09.
//!
//! A package is read into the keys of `[package.metadata.judge]`, and its settings are made from
//! those. So judging it in place and judging an imported copy give the same verdicts.

mod data;
mod description;
mod validators;

use crate::cases::RULES_EXTENSION;
use crate::compare::Spacing;
use crate::jury::{JuryProgram, Sources};
use crate::settings::{Table, Validators};
use crate::text::read_bytes;
use crate::{CaseRules, Limits, Settings, TestData};
use anyhow::{Context, Result, ensure};
use description::Description;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, mem};

/// A problem as its jury ships it.
#[derive(Debug)]
pub struct Package {
    /// Its sample and secret cases, named from `data`.
    pub data: TestData,
    /// What it asks for that is not followed here, for the user to be told.
    pub warnings: Vec<String>,
    dir: PathBuf,
    version: String,
    table: Table,
    /// By the folder that each is imported into.
    validators: BTreeMap<String, Sources>,
}

impl Package {
    /// Whether `dir` is the root of a package.
    pub fn is_at(dir: &Path) -> bool {
        dir.join("problem.yaml").is_file()
    }

    /// Reads the package whose root is `dir`. Nothing is built or run.
    pub fn read(dir: &Path) -> Result<Self> {
        let shown = dir.display();
        ensure!(
            Self::is_at(dir),
            "{shown} is not a package: it has no problem.yaml"
        );
        Self::read_root(dir).with_context(|| format!("cannot use the package {shown}"))
    }

    fn read_root(dir: &Path) -> Result<Self> {
        let description = Description::read(dir)?;
        let validators = validators::read(dir, &description)?;
        let mut data = data::read(&dir.join("data"), &description, !validators.is_empty())?;
        let mut table = Table {
            time_limit: description.time_limit,
            memory_limit: Some(description.memory_limit),
            output_limit: description.output_limit,
            interactive: description.interactive.then_some(true),
            validator: match validators.keys().cloned().exactly_one() {
                Ok(only) => Some(Validators::One(only)),
                Err(_) if validators.is_empty() => None,
                Err(all) => Some(Validators::Several(all.collect())),
            },
            ..Table::default()
        };

        // What all cases share goes in the table, so that most need no file of their own.
        let rules = || data.cases.iter().map(|case| &case.rules);
        let same_flags = rules().map(|it| &it.validator_flags).all_equal();
        let same_score = rules().map(|it| it.full_score).all_equal();
        for case in &mut data.cases {
            if same_flags {
                table.validator_flags = mem::take(&mut case.rules.validator_flags);
            }
            if same_score {
                table.full_score = mem::take(&mut case.rules.full_score);
            }
        }
        table.validator_flags.take_if(|flags| flags.is_empty());
        if validators.is_empty() && table.validator_flags.is_none() {
            (table.compare, table.ignore_case) = (Some(Spacing::Words), Some(true));
        }

        let included = ["include/default", "include/rust"].into_iter();
        let warnings = (included.filter(|it| dir.join(it).exists()))
            .map(|it| format!("the package's {it} is not added to the solution"));
        let package = Self {
            data,
            warnings: warnings.collect(),
            dir: dir.to_owned(),
            version: description.version,
            table,
            validators,
        };
        package.settings(Limits::default().time)?;
        Ok(package)
    }

    /// How the package judges. `time_limit` stands in if it states none.
    pub fn settings(&self, time_limit: Duration) -> Result<Settings> {
        let mut table = self.table.clone();
        table.time_limit.get_or_insert(time_limit.as_secs_f64());
        let mut settings = Settings::of(table, |name, _| {
            Ok(JuryProgram::of_package(name, self.validators[name].clone()))
        })?;
        // No flags mean what `compare` and `ignore-case` say, but bring no advice to change keys.
        (settings.case_rules.validator_flags).get_or_insert_default();
        Ok(settings)
    }

    /// Its format and its rules, in a line.
    pub fn summary(&self) -> String {
        let rule = match (self.validators.len(), self.table.interactive) {
            (0, _) => "the default validator",
            (_, Some(true)) => "its own interactive validator",
            (1, _) => "its own validator",
            _ => "its own validators",
        };
        let flags = match &self.table.validator_flags {
            Some(flags) => format!(" with `{}`", flags.join(" ")),
            None if self
                .data
                .cases
                .iter()
                .any(|it| it.rules.validator_flags.is_some()) =>
            {
                " with each case's flags".to_owned()
            }
            None if self.validators.is_empty() => ", which ignores spacing and case".to_owned(),
            None => String::new(),
        };
        let time = match self.table.time_limit {
            Some(_) => "",
            None => "; it states no time limit",
        };
        format!("a {} package: {rule}{flags}{time}", self.version)
    }

    /// Its rules as the lines of a `[package.metadata.judge]` table. There may be no `time-limit`.
    pub fn keys(&self) -> Result<String> {
        // Whole limits read better without a fraction.
        let text = toml::to_string(&self.table)?;
        let lines = text
            .lines()
            .map(|line| line.strip_suffix(".0").unwrap_or(line));
        Ok(lines.map(|line| format!("{line}\n")).collect())
    }

    /// The paths and contents of all that an import writes: the validators that [`Package::keys`]
    /// names below `problem`, and the cases and the samples' transcripts below `testdata`.
    pub fn files(&self, problem: &Path, testdata: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        for (folder, Sources(sources)) in &self.validators {
            let copies = sources.clone().into_iter();
            files
                .extend(copies.map(|(path, contents)| (problem.join(folder).join(path), contents)));
        }
        for case in &self.data.cases {
            let path = |extension| testdata.join(format!("{}.{extension}", case.name));
            files.push((path("in"), read_bytes(&case.input)?));
            if let Some(answer) = &case.answer {
                files.push((path("ans"), read_bytes(answer)?));
            }
            if case.rules != CaseRules::default() {
                files.push((path(RULES_EXTENSION), toml::to_string(&case.rules)?.into()));
            }
        }
        for entry in fs::read_dir(self.dir.join("data/sample"))
            .into_iter()
            .flatten()
        {
            let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
            if path.extension().is_some_and(|it| it == "interaction") {
                files.push((testdata.join("sample").join(name), read_bytes(&path)?));
            }
        }
        Ok(files)
    }
}
