//! The problem, in a sentence.
//!
//! The method, and its complexity.

// A judge takes one file: `cargo xtask submit` joins this one with the library code that it uses.
use grid_common::*;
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
