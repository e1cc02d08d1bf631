//! A count, then that many pairs of numbers below 10^18. Prints the sum of each pair.
//!
//! Reading and printing are all the work. O(input).

use grid_common::{Input, Output, Result};
use std::process::ExitCode;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let pairs: usize = input.read()?;
    for _ in 0..pairs {
        let (a, b): (u64, u64) = input.read()?;
        output.print(a + b)?;
    }
    Ok(())
}
