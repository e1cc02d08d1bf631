use grid_common::*;

fn main() -> std::process::ExitCode {
    run(|input, output| {
        let (rows, columns) = input.size()?;
        let map = &input.grid((rows, columns), b"^>v<")?;
        let moves = |at| {
            let arrow = Direction::from_letter(map[at], b"^>v<");
            let step = move |&way| Some((map.step(at, way)?, u64::from(arrow != Some(way))));
            ORTHOGONAL.iter().filter_map(step)
        };
        let search = cheapest_first(map, [Pos::new(0, 0)], moves);
        let goal = Pos::new(rows - 1, columns - 1);
        output.line_or(search.distance_to(|at| at == goal), -1)
    })
}
