use grid_common::*;

fn main() -> std::process::ExitCode {
    run(|input, output| {
        let size = input.size()?;
        let map = &input.grid(size, b".#AM")?;
        let from = |mark| map.walk(map.find_all(mark), ORTHOGONAL, |&cell| cell != b'#');
        let monsters = from(b'M').distances();
        let player = from(b'A').distances();
        let is_safe = |to: &Pos| match (player.get(*to), monsters.get(*to)) {
            (Some(mine), Some(theirs)) => mine < theirs,
            (mine, _) => mine.is_some(),
        };
        let moves = |at| map.neighbors(at, ORTHOGONAL).filter(is_safe);
        let is_exit = |at| map.neighbors(at, ORTHOGONAL).count() < 4;
        match breadth_first(map, map.find_all(b'A'), moves).route_to(is_exit) {
            Some(route) => writeln!(
                output,
                "YES\n{}\n{}",
                route.distance,
                route.letters(b"URDL")
            ),
            None => output.print("NO"),
        }
    })
}
