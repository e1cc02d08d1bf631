//! A value for each state: in arrays where the states are dense, and hashed where they are not.

use super::hasher::StateMap;
use super::space::{Address, Layout};
use std::mem::{size_of, take};

/// A layer becomes an array as soon as that takes no more than this for each state in it.
/// Filling so many bytes is quicker than hashing one state.
const BYTES_PER_STATE: usize = 256;

/// A value `V` for each state `S`, which is `blank` until it is set. Time and memory are
/// O(states set), however large the space is.
pub(super) struct Table<S, L: Layout<S>, V> {
    pub(super) layout: L,
    blank: V,
    ground: Layer<V>,
    layers: Vec<Layer<V>>,
    /// The index in `layers` for each key.
    numbers: StateMap<L::Key, usize>,
    /// The key and the number of the layer that was used last.
    recent: Option<(L::Key, usize)>,
    loose: StateMap<L::Key, V>,
}

impl<S, L: Layout<S>, V: Clone> Table<S, L, V> {
    pub(super) fn new(layout: L, blank: V) -> Self {
        Self {
            layout,
            blank,
            ground: Layer::new(),
            layers: Vec::new(),
            numbers: StateMap::default(),
            recent: None,
            loose: StateMap::default(),
        }
    }

    /// The value of `state`, to set. Panics if it is outside the space.
    #[inline]
    pub(super) fn slot(&mut self, state: &S) -> &mut V {
        let (layer, index) = match self.layout.address(state) {
            Address::Ground(index) => (&mut self.ground, index),
            Address::Layer(key, index) => {
                // Most moves stay in their layer, and need no hashing.
                let number = match &self.recent {
                    Some((recent, number)) if *recent == key => *number,
                    _ => self.number(key),
                };
                (&mut self.layers[number], index)
            }
            Address::Loose(key) => return self.loose.entry(key).or_insert(self.blank.clone()),
        };
        if index < layer.dense.len() {
            &mut layer.dense[index]
        } else {
            layer.sparse_slot(index, self.layout.indices(), &self.blank)
        }
    }

    /// The index in `layers` of the layer for `key`, which is added if it is new.
    fn number(&mut self, key: L::Key) -> usize {
        let number = *self.numbers.entry(key.clone()).or_insert(self.layers.len());
        if number == self.layers.len() {
            self.layers.push(Layer::new());
        }
        self.recent = Some((key, number));
        number
    }

    /// The value of `state`. Panics if it is outside the space.
    pub(super) fn get(&self, state: &S) -> &V {
        let value = match self.layout.address(state) {
            Address::Ground(index) => self.ground.get(index),
            Address::Layer(key, index) => {
                let number = self.numbers.get(&key);
                number.and_then(|&number| self.layers[number].get(index))
            }
            Address::Loose(key) => self.loose.get(&key),
        };
        value.unwrap_or(&self.blank)
    }
}

/// A value for each index. It starts `sparse`, and moves to `dense` for good once that pays.
struct Layer<V> {
    dense: Vec<V>,
    sparse: StateMap<usize, V>,
}

impl<V: Clone> Layer<V> {
    fn new() -> Self {
        Self {
            dense: Vec::new(),
            sparse: StateMap::default(),
        }
    }

    fn get(&self, index: usize) -> Option<&V> {
        self.dense.get(index).or_else(|| self.sparse.get(&index))
    }

    /// The slot for `index` in a layer of `length` that is not dense yet.
    #[cold]
    fn sparse_slot(&mut self, index: usize, length: usize, blank: &V) -> &mut V {
        if (self.sparse.len() + 1) * BYTES_PER_STATE < length.saturating_mul(size_of::<V>()) {
            return self.sparse.entry(index).or_insert_with(|| blank.clone());
        }
        self.dense = vec![blank.clone(); length];
        for (index, value) in take(&mut self.sparse) {
            self.dense[index] = value;
        }
        &mut self.dense[index]
    }
}
