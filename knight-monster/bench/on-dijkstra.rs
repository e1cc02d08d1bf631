//! A rival: the solution on the general `dijkstra`, which knows the moves only through a closure.

use grid_common::{dijkstra, Input, Output, Result, ORTHOGONAL};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let size = input.size()?;
    let health: u64 = input.number("the knight's health")?;
    let maze = &input.grid(size, b".#*+0123456789")?;
    input.end()?;
    let (knight, princess) = (maze.only(b'*')?, maze.only(b'+')?);

    let moves = |from| {
        maze.neighbors(from, ORTHOGONAL)
            .filter_map(|to| match maze[to] {
                b'#' => None,
                monster @ b'0'..=b'9' => Some((to, u64::from(monster - b'0'))),
                _ => Some((to, 0)),
            })
    };
    let damage = dijkstra(maze, knight, moves, |at| at == princess);
    output.line(damage.map_or(0, |damage| health.saturating_sub(damage)))
}
