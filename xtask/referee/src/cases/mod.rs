//! Test cases on disk.

mod layouts;
mod search;

pub use search::TestData;

use crate::text;
use anyhow::{Context, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// An input, with the files that say what a solution must do. It displays as a name that is safe
/// to print.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// The path below the searched folder, with `/` between its parts and no `.in` or `.txt`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// A `CASE.err` that is not blank: the solution must exit with status 1 and this text on stderr.
    pub error: Option<PathBuf>,
    pub rules: CaseRules,
}

/// The keys that a `CASE.judge.toml` may set for one case.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct CaseRules {
    /// The arguments of the problem's validator, or else of Kattis's default one.
    pub(crate) validator_flags: Option<Vec<String>>,
    /// The least that a validator's `score.txt` must say for the case to be accepted.
    pub(crate) full_score: Option<f64>,
}

impl CaseRules {
    pub const EXTENSION: &str = "judge.toml";
}

impl Case {
    fn below(dir: &Path, input: &Path, answer: Option<&Path>) -> Result<Self> {
        let stem = stem(input.strip_prefix(dir).unwrap_or(input));
        let mut case = Self {
            name: stem.iter().map(|part| part.to_string_lossy()).join("/"),
            input: input.to_owned(),
            answer: answer.map(Path::to_owned),
            ..Self::default()
        };
        if let Some(path) = case.beside("err")
            && !text::read(&path)?.trim().is_empty()
        {
            case.error = Some(path);
        }
        if let Some(path) = case.beside(CaseRules::EXTENSION) {
            let rules = toml_edit::de::from_str(&text::read(&path)?);
            case.rules = rules.with_context(|| format!("bad {}", text::shown(&path)))?;
        }
        Ok(case)
    }

    /// The file that has the case's name and `extension`, in small or capital letters.
    fn beside(&self, extension: &str) -> Option<PathBuf> {
        let spellings = [extension.to_owned(), extension.to_uppercase()];
        let paths = spellings.map(|ending| stem(&self.input).with_added_extension(ending));
        paths.into_iter().find(|path| path.is_file())
    }

    /// Writes `input` to `dir/NAME.in`, as a case that has no answer yet.
    pub fn write(dir: &Path, name: &str, input: impl AsRef<[u8]>) -> Result<Self> {
        let path = dir.join(format!("{name}.in"));
        text::write_file(&path, input)?;
        Ok(Self {
            name: name.to_owned(),
            input: path,
            ..Self::default()
        })
    }

    /// Writes the case's `.ans` file.
    pub fn write_answer(&mut self, answer: &[u8]) -> Result<()> {
        text::write_file(self.answer.insert(self.input.with_extension("ans")), answer)
    }

    /// The text of its answer, which is empty if it has none.
    pub(crate) fn read_answer(&self) -> Result<String> {
        self.answer.as_deref().map_or(Ok(String::new()), text::read)
    }

    /// Whether its files say what a solution must do.
    pub fn is_answered(&self) -> bool {
        self.answer.is_some() || self.error.is_some()
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&comparison::visible(&self.name))
    }
}

fn stem(input: &Path) -> PathBuf {
    if has_extension(input, "in") || has_extension(input, "txt") {
        return input.with_extension("");
    }
    input.to_owned()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    let own = path.extension().unwrap_or_default();
    own.eq_ignore_ascii_case(extension)
}
