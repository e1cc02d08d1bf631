//! A maze, after its height and width, has walls `#`, keys `a` to `f` and their doors `A` to `F`.
//! Prints the fewest steps from `S` to hold all six keys, or -1.
//!
//! BFS over (keys held, cell). O(64 x cells).

use grid_common::{breadth_first, Input, Output, Pos, Result, ORTHOGONAL};
use std::process::ExitCode;

const ALL_KEYS: u8 = 0b11_1111;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let size = input.size()?;
    let maze = &input.grid(size, b".#SabcdefABCDEF")?;

    let moves = |(keys, at): (u8, Pos)| {
        maze.neighbors(at, ORTHOGONAL)
            .filter_map(move |to| match maze[to] {
                b'#' => None,
                door @ b'A'..=b'F' if keys >> (door - b'A') & 1 == 0 => None,
                key @ b'a'..=b'f' => Some((keys | 1 << (key - b'a'), to)),
                _ => Some((keys, to)),
            })
    };
    let search = breadth_first((0..=ALL_KEYS, maze), [(0, maze.only(b'S')?)], moves);
    output.line_or(search.distance_to(|(keys, _)| keys == ALL_KEYS), -1)
}
