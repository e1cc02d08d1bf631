//! Starts programs, holds them to limits, and cancels them. It knows nothing of contests.

mod cancel;
mod group;
mod hash;
mod input_file;
mod limits;
mod lock;
mod program;
mod run;
mod runner;
mod tool;
mod usage;

pub use cancel::{Cancel, Cancelled};
pub use group::ProcessGroup;
pub use hash::hash_of;
pub use input_file::input_file;
pub use limits::{Limits, MEGABYTE, Reservation};
pub use lock::lock_file;
pub use program::{Program, quote};
pub use run::{Ending, Run};
pub use runner::{Process, Stdout, run, wide_pipe};
pub use tool::{cargo, exit_code, output_of, output_with_progress, status_of, stdout_of};
pub use usage::{Usage, time_queued, usage};
