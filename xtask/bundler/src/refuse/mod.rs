//! Refuses live code that a judge would not compile, or would run differently, in a single file.

mod macros;
mod self_contained;
mod system;
mod too_new;

pub use macros::ensure_macros_mean_the_same;
pub use self_contained::{ensure_no_stand_in, ensure_self_contained};
pub use system::ensure_system_has_it;
pub use too_new::ensure_nothing_too_new;
