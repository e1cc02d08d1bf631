use grid_common::*;

fn main() -> std::process::ExitCode {
    run(|input, output| {
        let (a, b): (i64, i64) = input.read()?;
        output.print(a + b)
    })
}
