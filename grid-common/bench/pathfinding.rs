//! A rival of `crucible`, on the `pathfinding` crate. It trusts its input.

use pathfinding::matrix::directions::{DIRECTIONS_4, E};
use pathfinding::prelude::{dijkstra, Matrix};
use std::io;

type State = ((usize, usize), (isize, isize), u8);

fn main() {
    let lines = io::stdin().lines().map_while(Result::ok).skip(1);
    let city = &Matrix::from_rows(lines.map(String::into_bytes)).unwrap();
    let goal = (city.rows - 1, city.columns - 1);
    let moves = |&(at, heading, run): &State| {
        DIRECTIONS_4.into_iter().filter_map(move |way| {
            let run = if way == heading { run + 1 } else { 1 };
            let is_allowed = run <= 3 && way != (-heading.0, -heading.1);
            let to = city.move_in_direction(at, way).filter(|_| is_allowed)?;
            Some(((to, way, run), i32::from(city[to] - b'0')))
        })
    };
    let found = dijkstra(&((0, 0), E, 0), moves, |&(at, _, _)| at == goal);
    println!("{}", found.map_or(-1, |(_, cost)| cost));
}
