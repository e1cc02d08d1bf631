//! In a map of floor `.`, walls `#` and monsters `M`, after its height and width: the steps from
//! the nearest monster, summed over the cells that one can reach.

use grid_common::{Input, Output, Result, ORTHOGONAL};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let size = input.size()?;
    let cave = input.grid(size, b".#M")?;
    let reached = cave.walk(cave.find_all(b'M'), ORTHOGONAL, |&cell| cell != b'#');
    output.line(reached.map(|(_, steps)| steps as u64).sum::<u64>())
}
