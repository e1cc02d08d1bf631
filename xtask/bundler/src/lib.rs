//! Turns a binary and the library code that it uses into one source file for a judge.
//!
//! [`bundle`] is the way in. A bundle means what its source means, or else there is a [`Refusal`]
//! with the file, the line and the way out. The crate prints nothing, and knows no judge by name.
//!
//! The `pipeline` module runs the stages, and `retry` may run it once more. The stages pass each
//! other the `crates` of the program, whose code is the token tree of `syntax`.
//!
//! | Stage | Job |
//! |---|---|
//! | `packages`, `compiler` | ask cargo for the packages and their features, and set up rustc with the judge's crates |
//! | `load` | reads each crate into one tree, and settles the `cfg`s that only cargo knows |
//! | `relocate` | makes each library a module, and mends the paths |
//! | `prune` | removes what `main` cannot reach |
//! | `check` | finds live code that the judge would not compile, or would run differently |
//! | `migrate` | brings all crates to the judge's edition |
//! | `print` | writes the file, as readably as the size limit allows |
//! | `build` | compiles it as the judge does |
//!
//! Several stages share `rustc`, which runs the compiler, and `macro_uses`, which follows macros by
//! name.
//!
//! One run leaves two things for the next: rustc's answers about the libraries, and an incremental
//! build. Both are found by the contents of the sources, never by their dates.
//!
//! The stages that need no compiler have snapshot tests. A new end-to-end test is a few lines in
//! `tests/bundles/cases`. Each case is also built under cargo, and the functions that get code must
//! be the same in both. Two tests are opt-in: one bundles every doc example of itertools, and one
//! needs Debian 12's rustc. `cargo test --test bundles -- --ignored` runs them.

mod build;
mod check;
mod compiler;
mod crates;
mod load;
mod macro_uses;
mod migrate;
mod notes;
mod packages;
mod pipeline;
mod print;
mod prune;
mod refusal;
mod relocate;
mod request;
mod retry;
mod rustc;
mod syntax;
#[cfg(test)]
mod test_crates;

pub use build::{Bundle, compile};
pub use print::MARK;
pub use refusal::{Bypass, Refusal};
pub use request::{Features, Judge, JudgeCrate, LeaveToJudge, Request};
pub use retry::{bundle, find_bypass};
