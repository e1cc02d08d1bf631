//! A problem that is yet to be added. Its files wait in the staging folder of a transaction.

use crate::style::print_warning;
use referee::Keys;

/// The folders in which the files of its crate and its test data are staged.
pub const CRATE: &str = "crate";
pub const TESTDATA: &str = "testdata";

/// A limit below one of these is more likely a misread unit than a judge's rule.
const LEAST_LIKELY_MEGABYTES: f64 = 16.0;
const LEAST_LIKELY_SECONDS: f64 = 0.03;

#[derive(Default)]
pub struct Draft {
    /// Only a posted problem has one.
    pub title: Option<String>,
    pub keys: Keys,
    /// Whether its cases are a package's, and so more than samples.
    pub is_package: bool,
    pub case_count: usize,
}

impl Draft {
    /// Tells the user what to check in the problem that is now called `name`.
    pub fn print_warnings(&self, name: &str) {
        let warn = |text: &str| print_warning(&format!("{name} {text}"));
        let keys = &self.keys;
        let advice = "correct its Cargo.toml if the statement says";
        if let Some(limit) = keys.memory_limit.filter(|&mb| mb < LEAST_LIKELY_MEGABYTES) {
            warn(&format!("has a memory-limit of {limit} MB; {advice} GB"));
        }
        if let Some(seconds) = keys.time_limit.filter(|&s| s < LEAST_LIKELY_SECONDS) {
            let limit = (seconds * 1000.0).round();
            warn(&format!("has a time-limit of {limit} ms; {advice} seconds"));
        }
        if keys.interactive == Some(true) && keys.validator.is_none() {
            warn("is interactive: its samples are only transcripts, and are not run");
        }
        if keys.judge.is_none() && (keys.url.is_some() || self.title.is_some()) {
            warn("has no known judge: set `judge` in its Cargo.toml to follow one's rules");
        }
    }
}
