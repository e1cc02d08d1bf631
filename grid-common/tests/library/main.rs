//! The library through its public interface, in one executable so that it links once.

mod errors;
mod geometry;
mod naive;
mod reading;
mod searches;
mod walks;

use grid_common::{Input, Result};
use proptest::test_runner::{Config, RngSeed};
use std::io::Read;

/// The same cases on every run, and no regression files.
fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Reads a typical problem: `rows columns health`, then a map with one `S` and at most one `B`.
/// Gives it back in its clean form.
fn read_problem(reader: impl Read + 'static) -> Result<String> {
    let mut input = Input::new(reader);
    let (rows, columns) = input.size()?;
    let health: u8 = input.number("the health")?;
    let map = input.grid((rows, columns), b".#SB")?;
    input.end()?;
    map.only(b'S')?;
    map.optional(b'B')?;
    Ok(format!("{rows} {columns} {health}\n{}\n", *map))
}
