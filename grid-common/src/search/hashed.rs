//! The space of any states, which it numbers in the order in which they turn up.

use super::space::{Numbering, Space};
use super::table::scramble;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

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
        InOrder(HashMap::default())
    }
}

/// The number of each state so far. No memory would hold more states than a `u32` can count.
#[derive(Clone)]
pub struct InOrder<S>(HashMap<S, u32, BuildHasherDefault<StateHasher>>);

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

/// A hash for states, several times as fast as std's on a few small numbers.
#[derive(Default)]
struct StateHasher(u64);

impl Hasher for StateHasher {
    /// Takes a word at a time. Inlined for an integer, this is one multiplication.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            // Without the addition, any run of zeros would hash to 0.
            self.0 = scramble((self.0 ^ u64::from_le_bytes(word)).wrapping_add(1));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
