//! States that number their own layers.

use super::space::{Address, Layout};
use crate::grid::Bounds;
use crate::Pos;

/// What [`bfs`](crate::bfs) and [`dijkstra`](crate::dijkstra) search: a cell, alone or with
/// something small such as keys, a bomb or a heading.
///
/// [`Pos`] is a state, and so is `(Pos, X)` for an `X` of `bool`, `u8`, `u16`, `usize` or
/// [`Direction`](crate::Direction). For anything else, [`breadth_first`](crate::breadth_first) and
/// [`cheapest_first`](crate::cheapest_first) need no such trait. It can be implemented, though:
///
/// ```
/// use grid_common::{Pos, State};
///
/// #[derive(Clone, Copy)]
/// struct Diver { at: Pos, air: u8, has_key: bool }
///
/// impl State for Diver {
///     fn pos(self) -> Pos { self.at }
///     fn layer(self) -> usize { 2 * usize::from(self.air) + usize::from(self.has_key) }
/// }
/// ```
pub trait State: Copy {
    /// The cell. O(1).
    fn pos(self) -> Pos;

    /// A number that tells apart the states on one cell. It may be of any size. O(1).
    fn layer(self) -> usize;
}

impl State for Pos {
    #[inline]
    fn pos(self) -> Pos {
        self
    }

    #[inline]
    fn layer(self) -> usize {
        0
    }
}

impl<X: Copy + Into<usize>> State for (Pos, X) {
    fn pos(self) -> Pos {
        self.0
    }

    fn layer(self) -> usize {
        self.1.into()
    }
}

/// The layout of the [`State`]s on a grid.
#[derive(Clone, Copy)]
pub(super) struct Layers(pub(super) Bounds);

impl<S: State> Layout<S> for Layers {
    type Key = usize;

    fn indices(&self) -> usize {
        self.0.rows * self.0.columns
    }

    #[inline]
    fn address(&self, state: &S) -> Address<usize> {
        match (state.layer(), self.0.index_of(state.pos())) {
            (0, index) => Address::Ground(index),
            (layer, index) => Address::Layer(layer, index),
        }
    }
}
