//! A39864: the most health that the knight `*` can have left on reaching the
//! princess `+`, or 0. `#` is a wall, and a digit is a monster that costs that much.
//!
//! Health only falls, so he survives a route exactly if he survives its total, and
//! the cheapest route is the best. Dijkstra, with a bucket for each cost. O(cells).

use grid_common::{Input, Output, Result, ORTHOGONAL};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let size = input.size()?;
    let health: u64 = input.number("the knight's health")?;
    let maze = input.grid(size, b".#*+0123456789")?;
    input.end()?;
    let (knight, princess) = (maze.only(b'*')?, maze.only(b'+')?);

    let search = maze.walk_by_cost([knight], ORTHOGONAL, |&cell| match cell {
        b'#' => None,
        b'0'..=b'9' => Some(cell - b'0'),
        _ => Some(0),
    });
    let damage = search.distance_to(|at| at == princess);
    output.line(damage.map_or(0, |damage| health.saturating_sub(damage)))
}
