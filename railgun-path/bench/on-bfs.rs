//! A rival: the solution on the general `bfs`, which knows the moves only through a closure.

use grid_common::{bfs, ORTHOGONAL};

fn main() -> std::process::ExitCode {
    grid_common::run(|input, output| {
        input.each_case(|input| {
            let size = input.size()?;
            let lab = &input.grid(size, b"*#mp")?;
            let (mugino, misaka) = (lab.only(b'm')?, lab.only(b'p')?);

            let moves = |at| lab.neighbors(at, ORTHOGONAL).filter(|&to| lab[to] != b'#');
            output.line_or(bfs(lab, mugino, moves, |at| at == misaka), -1)
        })
    })
}
