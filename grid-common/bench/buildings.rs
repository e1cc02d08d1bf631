//! Writes the inputs of `rooms`: one large room, many of all sizes, and the most there can be.

mod floors;

use floors::scattered;
use grid_common::Grid;

fn main() -> std::io::Result<()> {
    floors::write(&[
        ("open", |rng, size| scattered(rng, size, 5)),
        ("half", |rng, size| scattered(rng, size, 50)),
        ("checkerboard", |_, size| {
            Grid::from_fn(size, |at| b".#"[(at.row + at.column) % 2])
        }),
    ])
}
