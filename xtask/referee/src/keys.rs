//! A problem's `[package.metadata.judge]` table, as it is written.

use crate::text;
use anyhow::{Context, Error, Result, bail, ensure};
use comparison::{Comparison, Spacing};
use process::MEGABYTE;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::path::Path;
use std::time::Duration;
use toml_edit::{DocumentMut, Item};

/// No key of the one list may be set beside a key of the other, which would silently overrule it.
const CLASHES: [(&[&str], &[&str]); 2] = [
    (COMPARING, &["checker", "validator", "validator-flags"]),
    (
        &["checker", "interactor"],
        &["validator", "validator-flags"],
    ),
];
const COMPARING: &[&str] = &[
    "compare",
    "ignore-case",
    "float-tolerance",
    "several-answers",
];

/// `docs/settings.md` says what each key means.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Keys {
    pub url: Option<String>,
    /// In lower case, however it is written.
    pub judge: Option<String>,
    pub judge_crates: Option<bool>,
    /// Only the user sets this, so it is never written.
    #[serde(skip_serializing)]
    pub rustc: Option<RustcVersion>,
    pub submit_with: Option<String>,
    pub time_limit: Option<f64>,
    pub memory_limit: Option<f64>,
    pub output_limit: Option<u32>,
    pub output_counts_stderr: Option<bool>,
    pub code_limit: Option<u32>,
    pub input_file: Option<FileName>,
    pub output_file: Option<FileName>,
    pub compare: Option<Spacing>,
    pub ignore_case: Option<bool>,
    pub float_tolerance: Option<f64>,
    pub several_answers: Option<bool>,
    pub unsolved: Option<bool>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub validator: Option<Validators>,
    pub validator_flags: Option<Vec<String>>,
    pub full_score: Option<f64>,
    pub interactive: Option<bool>,
    /// Whether the limit has the comment `# assumed`. In `Settings`, a missing one is assumed too.
    #[serde(skip)]
    pub is_time_assumed: bool,
    #[serde(skip)]
    pub is_memory_assumed: bool,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a string, or a list of them")]
pub enum Validators {
    One(String),
    Several(Vec<String>),
}

/// The name of a file, which cannot lead out of its folder.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct FileName(String);

/// Rust 1.`minor`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct RustcVersion {
    pub minor: u64,
}

impl Keys {
    /// Reads the table from a package's `Cargo.toml`, which need not have one.
    pub fn read(manifest: &Path) -> Result<Self> {
        Self::parse(&text::read(manifest)?)
            .with_context(|| format!("bad [package.metadata.judge] in {}", manifest.display()))
    }

    pub fn parse(manifest: &str) -> Result<Self> {
        let manifest: DocumentMut = manifest.parse()?;
        let table = || manifest.get("package")?.get("metadata")?.get("judge");
        let Some(table) = table() else {
            return Ok(Self::default());
        };
        let first_set = |keys: &'static [&str]| keys.iter().find(|key| table.get(key).is_some());
        for (keys, others) in CLASHES {
            if let Some((key, other)) = first_set(keys).zip(first_set(others)) {
                bail!("set either `{key}` or `{other}`, not both");
            }
        }
        let is_marked_assumed = |key| {
            let limit = table.get(key).and_then(Item::as_value);
            let comment = limit.and_then(|limit| limit.decor().suffix()?.as_str());
            comment.is_some_and(|comment| comment.trim() == "# assumed")
        };
        let Ok(value) = table.clone().into_value() else {
            bail!("expected a table");
        };
        let mut keys = Self {
            is_time_assumed: is_marked_assumed("time-limit"),
            is_memory_assumed: is_marked_assumed("memory-limit"),
            ..Self::deserialize(value.into_deserializer())?
        };
        keys.judge = keys.judge.map(|name| name.to_lowercase());
        keys.check()?;
        Ok(keys)
    }

    /// Refuses a value that makes no sense.
    pub(crate) fn check(&self) -> Result<()> {
        self.time_limit.map(seconds).transpose()?;
        self.memory_limit.map(megabytes).transpose()?;
        if !(0.0..1.0).contains(&self.float_tolerance.unwrap_or(0.0)) {
            bail!("the float tolerance must be at least 0 and below 1");
        }
        if self.output_limit == Some(0) {
            bail!("the output limit must be at least 1 MB");
        }
        if self.interactive == Some(true) && self.validators().len() > 1 {
            bail!("an interactive problem has one validator");
        }
        if let (None, Some(flags)) = (&self.validator, &self.validator_flags) {
            Comparison::of_kattis(flags)?;
        }
        Ok(())
    }

    pub fn validators(&self) -> &[String] {
        match &self.validator {
            None => &[],
            Some(Validators::One(command)) => std::slice::from_ref(command),
            Some(Validators::Several(commands)) => commands,
        }
    }
}

/// Checks a time limit that a user gave.
pub fn seconds(seconds: f64) -> Result<Duration> {
    ensure!(
        (0.001..=3600.0).contains(&seconds),
        "the time limit must be from 0.001 to 3600 seconds"
    );
    Ok(Duration::from_secs_f64(seconds))
}

/// Checks a memory limit that a user gave, and returns it in bytes.
pub fn megabytes(megabytes: f64) -> Result<u64> {
    ensure!(
        (1.0..=65536.0).contains(&megabytes),
        "the memory limit must be from 1 to 65536 MB"
    );
    Ok((megabytes * MEGABYTE as f64) as u64)
}

impl FileName {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for FileName {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        let is_plain = |c: char| c.is_alphanumeric() || "._-+ ".contains(c);
        ensure!(
            name.len() <= 255 && name.chars().all(is_plain) && name.contains(char::is_alphanumeric),
            "`{}` is not a plain file name",
            comparison::visible(&name)
        );
        Ok(Self(name))
    }
}

impl TryFrom<String> for RustcVersion {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let minor = text.strip_prefix("1.");
        let minor = minor.and_then(|rest| rest.split('.').next()?.parse().ok());
        let minor = minor.context("expected a version such as \"1.90\"")?;
        Ok(Self { minor })
    }
}

impl Display for RustcVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(table: &str) -> Result<Keys> {
        Keys::parse(&format!("[package.metadata.judge]\r\n{table}"))
    }

    #[test]
    fn reads_numbers_and_which_are_assumed() {
        let keys = parse("time-limit = 2.5\r\nmemory-limit = 64 # assumed\r\n").unwrap();
        assert_eq!(
            (keys.time_limit, keys.memory_limit),
            (Some(2.5), Some(64.0))
        );
        assert!(!keys.is_time_assumed && keys.is_memory_assumed);
    }

    #[test]
    fn a_judges_name_may_be_written_in_any_case() {
        let keys = parse("judge = 'AtCoder'").unwrap();
        assert_eq!(crate::OnlineJudge::of(&keys).edition(), "2024");
    }

    #[test]
    fn names_what_is_wrong() {
        for (table, complaint) in [
            ("time_limit = 1", "unknown field `time_limit`"),
            ("time-limit = '1s'", "time-limit"),
            ("time-limit = nan", "time limit must be"),
            ("memory-limit = -1", "memory limit must be"),
            ("float-tolerance = inf", "tolerance must be"),
            ("rustc = 'stable'", "such as \"1.90\""),
            ("input-file = '../a.in'", "not a plain file name"),
            ("output-file = '..'", "not a plain file name"),
            ("checker = 'a'\nfloat-tolerance = 0.1", "not both"),
            ("checker = 'a'\nseveral-answers = true", "not both"),
            ("checker = 'a'\nvalidator = 'b'", "not both"),
            ("interactor = 'a'\nvalidator = 'b'", "not both"),
            ("compare = 'words'\nvalidator-flags = []", "not both"),
            ("compare = 'exact'", "expected one of `lines`"),
            ("validator-flags = ['fast']", "no flag `fast`"),
            (
                "validator = ['a', 'b']\ninteractive = true",
                "one validator",
            ),
        ] {
            let error = parse(table).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
