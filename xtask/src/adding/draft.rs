//! A problem that is yet to be added.

use anyhow::Result;
use referee::{Keys, OnlineJudge};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// A limit below one of these is more likely a misread unit than a judge's rule.
const LEAST_LIKELY_MEGABYTES: f64 = 16.0;
const LEAST_LIKELY_SECONDS: f64 = 0.03;

#[derive(Default)]
pub struct Draft {
    /// Only a posted problem has one.
    pub title: Option<String>,
    pub keys: Keys,
    pub judge: Option<&'static OnlineJudge>,
    /// Whether its cases are a package's, and so more than samples.
    pub is_package: bool,
    /// By their paths from the problem's test data folder.
    pub testdata: Vec<(PathBuf, Contents)>,
    /// By their paths from the crate's folder.
    pub validators: Vec<(PathBuf, Contents)>,
}

/// Test data can be larger than the memory, so a file is copied only when it is written.
pub enum Contents {
    Bytes(Vec<u8>),
    CopyOf(PathBuf),
}

impl Draft {
    /// Also fills in the keys that follow from the judge.
    pub fn set_judge(&mut self, judge: Option<&'static OnlineJudge>) {
        self.judge = judge;
        let Some(judge) = judge else { return };
        self.keys.judge.clone_from(&judge.name);
        self.keys.judge_crates = (!judge.crates.is_empty()).then_some(true);
        // A package may have brought its own comparison.
        if !self.keys.has_jury() && self.keys.compare.is_none() {
            self.keys.compare = judge.compare;
            self.keys.ignore_case = judge.ignore_case;
        }
    }

    /// What the user should check. Each follows the problem's name.
    pub fn warnings(&self) -> Vec<String> {
        let keys = &self.keys;
        let mut warnings = Vec::new();
        let advice = |unit| format!("if the statement says {unit}, correct it in its Cargo.toml");
        if let Some(limit) = keys.memory_limit.filter(|&mb| mb < LEAST_LIKELY_MEGABYTES) {
            warnings.push(format!(
                "has a memory-limit of {limit} MB; {}",
                advice("GB")
            ));
        }
        if let Some(seconds) = keys.time_limit.filter(|&s| s < LEAST_LIKELY_SECONDS) {
            let limit = (seconds * 1000.0).round();
            warnings.push(format!("has a time-limit of {limit} ms; {}", advice("s")));
        }
        if keys.interactive == Some(true) && !keys.has_jury() {
            warnings.push("is interactive: its samples are transcripts, and are not run".into());
        }
        if self.judge.is_none() && (keys.url.is_some() || self.title.is_some()) {
            warnings.push(
                "has no known judge: set `judge` in its Cargo.toml to get one's rules".into(),
            );
        }
        warnings
    }
}

impl Contents {
    pub fn write_to(&self, path: &Path) -> Result<()> {
        fs::create_dir_all(path.with_file_name(""))?;
        let mut file = File::create_new(path)?;
        match self {
            Self::Bytes(bytes) => io::copy(&mut &bytes[..], &mut file)?,
            Self::CopyOf(original) => io::copy(&mut File::open(original)?, &mut file)?,
        };
        Ok(())
    }
}

impl From<String> for Contents {
    fn from(text: String) -> Self {
        Self::Bytes(text.into())
    }
}
