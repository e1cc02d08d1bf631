//! `--time-limit` and `--memory-limit`.

use anyhow::{Context, Result};
use referee::Settings;

#[derive(clap::Args)]
pub struct LimitFlags {
    /// The CPU time that a case may take
    #[arg(long, value_name = "SECS", allow_negative_numbers = true, value_parser = seconds)]
    pub time_limit: Option<f64>,
    /// The memory that a case may take
    #[arg(long, value_name = "MB", allow_negative_numbers = true, value_parser = megabytes)]
    pub memory_limit: Option<f64>,
}

impl LimitFlags {
    pub fn apply_to(&self, settings: &mut Settings) -> Result<()> {
        if let Some(seconds) = self.time_limit {
            settings.limits.time = referee::seconds(seconds)?;
            settings.keys.is_time_assumed = false;
        }
        if let Some(megabytes) = self.memory_limit {
            settings.limits.memory = referee::megabytes(megabytes)?;
            settings.keys.is_memory_assumed = false;
        }
        Ok(())
    }
}

fn seconds(text: &str) -> Result<f64> {
    let advice = "expected a number of seconds with no unit, such as 2 or 0.5";
    let seconds = text.parse().context(advice)?;
    referee::seconds(seconds).map(|_| seconds)
}

fn megabytes(text: &str) -> Result<f64> {
    let advice = "expected a number of megabytes with no unit, such as 256";
    let megabytes = text.parse().context(advice)?;
    referee::megabytes(megabytes).map(|_| megabytes)
}
