//! Where a search's states lie, and so where a table keeps each of them.

use std::hash::Hash;

/// Where the states `S` of a search lie. It is the search's first argument.
///
/// | Space | States |
/// |---|---|
/// | `&grid` | a [`Pos`](crate::Pos), a tuple of up to five parts that starts with one, or a [`State`](crate::State) |
/// | `0..n`, `1..=n` | integers, such as vertices or bitmasks |
/// | a tuple of up to five grids, ranges and lists of directions | a tuple with a value from each |
/// | [`Hashed`] | anything that is `Clone + Eq + Hash` |
///
/// A tuple of spaces is the fastest for a state with several parts, as it finds each state by
/// arithmetic. The range of a `bool` is `false..=true`. In `&grid` alone, the parts after the cell
/// may be anything that is `Clone + Eq + Hash`, and a move that changes them costs a hash look-up.
///
/// States are hashed until enough of them are in use for an array to pay, so beyond a few
/// megabytes, a large space takes at most half as much memory again as [`Hashed`].
/// A state outside its space is a panic that names it.
///
/// ```
/// use grid_common::*;
///
/// // Two robots obey the same orders, and stay put at an edge. How many orders until they meet?
/// let hall = &Grid::filled((2, 3), ());
/// let obey = |at, way| hall.step(at, way).unwrap_or(at);
/// let moves = |(one, other)| ORTHOGONAL.iter().map(move |way| (obey(one, way), obey(other, way)));
/// let search = breadth_first((hall, hall), [(Pos::new(0, 0), Pos::new(1, 2))], moves);
/// assert_eq!(search.distance_to(|(one, other)| one == other), Some(3));
/// ```
pub trait Space<S> {
    #[doc(hidden)]
    type Layout: Layout<S>;

    #[doc(hidden)]
    fn layout(&self) -> Self::Layout;
}

/// What a table must know of a [`Space`]. Unlike `&grid`, it borrows nothing.
///
/// The states fall into layers of one length, and each layer may become an array.
pub trait Layout<S>: Clone {
    /// A state as a hash table holds it.
    type Key: Eq + Hash;
    /// What tells the layers apart.
    type Layer: Clone + Eq + Hash;
    /// Without arrays, a table goes straight to its hash table.
    const HAS_ARRAYS: bool = true;

    fn key(&self, state: &S) -> Self::Key;

    /// A state's layer and its index there, unless no array has a place for it.
    fn address(&self, key: &Self::Key) -> Option<(Self::Layer, usize)>;

    /// `usize::MAX` stands for more than any array can hold.
    fn layer_length(&self) -> usize;

    /// Panics if the state is outside the space.
    fn check(&self, key: &Self::Key);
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
    type Layer = ();
    const HAS_ARRAYS: bool = false;

    fn key(&self, state: &S) -> S {
        state.clone()
    }

    fn address(&self, _: &S) -> Option<((), usize)> {
        None
    }

    fn layer_length(&self) -> usize {
        usize::MAX
    }

    fn check(&self, _: &S) {}
}
