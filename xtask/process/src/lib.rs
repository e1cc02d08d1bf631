//! Starts programs, holds them to limits, and cancels them. It knows nothing of contests.

mod cancel;
mod group;
mod tool;

pub use cancel::{Cancel, Cancelled};
pub use group::ProcessGroup;
pub use tool::{cargo, output_of, output_with_progress};
