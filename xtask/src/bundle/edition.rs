//! Rust's editions.

use clap::ValueEnum;
use serde::Deserialize;
use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, ValueEnum)]
pub enum Edition {
    #[value(name = "2015")]
    #[serde(rename = "2015")]
    E2015 = 2015,
    #[value(name = "2018")]
    #[serde(rename = "2018")]
    E2018 = 2018,
    #[value(name = "2021")]
    #[serde(rename = "2021")]
    E2021 = 2021,
    #[value(name = "2024")]
    #[serde(rename = "2024")]
    E2024 = 2024,
}

impl Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(f)
    }
}
