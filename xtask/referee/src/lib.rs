//! Runs a solution within limits and judges its output.
//!
//! Every command and test that calls an answer right or wrong does so through [`judge`].

#![warn(missing_docs)]

pub mod freshness;
pub mod stress;

mod cases;
mod compare;
mod interactive;
mod jury;
mod limits;
mod package;
mod process;
mod settings;
mod text;
mod verdict;

pub use cases::{Case, TestData, find_cases};
pub use interactive::Dialogue;
pub use limits::{Limits, MEGABYTE};
pub use package::Package;
pub use process::{Ending, ProcessGroup, Program, Run, ScratchDir};
pub use process::{quote, run, run_without_input, uninterrupted};
pub use settings::{CaseRules, Settings};
pub use text::{decode, excerpt};
pub use verdict::{Judgement, Verdict, accepts, judge};
