use grid_common::*;

fn main() -> std::process::ExitCode {
    run(|input, output| {
        input.each_case(|input| {
            let length = input.read()?;
            let values: Vec<i64> = input.vec(length)?;
            let is_even = values.iter().sum::<i64>() % 2 == 0;
            output.print(if is_even { "Even" } else { "Odd" })
        })
    })
}
