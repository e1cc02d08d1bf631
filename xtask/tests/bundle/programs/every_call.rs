//! Makes the reading calls that its arguments name, and prints what each gives.

use grid_common::*;

fn main() -> std::process::ExitCode {
    run(|input, output| {
        for call in std::env::args().skip(1) {
            let value = make(&call, input)?;
            output.line(value)?;
        }
        Ok(())
    })
}

fn make(call: &str, input: &mut Input) -> Result<String> {
    Ok(match call {
        "u8" => shown(input.read::<u8>()?),
        "i64" => shown(input.read::<i64>()?),
        "u128" => shown(input.read::<u128>()?),
        "f64" => shown(input.read::<f64>()?),
        "char" => shown(input.read::<char>()?),
        "String" => shown(input.read::<String>()?),
        "chars" => shown(input.read::<Vec<char>>()?),
        "bytes" => shown(input.read::<Vec<u8>>()?),
        "tuple" => shown(input.read::<(i64, [i64; 2])>()?),
        "number" => shown(input.number::<i32>("a number")?),
        "word" => shown(input.word("a word")?),
        "line" => shown(input.line()?),
        "vec" => shown(input.vec::<i64>(3)?),
        "vec_with" => shown(input.vec_with(2, Input::line)?),
        "table" => shown(input.table::<i64>((2, 2))?),
        "index" => shown(input.index(3)?),
        "position" => shown(input.position((3, 3))?),
        "size" => shown(input.size()?),
        "until" => shown(input.until(1)?),
        "each_case" => shown(input.each_case(|input| input.read::<String>().map(drop))?),
        "at_end" => shown(input.at_end()?),
        "end" => shown(input.end()?),
        "grid" => input.grid((2, 2), b".#S")?.to_string(),
        "spaced_grid" => input.grid((2, 3), b" .#S")?.to_string(),
        "map" => input.map(ANY_SYMBOL)?.to_string(),
        "only" => shown(input.map(b".#S")?.only(b'S')?),
        "optional" => shown(input.map(b" .#S")?.optional(b'S')?),
        "undirected" => shown(input.undirected(3, 1)?),
        "too_many_vertices" => shown((input.at_end()?, input.directed(usize::MAX, 0).is_err())),
        "directed" => shown(input.directed(3, 2)?),
        "undirected_weighted" => shown(input.undirected_weighted::<i64>(3, 1)?),
        "directed_weighted" => shown(input.directed_weighted::<u8>(3, 1)?),
        _ => panic!("there is no call {call}"),
    })
}

fn shown(value: impl std::fmt::Debug) -> String {
    format!("{value:?}")
}
