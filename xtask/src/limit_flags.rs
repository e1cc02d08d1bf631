//! `--time-limit` and `--memory-limit`. Each command gives them its own help.

use anyhow::{Context, Result};
use referee::Limits;
use std::time::Duration;

#[derive(clap::Args, Default)]
pub struct LimitFlags {
    #[arg(long, value_name = "SECS", allow_negative_numbers = true, value_parser = seconds)]
    pub time_limit: Option<Duration>,
    #[arg(long, value_name = "MB", allow_negative_numbers = true, value_parser = megabytes)]
    pub memory_limit: Option<u64>,
}

fn seconds(text: &str) -> Result<Duration> {
    let expected = "expected a number of seconds with no unit, such as 2 or 0.5";
    Limits::seconds(text.parse().context(expected)?)
}

/// Returns bytes.
fn megabytes(text: &str) -> Result<u64> {
    let expected = "expected a number of megabytes with no unit, such as 256";
    Limits::megabytes(text.parse().context(expected)?)
}
