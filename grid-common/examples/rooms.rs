//! The number of rooms in a map of floor `.` and walls `#`, after its height and width.

use grid_common::{Input, Output, Result, ORTHOGONAL};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let size = input.size()?;
    let building = input.grid(size, b".#")?;
    let rooms = building.components(ORTHOGONAL, |&cell| cell == b'.');
    output.line(rooms.count())
}
