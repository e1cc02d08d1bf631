//! Writes the inputs of `nearest`: few or many walls, and few or many monsters.

mod floors;

use fastrand::Rng;
use grid_common::{Grid, Pos};

fn main() -> std::io::Result<()> {
    floors::write(
        2000,
        &[
            ("open", |rng, size| {
                cave(rng, size, b"...................#", 10)
            }),
            ("scattered", |rng, size| cave(rng, size, b".......###", 10)),
            ("crowded", |rng, size| {
                cave(rng, size, b"....#", size.0 * size.1 / 200)
            }),
        ],
    )
}

fn cave(rng: &mut Rng, size: (usize, usize), symbols: &[u8], monsters: usize) -> Grid<u8> {
    let mut cave = floors::random(rng, size, symbols);
    for _ in 0..monsters {
        cave[Pos::new(rng.usize(..size.0), rng.usize(..size.1))] = b'M';
    }
    cave
}
