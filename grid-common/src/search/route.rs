//! The way that a search found: its states, its moves, and a drawing of it.

use super::Located;
use crate::{Direction, Grid, Pos};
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

impl<S: Clone + PartialEq> Route<S, usize> {
    /// The name of each move, such as a button or an operation. `moves` gives a state's moves as
    /// `(name, next state)`, and the first that fits is taken. O(route x moves).
    ///
    /// Panics if `moves` lacks a move of the route.
    ///
    /// ```
    /// use grid_common::{breadth_first, Hashed};
    ///
    /// let buttons = |shown: i32| [("double", 2 * shown), ("less", shown - 1)];
    /// let search = breadth_first(Hashed, [4], |shown| buttons(shown).map(|(_, next)| next));
    /// let route = search.route_to(|shown| shown == 6).unwrap();
    /// assert_eq!(route.names(buttons), ["less", "double"]);
    /// ```
    pub fn names<N, Moves>(&self, mut moves: impl FnMut(S) -> Moves) -> Vec<N>
    where
        Moves: IntoIterator<Item = (N, S)>,
    {
        let with_cost = |(name, next)| (name, next, 1);
        cheapest_names(&self.states, |from| moves(from).into_iter().map(with_cost))
    }
}

impl<S: Clone + PartialEq> Route<S, u64> {
    /// The same for moves with costs, given as `(name, next state, cost)`. Of several moves between
    /// two states, the cheapest is taken. O(route x moves).
    ///
    /// ```
    /// use grid_common::cheapest_first;
    ///
    /// let rides = |stop: u8| [("taxi", 2, 9), ("bus", 2, 4), ("walk", stop + 1, 3)];
    /// let search = cheapest_first(0..9, [0], |stop| rides(stop).map(|(_, to, fare)| (to, fare)));
    /// assert_eq!(search.route_to(|stop| stop == 3).unwrap().names(rides), ["bus", "walk"]);
    /// ```
    pub fn names<N, Moves>(&self, moves: impl FnMut(S) -> Moves) -> Vec<N>
    where
        Moves: IntoIterator<Item = (N, S, u64)>,
    {
        cheapest_names(&self.states, moves)
    }
}

fn cheapest_names<S: Clone + PartialEq, N, Moves: IntoIterator<Item = (N, S, u64)>>(
    states: &[S],
    mut moves: impl FnMut(S) -> Moves,
) -> Vec<N> {
    let name = |step: &[S]| {
        let all = moves(step[0].clone()).into_iter();
        let fitting = all.filter(|(_, next, _)| *next == step[1]);
        let cheapest = fitting.min_by_key(|&(_, _, cost)| cost);
        cheapest.expect("`moves` lacks a move of the route").0
    };
    states.windows(2).map(name).collect()
}

impl<S: Located, D> Route<S, D> {
    /// The cell of each state. O(route).
    ///
    /// ```
    /// # use grid_common::*;
    /// let route = Route { distance: 1, states: vec![(Pos::new(0, 0), false), (Pos::new(1, 0), true)] };
    /// assert_eq!(route.cells(), [Pos::new(0, 0), Pos::new(1, 0)]);
    /// ```
    pub fn cells(&self) -> Vec<Pos> {
        self.states.iter().map(S::cell).collect()
    }

    /// The move from each cell to the next. O(route).
    ///
    /// ```
    /// # use grid_common::*;
    /// let route = Route { distance: 1, states: vec![(Pos::new(0, 0), false), (Pos::new(1, 0), true)] };
    /// assert_eq!(route.moves(), [Direction::DOWN]);
    /// ```
    pub fn moves(&self) -> Vec<Direction> {
        let steps = self.states.windows(2);
        steps.map(|step| step[1].cell() - step[0].cell()).collect()
    }

    /// A letter for each move, from `letters`, which run clockwise from up. O(route).
    ///
    /// Panics unless each move is one step up, right, down or left. For a wait, a slide or a jump,
    /// use [`moves`](Self::moves) or `names`.
    ///
    /// ```
    /// # use grid_common::*;
    /// let route = Route { distance: 1, states: vec![(Pos::new(0, 0), false), (Pos::new(1, 0), true)] };
    /// assert_eq!(route.letters(b"NESW"), "S");
    /// ```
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
    ///
    /// ```
    /// # use grid_common::*;
    /// let hall = Grid::from_rows([*b"S..E"]);
    /// let route = Vec::from_iter(hall.all_positions());
    /// assert_eq!(hall.with_route(&route).to_string(), "S>>E");
    /// ```
    pub fn with_route<S: Located>(&self, route: &[S]) -> Self {
        let mut drawing = self.clone();
        for step in route.windows(2) {
            let from = step[0].cell();
            let to = step[1].cell();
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
            drawing[end.cell()] = self[end.cell()];
        }
        drawing
    }
}
