//! The distance to every state that a search reached.

use super::space::Numbering;
use super::table::Table;
use crate::grid::Bounds;
use crate::Pos;
use std::borrow::Borrow;
use std::marker::PhantomData;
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
pub struct Distances<S = Pos, D = usize, N = Bounds> {
    pub(super) numbering: N,
    pub(super) table: Table<D>,
    pub(super) state: PhantomData<S>,
}

impl<S, D: Copy + PartialEq, N: Numbering<S>> Distances<S, D, N> {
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
        let distance = self.table.get(self.numbering.find(state)?);
        (*distance != self.table.blank).then_some(distance)
    }
}

/// Panics if there is no way to the state.
impl<S, D: Copy + PartialEq, N: Numbering<S>> Index<S> for Distances<S, D, N> {
    type Output = D;

    fn index(&self, state: S) -> &D {
        let distance = self.find(&state);
        distance.expect("the search did not reach this state, for which `get` gives `None`")
    }
}
