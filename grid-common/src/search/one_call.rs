//! Searches in one call, from one state on a grid to a goal.

use super::{breadth_first, cheapest_first, IntoOwned, Located};
use crate::Grid;

/// The fewest `moves` from `start` to a state that `is_goal`, or `None` if there is no way.
///
/// This is [`breadth_first`](breadth_first()) and
/// [`distance_to`](crate::Search::distance_to) in one call.
///
/// ```
/// use grid_common::{bfs, Grid, Pos, KNIGHT};
///
/// let board = Grid::filled((8, 8), ());
/// let jumps = |at| board.neighbors(at, KNIGHT);
/// assert_eq!(bfs(&board, Pos::new(0, 0), jumps, |at| at == Pos::new(7, 7)), Some(6));
/// ```
pub fn bfs<T, S: Located + Clone, Moves: IntoIterator<Item = impl IntoOwned<S>>>(
    grid: &Grid<T>,
    start: S,
    moves: impl FnMut(S) -> Moves,
    is_goal: impl FnMut(S) -> bool,
) -> Option<usize> {
    breadth_first(grid, [start], moves).distance_to(is_goal)
}

/// Like [`bfs`], but also gives the states from `start` to the goal, both included.
///
/// ```
/// # use grid_common::*;
/// let hall = Grid::filled((1, 3), ());
/// let moves = |at| hall.neighbors(at, ORTHOGONAL);
/// let (steps, cells) = bfs_route(&hall, Pos::new(0, 0), moves, |at| at.column == 1).unwrap();
/// assert_eq!((steps, cells), (1, vec![Pos::new(0, 0), Pos::new(0, 1)]));
/// ```
pub fn bfs_route<T, S: Located + Clone, Moves: IntoIterator<Item = impl IntoOwned<S>>>(
    grid: &Grid<T>,
    start: S,
    moves: impl FnMut(S) -> Moves,
    is_goal: impl FnMut(S) -> bool,
) -> Option<(usize, Vec<S>)> {
    let route = breadth_first(grid, [start], moves).route_to(is_goal)?;
    Some((route.distance, route.states))
}

/// The least total cost from `start` to a state that `is_goal`, or `None` if there is no way.
/// `moves` gives each next state with its cost, which may be 0.
///
/// This is [`cheapest_first`](cheapest_first()) and
/// [`distance_to`](crate::Search::distance_to) in one call.
///
/// ```
/// use grid_common::{dijkstra, Grid, Pos, ORTHOGONAL};
///
/// let tolls = Grid::from_rows([[0, 900, 100], [100, 100, 100]]);
/// let moves = |at| tolls.neighbors(at, ORTHOGONAL).map(|to| (to, tolls[to]));
/// assert_eq!(dijkstra(&tolls, Pos::new(0, 0), moves, |at| at == Pos::new(0, 2)), Some(400));
/// ```
pub fn dijkstra<T, S: Located + Clone, Moves: IntoIterator<Item = impl IntoOwned<(S, u64)>>>(
    grid: &Grid<T>,
    start: S,
    moves: impl FnMut(S) -> Moves,
    is_goal: impl FnMut(S) -> bool,
) -> Option<u64> {
    cheapest_first(grid, [start], moves).distance_to(is_goal)
}

/// Like [`dijkstra`], but also gives the states from `start` to the goal, both included.
///
/// ```
/// # use grid_common::*;
/// let hall = Grid::filled((1, 3), ());
/// let moves = |at| hall.neighbors(at, ORTHOGONAL).map(|to| (to, 5));
/// let (cost, cells) = dijkstra_route(&hall, Pos::new(0, 0), moves, |at| at.column == 2).unwrap();
/// assert_eq!((cost, cells.len()), (10, 3));
/// ```
pub fn dijkstra_route<
    T,
    S: Located + Clone,
    Moves: IntoIterator<Item = impl IntoOwned<(S, u64)>>,
>(
    grid: &Grid<T>,
    start: S,
    moves: impl FnMut(S) -> Moves,
    is_goal: impl FnMut(S) -> bool,
) -> Option<(u64, Vec<S>)> {
    let route = cheapest_first(grid, [start], moves).route_to(is_goal)?;
    Some((route.distance, route.states))
}
