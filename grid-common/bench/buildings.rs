//! Writes the inputs of `rooms`: one large room, many of all sizes, and the most there can be.

mod floors;

use floors::random;
use grid_common::Grid;

fn main() -> std::io::Result<()> {
    floors::write(
        2000,
        &[
            ("open", |rng, size| {
                random(rng, size, b"...................#")
            }),
            ("half", |rng, size| random(rng, size, b".#")),
            ("checkerboard", |_, size| {
                Grid::from_fn(size, |at| b".#"[(at.row + at.column) % 2])
            }),
        ],
    )
}
