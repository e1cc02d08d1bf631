//! Where a search's states lie, and so where a table keeps each of them.

use crate::grid::Bounds;
use crate::{Grid, Map, Pos};
use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

/// Where the states `S` of a search lie. It is the search's first argument.
///
/// | Space | States | Kept in |
/// |---|---|---|
/// | `&grid` | a [`Pos`], or a tuple of up to five parts that starts with one | an array for each value of the other parts |
/// | `0..n`, `1..=n` | integers, such as vertices or bitmasks | an array |
/// | [`Hashed`] | anything that is `Clone + Eq + Hash` | a hash table |
///
/// The other parts of a tuple may be anything that is `Clone + Eq + Hash`. An array is allocated
/// only once enough of it is in use, and its states are hashed until then. So a large space, or a
/// part with many values, wastes neither time nor memory.
pub trait Space<S> {
    #[doc(hidden)]
    type Layout: Layout<S>;

    #[doc(hidden)]
    fn layout(&self) -> Self::Layout;
}

/// What a table must know of a [`Space`]. Unlike `&grid`, it borrows nothing.
pub trait Layout<S>: Copy {
    /// What is left of a state without its index.
    type Key: Clone + Eq + Hash;

    /// The length of a layer.
    fn indices(&self) -> usize;

    /// Panics if `state` is outside the space.
    fn address(&self, state: &S) -> Address<Self::Key>;
}

/// Tells which states a [`Layout`] has room for.
pub trait Contains<S>: Layout<S> {
    fn contains(&self, state: &S) -> bool;
}

/// Where a table keeps a state.
pub enum Address<K> {
    /// At an index of the layer that needs no key.
    Ground(usize),
    /// At an index of the key's layer.
    Layer(K, usize),
    /// Under the key alone.
    Loose(K),
}

impl<S, P: Space<S>> Space<S> for &P {
    type Layout = P::Layout;

    fn layout(&self) -> P::Layout {
        P::layout(self)
    }
}

impl<S, P: Space<S>> Space<S> for &mut P {
    type Layout = P::Layout;

    fn layout(&self) -> P::Layout {
        P::layout(self)
    }
}

/// A state on a grid: a [`Pos`], or a tuple that starts with one. See [`Space`].
pub trait Located {
    #[doc(hidden)]
    type Rest: Clone + Eq + Hash;

    /// The cell, and whatever else tells states apart.
    #[doc(hidden)]
    fn split(&self) -> (Pos, Option<Self::Rest>);
}

impl Located for Pos {
    type Rest = ();

    #[inline]
    fn split(&self) -> (Pos, Option<()>) {
        (*self, None)
    }
}

macro_rules! located_tuple {
    ($($part:ident $field:tt),+) => {
        impl<$($part: Clone + Eq + Hash),+> Located for (Pos, $($part),+) {
            type Rest = ($($part,)+);

            fn split(&self) -> (Pos, Option<Self::Rest>) {
                (self.0, Some(($(self.$field.clone(),)+)))
            }
        }
    };
}

located_tuple!(A 1);
located_tuple!(A 1, B 2);
located_tuple!(A 1, B 2, C 3);
located_tuple!(A 1, B 2, C 3, D 4);

/// The layout of [`Located`] states: a cell's number is the index, and the rest is the key.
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
    type Key = S::Rest;

    fn indices(&self) -> usize {
        self.0.rows * self.0.columns
    }

    #[inline]
    fn address(&self, state: &S) -> Address<S::Rest> {
        match state.split() {
            (at, None) => Address::Ground(self.0.index_of(at)),
            (at, Some(rest)) => Address::Layer(rest, self.0.index_of(at)),
        }
    }
}

impl<S: Located> Contains<S> for OnGrid {
    fn contains(&self, state: &S) -> bool {
        self.0.contains(state.split().0)
    }
}

/// The integers from `start` up to but not including `end`.
#[derive(Clone, Copy)]
pub struct Span {
    start: i128,
    end: i128,
}

/// An integer of up to 64 bits.
pub trait Integer: Copy {
    fn widen(self) -> i128;
}

macro_rules! integer {
    ($($type:ty)+) => {$(
        impl Integer for $type {
            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }
        }
    )+};
}

integer!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl<S: Integer> Space<S> for Range<S> {
    type Layout = Span;

    fn layout(&self) -> Span {
        let (start, end) = (self.start.widen(), self.end.widen());
        Span { start, end }
    }
}

impl<S: Integer> Space<S> for RangeInclusive<S> {
    type Layout = Span;

    fn layout(&self) -> Span {
        let (start, end) = (self.start().widen(), self.end().widen() + 1);
        Span { start, end }
    }
}

impl<S: Integer> Layout<S> for Span {
    type Key = i128;

    fn indices(&self) -> usize {
        usize::try_from(self.end - self.start).unwrap_or(usize::MAX)
    }

    #[inline]
    fn address(&self, state: &S) -> Address<i128> {
        let (number, Self { start, end }) = (state.widen(), *self);
        assert!(
            self.contains(state),
            "the state {number} is outside {start}..{end}"
        );
        // Only where `usize` has 32 bits can a number lie too far from the start to be an index.
        usize::try_from(number - start).map_or(Address::Loose(number), Address::Ground)
    }
}

impl<S: Integer> Contains<S> for Span {
    fn contains(&self, state: &S) -> bool {
        (self.start..self.end).contains(&state.widen())
    }
}

/// The [`Space`] for any state that is `Clone + Eq + Hash`, such as a struct, a vector or a grid.
///
/// ```
/// use grid_common::{breadth_first, Hashed};
///
/// // Sort a stack of pancakes by flipping the top few.
/// let flips = |stack: Vec<u8>| {
///     (2..=stack.len()).map(move |top| {
///         let mut flipped = stack.clone();
///         flipped[..top].reverse();
///         flipped
///     })
/// };
/// let search = breadth_first(Hashed, [vec![1, 3, 2]], flips);
/// assert_eq!(search.distance_to(|stack| stack == [1, 2, 3]), Some(3));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Hashed;

impl<S: Clone + Eq + Hash> Space<S> for Hashed {
    type Layout = Self;

    fn layout(&self) -> Self {
        Self
    }
}

impl<S: Clone + Eq + Hash> Layout<S> for Hashed {
    type Key = S;

    fn indices(&self) -> usize {
        0
    }

    fn address(&self, state: &S) -> Address<S> {
        Address::Loose(state.clone())
    }
}

impl<S: Clone + Eq + Hash> Contains<S> for Hashed {
    fn contains(&self, _: &S) -> bool {
        true
    }
}
