//! Test cases on disk.

mod layout;
mod search;

pub use search::{TestData, find_cases};

use crate::{CaseRules, text};
use anyhow::Result;
use itertools::Itertools;
use std::path::{Path, PathBuf};

/// The extension of a case's own rules.
pub const RULES_EXTENSION: &str = "judge.toml";

/// An input, with the files that say what a solution must do.
#[derive(Clone, Debug)]
pub struct Case {
    /// The path below the searched folder, with `/` between its parts and no extension.
    pub name: String,
    /// `CASE.in`.
    pub input: PathBuf,
    /// `CASE.ans`, or its like in another layout.
    pub answer: Option<PathBuf>,
    /// A `CASE.err` that is not blank: the solution must exit with status 1 and this text on stderr.
    pub error: Option<PathBuf>,
    /// `CASE.judge.toml`.
    pub rules: CaseRules,
}

impl Case {
    /// The case whose input is the file `input`.
    pub fn at(input: &Path) -> Result<Self> {
        Self::below(input.parent().unwrap_or(input), input)
    }

    fn below(dir: &Path, input: &Path) -> Result<Self> {
        let stem = layout::stem(input.strip_prefix(dir).unwrap_or(input));
        let mut error = None;
        if let Some(path) = layout::beside(input, "err")
            && !text::read(&path)?.trim().is_empty()
        {
            error = Some(path);
        }
        let rules = layout::beside(input, RULES_EXTENSION).map(|path| CaseRules::read(&path));
        Ok(Self {
            name: stem.iter().map(|part| part.to_string_lossy()).join("/"),
            input: input.to_owned(),
            answer: layout::answer(input),
            error,
            rules: rules.transpose()?.unwrap_or_default(),
        })
    }

    /// Writes `input` to `dir/NAME.in`, as a case that has no answer yet.
    pub fn write(dir: &Path, name: &str, input: impl AsRef<[u8]>) -> Result<Self> {
        let path = dir.join(format!("{name}.in"));
        text::write(&path, input)?;
        Ok(Self {
            name: name.to_owned(),
            input: path,
            answer: None,
            error: None,
            rules: CaseRules::default(),
        })
    }

    /// Writes the case's `.ans` file.
    pub fn write_answer(&mut self, answer: &[u8]) -> Result<()> {
        text::write(self.answer.insert(self.input.with_extension("ans")), answer)
    }

    /// Whether its files say what a solution must do.
    pub fn is_answered(&self) -> bool {
        self.answer.is_some() || self.error.is_some()
    }
}
