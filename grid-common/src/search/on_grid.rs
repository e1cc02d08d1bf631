//! The space `&grid`, whose states are a cell and anything else.

use super::numbering::Numbering;
use super::space::{Layout, Space};
use crate::grid::Bounds;
use crate::{Grid, Map, Pos};
use std::hash::Hash;

/// A state on a grid: a [`Pos`], a tuple of up to five parts that starts with one, or a [`State`].
///
/// ```
/// use grid_common::{Direction, Located, Pos};
///
/// assert_eq!((Pos::new(1, 2), Direction::UP).cell(), Pos::new(1, 2));
/// ```
pub trait Located {
    #[doc(hidden)]
    type Rest: Clone + Eq + Hash;

    /// The cell that the state is on. O(1).
    fn cell(&self) -> Pos;

    /// What tells apart the states on one cell.
    #[doc(hidden)]
    fn rest(&self) -> Self::Rest;
}

/// Lets a struct of your own be a state on a grid, which is faster than [`Hashed`](crate::Hashed).
///
/// ```
/// use grid_common::{bfs, Grid, Pos, State, ORTHOGONAL};
///
/// #[derive(Clone, Copy)]
/// struct Diver { at: Pos, air: usize }
///
/// impl State for Diver {
///     fn pos(self) -> Pos { self.at }
///     fn layer(self) -> usize { self.air }
/// }
///
/// let sea = &Grid::filled((1, 4), ());
/// let swim = |Diver { at, air }| {
///     sea.neighbors(at, ORTHOGONAL).filter_map(move |at| Some(Diver { at, air: air.checked_sub(1)? }))
/// };
/// let steps = |air| bfs(sea, Diver { at: Pos::new(0, 0), air }, swim, |diver| diver.at.column == 3);
/// assert_eq!((steps(2), steps(3)), (None, Some(3)));
/// ```
pub trait State: Copy {
    /// The cell. O(1).
    fn pos(self) -> Pos;

    /// A number that tells apart the states on one cell. It may be of any size. O(1).
    fn layer(self) -> usize;
}

impl<S: State> Located for S {
    type Rest = usize;

    fn cell(&self) -> Pos {
        self.pos()
    }

    fn rest(&self) -> usize {
        self.layer()
    }
}

impl Located for Pos {
    type Rest = ();

    #[inline]
    fn cell(&self) -> Pos {
        *self
    }

    #[inline]
    fn rest(&self) {}
}

macro_rules! located_tuple {
    ($($part:ident $field:tt),+) => {
        impl<$($part: Clone + Eq + Hash),+> Located for (Pos, $($part),+) {
            type Rest = ($($part,)+);

            fn cell(&self) -> Pos {
                self.0
            }

            fn rest(&self) -> Self::Rest {
                ($(self.$field.clone(),)+)
            }
        }
    };
}

located_tuple!(A 1);
located_tuple!(A 1, B 2);
located_tuple!(A 1, B 2, C 3);
located_tuple!(A 1, B 2, C 3, D 4);

/// The layout of [`Located`] states: a layer has all the cells, for one value of the rest.
#[derive(Clone, Copy)]
pub struct OnGrid(pub(crate) Bounds);

impl<S: Located, T> Space<S> for Grid<T> {
    type Layout = OnGrid;

    fn layout(&self) -> OnGrid {
        OnGrid(self.bounds)
    }
}

impl<S: Located> Space<S> for Map {
    type Layout = OnGrid;

    fn layout(&self) -> OnGrid {
        OnGrid(self.bounds)
    }
}

impl<S: Located> Layout<S> for OnGrid {
    type Key = (Pos, S::Rest);
    type Layer = S::Rest;

    fn key(&self, state: &S) -> Self::Key {
        (state.cell(), state.rest())
    }

    fn address(&self, (at, rest): &Self::Key) -> Option<(S::Rest, usize)> {
        Some((rest.clone(), self.0.number(at)?))
    }

    fn layer_length(&self) -> usize {
        self.0.count()
    }

    fn check(&self, &(at, _): &Self::Key) {
        self.0.index_of(at);
    }
}
