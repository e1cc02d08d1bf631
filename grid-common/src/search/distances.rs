//! The distance to every state that a search reached.

use super::space::Layout;
use super::{OnGrid, Table};
use crate::Pos;
use std::borrow::Borrow;
use std::ops::Index;

/// What [`Search::distances`](crate::Search::distances) found. A look-up takes O(1).
///
/// ```
/// use grid_common::{Grid, Pos, ORTHOGONAL};
///
/// let hall = Grid::from_rows([*b"M..M#."]);
/// let steps = hall.walk(hall.find_all(b'M'), ORTHOGONAL, |&cell| cell != b'#').distances();
/// assert_eq!(steps[Pos::new(0, 2)], 1);
/// assert_eq!(steps.get(Pos::new(0, 5)), None);
/// ```
pub struct Distances<S = Pos, D: Clone = usize, L: Layout<S> = OnGrid>(
    pub(super) Table<S, L, Vec<D>>,
);

impl<S, D: Distance, L: Layout<S>> Distances<S, D, L> {
    /// The distance to `state` from the nearest start, or `None` if there is no way.
    ///
    /// ```
    /// # use grid_common::*;
    /// let search = breadth_first(1..=100, [1], |at: u32| [at + 1, 2 * at].map(|to| to.min(100)));
    /// let steps = search.distances();
    /// assert_eq!((steps.get(8), steps.get(101)), (Some(3), None));
    /// ```
    pub fn get(&self, state: impl Borrow<S>) -> Option<D> {
        self.find(state.borrow()).copied()
    }

    fn find(&self, state: &S) -> Option<&D> {
        Some(self.0.get(state)).filter(|&&distance| distance != D::NEVER)
    }
}

/// Panics if there is no way to the state.
impl<S, D: Distance, L: Layout<S>> Index<S> for Distances<S, D, L> {
    type Output = D;

    fn index(&self, state: S) -> &D {
        let distance = self.find(&state);
        distance.expect("the search did not reach this state, for which `get` gives `None`")
    }
}

/// A number of moves, or a total cost.
pub trait Distance: Copy + PartialEq {
    /// Stands for "not reached" in a table, where an `Option` would take twice the room.
    const NEVER: Self;
}

impl Distance for usize {
    const NEVER: Self = Self::MAX;
}

impl Distance for u64 {
    const NEVER: Self = Self::MAX;
}
