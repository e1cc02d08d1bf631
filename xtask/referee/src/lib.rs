//! Finds a problem's cases and rules, and gives the verdicts. It knows nothing of cargo.
//!
//! Every command and test runs its cases through a [`Suite`], or one at a time through [`judge`].

pub mod stress;

mod cases;
mod interactive;
mod judges;
mod jury;
mod keys;
mod package;
mod settings;
mod solution;
mod suite;
mod text;
mod verdict;

pub use cases::{Case, CaseRules, TestData, has_extension};
pub use interactive::Dialogue;
pub use judges::OnlineJudge;
pub use jury::build_cpp;
pub use keys::{Compare, FileName, Keys, RustcVersion, megabytes, seconds};
pub use package::Package;
pub use settings::Settings;
pub use solution::{ending_and_stderr, run_solution};
pub use suite::Suite;
pub use text::{decode, open_clean, shown};
pub use verdict::{Outcome, Verdict, accepts, judge};
