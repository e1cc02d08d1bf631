//! A Kattis or ICPC problem package, in the legacy format or that of 2025-09.
//!
//! A package is read into the keys of `[package.metadata.judge]`, and its settings are made from
//! those. So judging it in place and judging an imported copy give the same verdicts.

mod data;
mod description;
mod validators;

use crate::jury::{JuryProgram, Sources};
use crate::keys::Validators;
use crate::{Case, Keys, Settings, TestData};
use anyhow::{Context, Result, bail};
use description::Description;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};

/// A problem as its jury ships it.
#[derive(Debug)]
pub struct Package {
    /// Its sample and secret cases, named from `data`.
    pub data: TestData,
    /// Its rules. There may be no time limit.
    pub keys: Keys,
    /// What it asks for that is not followed here, for the user to be told.
    pub warnings: Vec<String>,
    version: String,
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
        if !Self::is_at(dir) {
            bail!(
                "{shown} is not a package: it has no problem.yaml; `--samples` takes its cases alone"
            );
        }
        Self::read_root(dir).with_context(|| format!("cannot use the package {shown}"))
    }

    fn read_root(dir: &Path) -> Result<Self> {
        let description = Description::read(dir)?;
        let validators = validators::read(dir, &description)?;
        let mut data = data::read(&dir.join("data"), &description, !validators.is_empty())?;
        let mut keys = description.keys;
        keys.validator = match validators.keys().cloned().at_most_one() {
            Ok(only) => only.map(Validators::One),
            Err(all) => Some(Validators::Several(all.collect())),
        };

        // What all cases share goes in the table, so that most need no file of their own.
        let rules = || data.cases.iter().map(|case| &case.rules);
        let same_flags = rules().map(|rules| &rules.validator_flags).all_equal();
        let same_score = rules().map(|rules| rules.full_score).all_equal();
        for case in &mut data.cases {
            if same_flags {
                keys.validator_flags = mem::take(&mut case.rules.validator_flags);
            }
            if same_score {
                keys.full_score = mem::take(&mut case.rules.full_score);
            }
        }
        // This key is what selects the default validator, even with no flags.
        if validators.is_empty() {
            keys.validator_flags.get_or_insert_default();
        } else {
            keys.validator_flags.take_if(|flags| flags.is_empty());
        }

        let mut warnings = Vec::new();
        for folder in ["include/default", "include/rust"] {
            if dir.join(folder).exists() {
                warnings.push(format!(
                    "the package's {folder} is not added to the solution"
                ));
            }
        }
        keys.check()?;
        Ok(Self {
            data,
            keys,
            warnings,
            version: description.version,
            validators,
        })
    }

    /// How the package judges. The problem's `own` settings give what it does not state.
    pub(crate) fn settings(&self, own: &Settings) -> Result<Settings> {
        let mut keys = self.keys.clone();
        keys.judge.clone_from(&own.keys.judge);
        keys.is_time_assumed = keys.time_limit.is_none() && own.keys.is_time_assumed;
        keys.time_limit = keys.time_limit.or(own.keys.time_limit);
        let find = |name: &str, _| Ok(JuryProgram::of_package(name, self.validators[name].clone()));
        Settings::with_programs(keys, find, &own.jury_builds)
    }

    /// Its format and its rules, in a line.
    pub fn summary(&self) -> String {
        let rule = match (self.validators.len(), self.keys.interactive) {
            (0, _) => "the default validator",
            (_, Some(true)) => "its own interactive validator",
            (1, _) => "its own validator",
            _ => "its own validators",
        };
        let has_flags = |case: &Case| case.rules.validator_flags.is_some();
        let flags = match self.keys.validator_flags.as_deref() {
            _ if self.data.cases.iter().any(has_flags) => " with each case's flags".to_owned(),
            Some([]) => ", which ignores spacing and case".to_owned(),
            Some(flags) => format!(" with `{}`", flags.join(" ")),
            None => String::new(),
        };
        let time = match self.keys.time_limit {
            Some(_) => "",
            None => "; it states no time limit",
        };
        format!("a {} package: {rule}{flags}{time}", self.version)
    }

    /// The sources of the validators that its keys name, by their paths from a problem's folder.
    pub fn validator_files(&self) -> impl Iterator<Item = (PathBuf, &[u8])> {
        self.validators.iter().flat_map(|(folder, Sources(files))| {
            let files = files.iter();
            files.map(move |(path, contents)| (Path::new(folder).join(path), &contents[..]))
        })
    }
}
