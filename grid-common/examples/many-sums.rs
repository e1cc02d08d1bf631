//! A count, then that many pairs of numbers below 10^18. Prints the sum of each pair.

fn main() -> std::process::ExitCode {
    grid_common::run(|input, output| {
        let pairs: usize = input.number("the number of pairs")?;
        for _ in 0..pairs {
            let a: u64 = input.number("the first number")?;
            let b: u64 = input.number("the second number")?;
            output.line(a + b)?;
        }
        Ok(())
    })
}
