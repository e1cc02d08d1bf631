//! Turns a binary and the library code that it uses into one source file for a judge.
//!
//! [`bundle`] is the way in. The crate prints nothing, and knows no judge by name.

mod apart;
mod load;
mod migrate;
mod packages;
mod pipeline;
mod print;
mod provided;
mod prune;
mod refuse;
mod relocate;
mod request;
mod rustc;
mod syntax;
mod too_new;

pub use pipeline::{Bundle, bundle};
pub use print::MARK;
pub use refuse::Refusal;
pub use request::{Features, Judge, JudgeCrate, LeaveToJudge, Request};
pub use rustc::{Executable, compile};
