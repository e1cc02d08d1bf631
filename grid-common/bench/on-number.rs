//! `many-sums` on `number` and `line`, which go through `FromStr` and `Display`.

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
