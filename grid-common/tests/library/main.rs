//! The library through its public interface, in one executable so that it links once.

mod geometry;
mod io;
mod memory;
mod naive;
mod searches;
mod walks;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no regression files.
fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
