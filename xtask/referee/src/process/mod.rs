//! Starting programs, holding them to their limits, and clearing up after them.

pub mod os;

mod group;
mod interrupt;
mod program;
mod run;
mod runner;
mod scratch;

pub use group::ProcessGroup;
pub use interrupt::uninterrupted;
pub use program::{Program, quote};
pub use run::{Ending, Run};
pub use runner::{OUTPUT_LIMIT, Process, open, run, run_without_input};
pub use scratch::ScratchDir;
