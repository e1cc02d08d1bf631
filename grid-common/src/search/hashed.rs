//! The space of any states, which it numbers in the order in which they turn up.

use super::hasher::StateMap;
use super::space::{Numbering, Space};
use std::hash::Hash;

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
    type Numbering = InOrder<S>;

    fn numbering(&self) -> InOrder<S> {
        InOrder(StateMap::default())
    }
}

/// The number of each state so far. No memory would hold more states than a `u32` can count.
#[derive(Clone)]
pub struct InOrder<S>(StateMap<S, u32>);

impl<S: Clone + Eq + Hash> Numbering<S> for InOrder<S> {
    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    fn find(&self, state: &S) -> Option<u64> {
        self.0.get(state).map(|&number| number.into())
    }

    #[inline]
    fn number(&mut self, state: &S) -> u64 {
        let next = self.0.len().try_into().expect("too many states");
        u64::from(*self.0.entry(state.clone()).or_insert(next))
    }
}
