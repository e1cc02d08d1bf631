//! The tests that every problem shares, so that its own test files hold only what is its own.
//!
//! | File | Holds |
//! |---|---|
//! | `tests/snapshots.rs` | [`snapshot_tests!`] |
//! | `tests/stress.rs` | a generator, often on [`Maps`], a slow reference and [`stress_test!`] |

#![warn(missing_docs)]

mod maps;
mod shrink;
mod snapshots;
mod solution;
mod stress;
mod transcript;

pub use maps::{Map, Maps};
pub use proptest;
pub use solution::assert_quiet_on_closed_pipe;

/// What the macros expand to.
#[doc(hidden)]
pub mod internal {
    pub use crate::snapshots::check_snapshots;
    pub use crate::stress::stress;
    pub use insta;
}

/// Defines a test that runs the package's binary on every case in `testdata/NAME`, judges
/// it, and compares what it did with the case's snapshot in `tests/snapshots`.
#[macro_export]
macro_rules! snapshot_tests {
    () => {
        #[test]
        fn snapshots() {
            // insta keeps a snapshot beside the file that its macro is expanded in.
            $crate::internal::check_snapshots(env!("CARGO_MANIFEST_PATH"), |name, transcript| {
                $crate::internal::insta::assert_snapshot!(name, transcript)
            });
        }
    };
}

/// Defines a seeded test that compares the package's binary with a reference, and offers
/// both the generator and the reference to `cargo xtask stress`.
///
/// The generator is a proptest `Strategy` of `String`, and the reference a
/// `fn(&str) -> String`. Without a reference, the test checks only that the binary succeeds.
#[macro_export]
macro_rules! stress_test {
    (@define $generator:expr, $reference:expr) => {
        #[test]
        fn stress() {
            $crate::internal::stress(env!("CARGO_MANIFEST_PATH"), $generator, $reference);
        }
    };
    ($generator:expr $(,)?) => {
        $crate::stress_test!(@define $generator, None);
    };
    ($generator:expr, $reference:expr $(,)?) => {
        $crate::stress_test!(@define $generator, Some($reference));
    };
}
