//! Writes the inputs of `keys`: a maze with few walls, and one with more walls and many doors.

mod floors;

use fastrand::Rng;
use grid_common::Grid;

fn main() -> std::io::Result<()> {
    floors::write(
        400,
        &[
            ("open", |rng, size| {
                vault(rng, size, &(".".repeat(19) + "#"))
            }),
            ("doors", |rng, size| {
                vault(rng, size, &(".".repeat(48) + "######ABCDEF"))
            }),
        ],
    )
}

/// Random `symbols`, with the start and the keys on cells of their own.
fn vault(rng: &mut Rng, size: (usize, usize), symbols: &str) -> Grid<u8> {
    let mut maze = floors::random(rng, size, symbols.as_bytes());
    let mut cells = Vec::from_iter(maze.all_positions());
    rng.shuffle(&mut cells);
    for (at, mark) in cells.into_iter().zip(*b"Sabcdef") {
        maze[at] = mark;
    }
    maze
}
