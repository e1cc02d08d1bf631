//! In a map of digits, after its height and width, each is the cost of entering its cell. Prints
//! the least cost from the top left to the bottom right, or -1, never reversing and never taking
//! more than three steps straight.
//!
//! Dijkstra over (cell, heading, steps taken straight). O(cells).

use grid_common::{cheapest_first, Direction, Input, Output, Pos, Result, ORTHOGONAL};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (rows, columns) = input.size()?;
    let city = &input.grid((rows, columns), b"0123456789")?;
    let goal = Pos::new(rows - 1, columns - 1);

    let moves = |(at, heading, run): (Pos, Direction, u8)| {
        let turns = [
            (heading.turn_left(), 1),
            (heading.turn_right(), 1),
            (heading, run + 1),
        ];
        let allowed = turns.into_iter().filter(|&(_, run)| run <= 3);
        allowed.filter_map(move |(way, run)| {
            let cost = city.get(at + way)? - b'0';
            Some(((at + way, way, run), u64::from(cost)))
        })
    };
    let start = (Pos::new(0, 0), Direction::RIGHT, 0);
    let search = cheapest_first((city, ORTHOGONAL, 0..=3), [start], moves);
    output.line_or(search.distance_to(|(at, _, _)| at == goal), -1)
}
