//! SCU 4396: for each map, the least number of moves from Mugino `m` to Misaka `p`
//! through intact rooms `*` and around wrecked ones `#`, or -1.
//!
//! A plain maze, which `maze_distance` searches up to 64 cells at a time. O(cells).
//! Like the published solution, this answers every map, whatever their count says.

use grid_common::{maze_distance, Input, Output, Result};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    input.number::<usize>("the number of cases")?;
    while !input.at_end()? {
        let size = input.size()?;
        let lab = input.grid(size, b"*#mp")?;
        let (mugino, misaka) = (lab.only(b'm')?, lab.only(b'p')?);

        let moves = maze_distance(&lab, mugino, misaka, |&room| room != b'#');
        output.line_or(moves, -1)?;
    }
    Ok(())
}
