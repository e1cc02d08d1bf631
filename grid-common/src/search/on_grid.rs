//! The space `&grid`, whose states are a cell and anything else.

use super::hasher::StateMap;
use super::space::{Numbering, Space};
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
pub trait Located: Sized {
    #[doc(hidden)]
    type Numbering: Numbering<Self> + From<Bounds>;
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

impl<S: Located, T> Space<S> for Grid<T> {
    type Numbering = S::Numbering;

    fn numbering(&self) -> S::Numbering {
        self.bounds.into()
    }
}

impl<S: Located> Space<S> for Map {
    type Numbering = S::Numbering;

    fn numbering(&self) -> S::Numbering {
        self.bounds.into()
    }
}

impl Located for Pos {
    type Numbering = Bounds;
    type Rest = ();

    #[inline]
    fn cell(&self) -> Pos {
        *self
    }

    fn rest(&self) {}
}

impl Numbering<Pos> for Bounds {
    /// The grid is in memory already, so an array of as many cells is no risk.
    const SPARE_BYTES: u64 = u64::MAX;

    #[inline]
    fn count(&self) -> u64 {
        (self.rows * self.columns) as u64
    }

    #[inline]
    fn find(&self, &at: &Pos) -> Option<u64> {
        self.contains(at).then(|| self.index_of(at) as u64)
    }

    #[inline]
    fn number(&mut self, &at: &Pos) -> u64 {
        self.index_of(at) as u64
    }
}

impl<S: State> Located for S {
    type Numbering = Layers<usize>;
    type Rest = usize;

    fn cell(&self) -> Pos {
        self.pos()
    }

    fn rest(&self) -> usize {
        self.layer()
    }
}

macro_rules! located_tuple {
    ($($part:ident $field:tt),+) => {
        impl<$($part: Clone + Eq + Hash),+> Located for (Pos, $($part),+) {
            type Numbering = Layers<Self::Rest>;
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

/// Numbers states that are more than a cell. Each value of their rest has a layer of all the cells.
#[derive(Clone)]
pub struct Layers<R> {
    bounds: Bounds,
    /// The number of the first cell of each layer.
    layers: StateMap<R, u64>,
    /// The rest that was seen last, with its entry in `layers`. Most moves stay there, and need no hashing.
    recent: Option<(R, u64)>,
}

impl<R> From<Bounds> for Layers<R> {
    fn from(bounds: Bounds) -> Self {
        Self {
            bounds,
            layers: StateMap::default(),
            recent: None,
        }
    }
}

impl<R: Clone + Eq + Hash> Layers<R> {
    #[inline(never)]
    fn enter(&mut self, rest: R) -> u64 {
        let next = self.layers.len() as u64 * self.bounds.count();
        let first = *self.layers.entry(rest.clone()).or_insert(next);
        let count = self.bounds.count().checked_mul(self.layers.len() as u64);
        assert!(count.is_some(), "too many states: use `Hashed`");
        self.recent.insert((rest, first)).1
    }
}

impl<S: Located> Numbering<S> for Layers<S::Rest> {
    fn count(&self) -> u64 {
        self.layers.len() as u64 * self.bounds.count()
    }

    fn find(&self, state: &S) -> Option<u64> {
        Some(self.layers.get(&state.rest())? + self.bounds.find(&state.cell())?)
    }

    #[inline(always)] // This is a search's inner loop.
    fn number(&mut self, state: &S) -> u64 {
        let first = match (&self.recent, state.rest()) {
            (Some((recent, first)), rest) if *recent == rest => *first,
            (_, rest) => self.enter(rest),
        };
        first + self.bounds.number(&state.cell())
    }
}
