//! The problem, in a sentence.
//!
//! The method, and its complexity.

use grid_common::{Input, Output, Result};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let n: usize = input.read()?;
    let values: Vec<i64> = input.vec(n)?;
    output.print(&values)?;
    todo!("write the solution in {}", file!())
}
