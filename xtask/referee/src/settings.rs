//! A problem's `[package.metadata.judge]` table.

use crate::Program;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::fmt::{self, Display};
use std::path::Path;
use std::time::Duration;
use std::{fs, path};

/// What judges mean by 1 MB.
pub const MEGABYTE: u64 = 1 << 20;

/// How a problem's solutions are judged.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Where the statement is.
    pub url: Option<String>,
    /// The online judge that a bundle is made for, by name.
    pub judge: Option<String>,
    /// Whether a bundle leaves out the crates that this judge provides.
    pub judge_crates: bool,
    /// What a solution may use on one case.
    pub limits: Limits,
    /// The absolute or relative error allowed in a number.
    pub float_tolerance: Option<f64>,
    /// The program that judges an output when several are right.
    pub checker: Option<Program>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct JudgeTable {
    url: Option<String>,
    judge: Option<String>,
    #[serde(default)]
    judge_crates: bool,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    float_tolerance: Option<f64>,
    checker: Option<String>,
}

impl Settings {
    /// Reads the table from a package's `Cargo.toml`. Every key is optional.
    pub fn read(manifest: &Path) -> Result<Self> {
        let text = fs::read_to_string(manifest)
            .with_context(|| format!("cannot read {}", manifest.display()))?;
        Self::parse(&text, &path::absolute(manifest)?.with_file_name(""))
            .with_context(|| format!("bad [package.metadata.judge] in {}", manifest.display()))
    }

    fn parse(manifest: &str, dir: &Path) -> Result<Self> {
        let manifest: toml::Value = toml::from_str(manifest)?;
        let keys = ["package", "metadata", "judge"];
        let Some(table) = keys.iter().try_fold(&manifest, |table, key| table.get(key)) else {
            return Ok(Self::default());
        };
        let table: JudgeTable = table.clone().try_into()?;
        if let Some(tolerance) = table.float_tolerance {
            ensure!(
                (0.0..1.0).contains(&tolerance),
                "the float tolerance must be at least 0 and below 1"
            );
            ensure!(
                table.checker.is_none(),
                "set either `float-tolerance` or `checker`, not both"
            );
        }
        let Limits { time, memory } = Limits::default();
        let checker = table.checker.as_deref().map(Program::parse).transpose()?;
        Ok(Self {
            url: table.url,
            judge: table.judge,
            judge_crates: table.judge_crates,
            limits: Limits {
                time: table.time_limit.map_or(Ok(time), Limits::seconds)?,
                memory: table.memory_limit.map_or(Ok(memory), Limits::megabytes)?,
            },
            float_tolerance: table.float_tolerance,
            checker: checker.map(|checker| checker.in_dir(dir)),
        })
    }
}

/// What a program may use in one run. The default is 1 s and 128 MB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
}

impl Limits {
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
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(1),
            memory: 128 * MEGABYTE,
        }
    }
}

impl Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let megabytes = self.memory as f64 / MEGABYTE as f64;
        write!(f, "{} s, {megabytes:.0} MB", self.time.as_secs_f32())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(table: &str) -> Result<Settings> {
        Settings::parse(
            &format!("[package.metadata.judge]\n{table}"),
            Path::new("/"),
        )
    }

    #[test]
    fn reads_whole_and_fractional_numbers() {
        let settings =
            parse("time-limit = 2.5\nmemory-limit = 64\nfloat-tolerance = 1e-6").unwrap();
        assert_eq!(settings.limits.to_string(), "2.5 s, 64 MB");
        assert_eq!(settings.float_tolerance, Some(1e-6));
        assert_eq!(parse("").unwrap().limits.to_string(), "1 s, 128 MB");
    }

    #[test]
    fn the_online_judge_is_optional() {
        let judge = |table| parse(table).map(|it| (it.judge, it.judge_crates)).unwrap();
        assert_eq!(judge(""), (None, false));
        let named = judge("judge = 'atcoder'\njudge-crates = true");
        assert_eq!(named, (Some("atcoder".to_owned()), true));
    }

    #[test]
    fn names_what_is_wrong() {
        for (table, complaint) in [
            ("time_limit = 1", "unknown field `time_limit`"),
            ("time-limit = '1s'", "time-limit"),
            ("time-limit = nan", "time limit must be"),
            ("memory-limit = -1", "memory limit must be"),
            ("float-tolerance = inf", "tolerance must be"),
            ("checker = ''", "empty"),
            ("checker = 'a \"b'", "unclosed quote"),
            ("checker = 'a'\nfloat-tolerance = 0.1", "not both"),
        ] {
            let error = parse(table).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
