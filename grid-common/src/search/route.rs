//! The way that a search found: its states, its moves, and a drawing of it.

use super::{Located, State};
use crate::{Direction, Grid, Pos};
use itertools::Itertools;
use std::cmp::Ordering::{Equal, Greater, Less};

/// What [`Search::route_to`](crate::Search::route_to) found.
///
/// ```
/// use grid_common::{Grid, ORTHOGONAL};
///
/// let maze = Grid::from_rows([*b"S#E", *b"..."]);
/// let search = maze.walk(maze.find_all(b'S'), ORTHOGONAL, |&cell| cell != b'#');
/// let route = search.route_to(|at| maze[at] == b'E').unwrap();
/// assert_eq!(route.distance, 4);
/// assert_eq!(route.letters(b"URDL"), "DRRU");
/// assert_eq!(maze.with_route(&route.cells()).to_string(), "S#E\n>>^");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<S = Pos, D = usize> {
    /// The number of moves, or their total cost.
    pub distance: D,
    /// From the start to the goal, both included.
    pub states: Vec<S>,
}

impl<S: Located, D> Route<S, D> {
    /// The cell of each state. O(route).
    pub fn cells(&self) -> Vec<Pos> {
        self.states.iter().map(|state| state.split().0).collect()
    }

    /// The move from each cell to the next. O(route).
    pub fn moves(&self) -> Vec<Direction> {
        let steps = self.cells().into_iter().tuple_windows();
        steps.map(|(from, to)| to - from).collect()
    }

    /// A letter for each move, from `letters`, which run clockwise from up. O(route).
    ///
    /// Panics unless each move is one step up, right, down or left. For a wait, a slide or a jump,
    /// name the [`moves`](Self::moves) yourself.
    pub fn letters(&self, letters: &[u8; 4]) -> String {
        let name = |step: Direction| match step.letter(letters) {
            Some(letter) => char::from(letter),
            None => panic!("no letter stands for the move {step:?}"),
        };
        self.moves().into_iter().map(name).collect()
    }
}

impl Grid<u8> {
    /// A copy, to print, with `route` drawn on it. O(cells + route).
    ///
    /// Each cell shows how the route last leaves it: `^`, `>`, `v` or `<` along a row or a
    /// column, and `o` for any other move. The first and last cells keep their symbols.
    pub fn with_route<S: State>(&self, route: &[S]) -> Self {
        let mut drawing = self.clone();
        for (from, to) in route.iter().map(|state| state.pos()).tuple_windows() {
            drawing[from] = match (to.row.cmp(&from.row), to.column.cmp(&from.column)) {
                (Equal, Equal) => continue,
                (Less, Equal) => b'^',
                (Equal, Greater) => b'>',
                (Greater, Equal) => b'v',
                (Equal, Less) => b'<',
                _ => b'o',
            };
        }
        for end in route.first().into_iter().chain(route.last()) {
            drawing[end.pos()] = self[end.pos()];
        }
        drawing
    }
}
