//! Finds a problem's cases and rules, and gives the verdicts. It knows nothing of cargo.
//!
//! Every command and test runs its cases through a [`Suite`], or one at a time by a [`Referee`].

pub mod stress;

mod cases;
mod interactive;
mod judges;
mod judging;
mod jury;
mod keys;
mod package;
mod settings;
mod suite;
mod text;
mod verdict;
mod walk;

pub use cases::{Case, CaseRules, TestData, has_extension};
pub use interactive::Dialogue;
pub use judges::{JUDGES, OnlineJudge};
pub use judging::Referee;
pub use keys::{FileName, Keys, RustcVersion, megabytes, seconds};
pub use package::Package;
pub use settings::Settings;
pub use suite::Suite;
pub use text::{decode, is_utf16, open_clean, shown, write_file};
pub use verdict::{Outcome, Verdict, ending_and_stderr};
pub use walk::walk;
