//! A problem that is yet to be added.

use anyhow::Result;
use problems::MAIN_TEMPLATE;
use referee::{Keys, OnlineJudge, has_extension};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// A limit below one of these is more likely a misread unit than a judge's rule.
const LEAST_LIKELY_MEGABYTES: f64 = 16.0;
const LEAST_LIKELY_SECONDS: f64 = 0.03;

#[derive(Default)]
pub struct Draft {
    pub title: Option<String>,
    pub keys: Keys,
    pub judge: Option<&'static OnlineJudge>,
    /// By their paths from the problem's test data folder.
    pub testdata: Vec<(PathBuf, Contents)>,
    /// By their paths from the crate's folder.
    pub validators: Vec<(PathBuf, Contents)>,
    /// What the user should check. Each follows the problem's name.
    pub warnings: Vec<String>,
}

/// Test data can be larger than the memory, so a file is copied only when it is written.
pub enum Contents {
    Bytes(Vec<u8>),
    CopyOf(PathBuf),
}

impl Draft {
    /// Fills in the keys that follow from its judge, and doubts its limits.
    pub fn complete(&mut self, judge: Option<&'static OnlineJudge>) {
        let mut doubt = |key, limit, unit, meant| {
            self.warnings.push(format!(
                "has a {key} of {limit} {unit}; if the statement says {meant}, correct it in its Cargo.toml"
            ));
        };
        if let Some(megabytes) = self
            .keys
            .memory_limit
            .filter(|&it| it < LEAST_LIKELY_MEGABYTES)
        {
            doubt("memory-limit", megabytes, "MB", "GB");
        }
        if let Some(seconds) = self.keys.time_limit.filter(|&it| it < LEAST_LIKELY_SECONDS) {
            doubt("time-limit", (seconds * 1000.0).round(), "ms", "seconds");
        }

        self.judge = judge;
        let Some(judge) = judge else { return };
        let keys = &mut self.keys;
        keys.judge.clone_from(&judge.name);
        keys.judge_crates = (!judge.crates.is_empty()).then_some(true);
        // A package has brought its own comparison.
        if keys.has_jury() || keys.compare.is_some() {
            return;
        }
        (keys.compare, keys.ignore_case) = (judge.compare, judge.ignore_case);
        let mut answers = self
            .testdata
            .iter()
            .filter(|(path, _)| has_extension(path, "ans"));
        if let Some(tolerance) = judge.float_tolerance
            && answers.any(|(_, contents)| contents.starts_with_decimals())
        {
            keys.float_tolerance = Some(tolerance);
            self.warnings.push(format!(
                "has decimals in a sample, so it gets `float-tolerance = {tolerance:e}`: check that against the statement"
            ));
        }
    }

    pub fn main_rs(&self) -> String {
        let (Some(input), Some(output)) = (&self.keys.input_file, &self.keys.output_file) else {
            return MAIN_TEMPLATE.to_owned();
        };
        let call = format!(
            "run_on_files({:?}, {:?}, solve)",
            input.as_str(),
            output.as_str()
        );
        MAIN_TEMPLATE.replace("run(solve)", &call)
    }

    /// How many cases it has, in words.
    pub fn count(&self, noun: &str) -> String {
        match self
            .testdata
            .iter()
            .filter(|(path, _)| has_extension(path, "in"))
            .count()
        {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        }
    }
}

impl Contents {
    pub fn write_to(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::create_new(path)?;
        std::io::copy(&mut self.reader()?, &mut file)?;
        Ok(())
    }

    /// Whether one of its first words is a number with a decimal point.
    fn starts_with_decimals(&self) -> bool {
        let mut start = Vec::new();
        let is_read = self
            .reader()
            .is_ok_and(|it| it.take(1 << 12).read_to_end(&mut start).is_ok());
        let is_decimal = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
        is_read
            && referee::decode(&start)
                .split(|c: char| c.is_whitespace() || c == '\u{feff}')
                .any(is_decimal)
    }

    fn reader(&self) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(&bytes[..]),
            Self::CopyOf(path) => Box::new(File::open(path)?),
        })
    }
}

impl From<String> for Contents {
    fn from(text: String) -> Self {
        Self::Bytes(text.into())
    }
}
