//! A value for each state: in arrays where the states are dense, and hashed where they are not.

use super::array::{Array, Bits};
use super::hasher::StateMap;
use super::space::Layout;
use std::mem::{replace, size_of};

/// Filling so many bytes of an array is quicker than hashing one state.
const QUICK_BYTES_PER_STATE: usize = 512;
/// Arrays may take this much whenever they are quicker, as it is little beside any memory limit.
const SPARE_BYTES: usize = 4 << 20;

/// A value for each state `S`, which is `blank` until it is set. Time and memory are
/// O(states set), however large the space is.
///
/// Every state starts in one hash table. Whenever that is full, the layers with enough states in it
/// become arrays `A` for good.
pub struct Table<S, L: Layout<S>, A: Array> {
    pub(super) layout: L,
    blank: A::Value,
    hashed: StateMap<L::Key, A::Value>,
    /// The array that was used last, which is empty before there is one, and its layer.
    recent: A,
    recent_layer: Option<L::Layer>,
    /// The other arrays.
    arrays: StateMap<L::Layer, A>,
    /// Beyond this many bytes, an array must save memory as well as time.
    spare_bytes: usize,
}

impl<S, L: Layout<S>, V: Clone> Table<S, L, Vec<V>> {
    /// The value of `state`, to set. Panics if it is outside the space.
    #[inline(always)] // This is a search's inner loop.
    pub(super) fn slot(&mut self, state: &S) -> &mut V {
        match self.recent_index(state) {
            Some(index) if index < self.recent.len() => &mut self.recent[index],
            _ => self.slot_elsewhere(self.layout.key(state)),
        }
    }

    #[inline(never)]
    fn slot_elsewhere(&mut self, key: L::Key) -> &mut V {
        match self.fetch_array(&key) {
            Some(index) => &mut self.recent[index],
            None => self.hashed.entry(key).or_insert(self.blank.clone()),
        }
    }

    /// The value of `state`, which is blank if it is outside the space.
    pub(super) fn get(&self, state: &S) -> &V {
        let in_recent = |index| self.recent.get(index);
        self.recent_index(state)
            .and_then(in_recent)
            .unwrap_or_else(|| {
                let key = self.layout.key(state);
                let in_array = |(layer, index)| self.arrays.get(&layer)?.get::<usize>(index);
                let stored = self.layout.address(&key).and_then(in_array);
                stored
                    .or_else(|| self.hashed.get(&key))
                    .unwrap_or(&self.blank)
            })
    }
}

impl<S, L: Layout<S>> Table<S, L, Bits> {
    /// Sets the bit of `state`, and tells whether it was clear. Panics if it is outside the space.
    #[inline(always)] // This is a search's inner loop.
    pub(super) fn insert(&mut self, state: &S) -> bool {
        match self.recent_index(state) {
            Some(index) if self.recent.holds(index) => self.recent.insert(index),
            _ => self.insert_elsewhere(self.layout.key(state)),
        }
    }

    #[inline(never)]
    fn insert_elsewhere(&mut self, key: L::Key) -> bool {
        match self.fetch_array(&key) {
            Some(index) => self.recent.insert(index),
            None => self.hashed.insert(key, true).is_none(),
        }
    }
}

impl<S, L: Layout<S>, A: Array> Table<S, L, A> {
    pub(crate) fn new(layout: L, blank: A::Value) -> Self {
        Self {
            layout,
            blank,
            hashed: StateMap::default(),
            recent: A::default(),
            recent_layer: None,
            arrays: StateMap::default(),
            spare_bytes: SPARE_BYTES,
        }
    }

    /// A table that makes an array whenever that is quicker, for a search that takes memory for
    /// its whole space anyway.
    pub(crate) fn eager(layout: L, blank: A::Value) -> Self {
        Self {
            spare_bytes: usize::MAX,
            ..Self::new(layout, blank)
        }
    }

    /// The index of `state`, unless the recent array is another layer's. Most moves stay in their
    /// layer, and need no hashing.
    #[inline(always)]
    fn recent_index(&self, state: &S) -> Option<usize> {
        let (layer, index) = self.layout.address(&self.layout.key(state))?;
        let is_recent = self.recent_layer.iter().all(|recent| *recent == layer);
        is_recent.then_some(index)
    }

    /// If `key` belongs in an array, makes that the recent one and gives the index.
    /// If not, sees that the hash table has room for it.
    fn fetch_array(&mut self, key: &L::Key) -> Option<usize> {
        self.layout.check(key);
        if self.hashed.len() == self.hashed.capacity() {
            self.make_room();
        }
        let (layer, index) = self.layout.address(key)?;
        let array = replace(&mut self.recent, self.arrays.remove(&layer)?);
        if let Some(previous) = self.recent_layer.replace(layer) {
            self.arrays.insert(previous, array);
        }
        Some(index)
    }

    /// Moves the layers that pay to arrays, and leaves the hash table about half empty.
    #[cold]
    fn make_room(&mut self) {
        if self.array_pays(self.hashed.len()) {
            let mut counts = StateMap::default();
            for (layer, _) in self
                .hashed
                .keys()
                .filter_map(|key| self.layout.address(key))
            {
                *counts.entry(layer).or_insert(0) += 1;
            }
            for (layer, count) in counts {
                if self.array_pays(count) {
                    let array = A::filled(self.layout.layer_length(), &self.blank);
                    self.arrays.insert(layer, array);
                }
            }
            let (layout, arrays) = (&self.layout, &mut self.arrays);
            let mut move_to_array = |key: &L::Key, value: &A::Value| {
                let (layer, index) = layout.address(key)?;
                arrays.get_mut(&layer)?.set(index, value);
                Some(())
            };
            self.hashed
                .retain(|key, value| move_to_array(key, value).is_none());
            self.hashed.shrink_to(2 * self.hashed.len());
        }
        self.hashed.reserve(self.hashed.len().max(1));
    }

    /// Whether one more layer should be an array, if it has `count` states.
    fn array_pays(&self, count: usize) -> bool {
        let length = self.layout.layer_length();
        let bytes = A::bytes(length).saturating_add(4 * size_of::<(L::Layer, A)>());
        // A hash table that has just grown takes over twice the room of its entries.
        let mut bytes_per_state = 2 * size_of::<(L::Key, A::Value)>();
        if bytes.saturating_mul(self.arrays.len() + 1) <= self.spare_bytes {
            bytes_per_state = bytes_per_state.max(QUICK_BYTES_PER_STATE);
        }
        length < usize::MAX && bytes <= count.saturating_mul(bytes_per_state)
    }
}
