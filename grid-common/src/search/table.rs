//! A value for each state: in arrays where the states are dense, and hashed where they are not.

use super::array::{Array, Bits};
use super::hasher::StateMap;
use super::space::Layout;
use std::mem::{replace, size_of, take};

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
    arrays: Vec<A>,
    /// The index in `arrays` of each layer that has one.
    numbers: StateMap<L::Layer, usize>,
    /// The array that was used last, taken out of `arrays`. It is empty before there is one.
    recent: A,
    /// The entry of `numbers` that `recent` belongs to.
    recent_number: Option<(L::Layer, usize)>,
    /// Beyond this many bytes, an array must save memory as well as time.
    spare_bytes: usize,
}

impl<S, L: Layout<S>, V: Clone> Table<S, L, Vec<V>> {
    /// The value of `state`, to set. Panics if it is outside the space.
    #[inline(always)] // This is a search's inner loop.
    pub(super) fn slot(&mut self, state: &S) -> &mut V {
        match self.recent_index(state) {
            Some(index) if index < self.recent.len() => &mut self.recent[index],
            _ if L::HAS_ARRAYS => self.slot_elsewhere(state),
            _ => self.hashed_slot(self.layout.key(state)),
        }
    }

    #[inline(never)]
    fn slot_elsewhere(&mut self, state: &S) -> &mut V {
        let key = self.layout.key(state);
        match self.fetch_array(&key) {
            Some(index) => &mut self.recent[index],
            None => self.hashed_slot(key),
        }
    }

    /// The value of `state`, which is blank if it is outside the space.
    pub(super) fn get(&self, state: &S) -> &V {
        if let Some(value) = self
            .recent_index(state)
            .and_then(|index| self.recent.get(index))
        {
            return value;
        }
        let key = self.layout.key(state);
        if let Some((layer, index)) = self.layout.address(&key) {
            if let Some(&number) = self.numbers.get(&layer) {
                return &self.arrays[number][index];
            }
        }
        self.hashed.get(&key).unwrap_or(&self.blank)
    }
}

impl<S, L: Layout<S>> Table<S, L, Bits> {
    /// Sets the bit of `state`, and tells whether it was clear. Panics if it is outside the space.
    #[inline(always)] // This is a search's inner loop.
    pub(super) fn insert(&mut self, state: &S) -> bool {
        match self.recent_index(state) {
            Some(index) if self.recent.holds(index) => self.recent.insert(index),
            _ if L::HAS_ARRAYS => self.insert_elsewhere(state),
            _ => !replace(self.hashed_slot(self.layout.key(state)), true),
        }
    }

    #[inline(never)]
    fn insert_elsewhere(&mut self, state: &S) -> bool {
        let key = self.layout.key(state);
        match self.fetch_array(&key) {
            Some(index) => self.recent.insert(index),
            None => !replace(self.hashed_slot(key), true),
        }
    }
}

impl<S, L: Layout<S>, A: Array> Table<S, L, A> {
    pub(crate) fn new(layout: L, blank: A::Value) -> Self {
        Self {
            layout,
            blank,
            hashed: StateMap::default(),
            arrays: Vec::new(),
            numbers: StateMap::default(),
            recent: A::default(),
            recent_number: None,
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
        let is_recent = self
            .recent_number
            .iter()
            .all(|(recent, _)| *recent == layer);
        is_recent.then_some(index)
    }

    #[inline]
    fn hashed_slot(&mut self, key: L::Key) -> &mut A::Value {
        self.hashed.entry(key).or_insert(self.blank.clone())
    }

    /// If `key` belongs in an array, makes that the recent one and gives the index.
    #[inline]
    fn fetch_array(&mut self, key: &L::Key) -> Option<usize> {
        self.layout.check(key);
        if !self.hashed.is_empty() && self.hashed.len() == self.hashed.capacity() {
            self.make_room();
        }
        let (layer, index) = self.layout.address(key)?;
        let number = match self.numbers.get(&layer) {
            Some(&number) => number,
            // A small layer need not be hashed first.
            None if self.hashed.is_empty() && self.array_pays(1) => self.add_array(layer.clone()),
            None => return None,
        };
        let array = replace(&mut self.recent, take(&mut self.arrays[number]));
        if let Some((_, previous)) = self.recent_number.replace((layer, number)) {
            self.arrays[previous] = array;
        }
        Some(index)
    }

    /// Leaves the hash table about half empty, so that this takes O(1) for each state in all.
    #[cold]
    fn make_room(&mut self) {
        if self.array_pays(self.hashed.len()) {
            self.add_arrays_that_pay();
            self.move_to_arrays();
            self.hashed.shrink_to(2 * self.hashed.len());
        }
        self.hashed.reserve(self.hashed.len());
    }

    fn add_arrays_that_pay(&mut self) {
        let mut counts = StateMap::default();
        let addresses = self.hashed.keys().map(|key| self.layout.address(key));
        for (layer, _) in addresses.flatten() {
            *counts.entry(layer).or_insert(0) += 1;
        }
        for (layer, count) in counts {
            if self.array_pays(count) {
                self.add_array(layer);
            }
        }
    }

    fn add_array(&mut self, layer: L::Layer) -> usize {
        let number = self.arrays.len();
        self.numbers.insert(layer, number);
        let array = A::filled(self.layout.layer_length(), &self.blank);
        self.arrays.push(array);
        number
    }

    fn move_to_arrays(&mut self) {
        let (layout, numbers, arrays) = (&self.layout, &self.numbers, &mut self.arrays);
        let mut try_move = |key: &L::Key, value: &A::Value| {
            let (layer, index) = layout.address(key)?;
            arrays[*numbers.get(&layer)?].set(index, value);
            Some(())
        };
        self.hashed
            .retain(|key, value| try_move(key, value).is_none());
    }

    /// Whether one more layer should be an array, if it has `count` states.
    fn array_pays(&self, count: usize) -> bool {
        let length = self.layout.layer_length();
        // An array also takes entries in `arrays` and `numbers`, which have room to grow.
        let bytes = A::bytes(length).saturating_add(3 * size_of::<(A, L::Layer, usize)>());
        // A hash table that has just grown takes over twice the room of its entries.
        let mut bytes_per_state = 2 * size_of::<(L::Key, A::Value)>();
        if bytes.saturating_mul(self.arrays.len() + 1) <= self.spare_bytes {
            bytes_per_state = bytes_per_state.max(QUICK_BYTES_PER_STATE);
        }
        length < usize::MAX && bytes <= count.saturating_mul(bytes_per_state)
    }
}
