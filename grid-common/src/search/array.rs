//! The arrays that a [`Table`](super::Table) keeps its dense layers in.

use std::mem::size_of;

/// A value for each index.
pub trait Array: Default {
    type Value: Clone;

    /// The memory for `length` values, or `usize::MAX` if that is more.
    fn bytes(length: usize) -> usize;

    fn filled(length: usize, value: &Self::Value) -> Self;

    /// Sets a value that is still as it was filled.
    fn set(&mut self, index: usize, value: &Self::Value);
}

impl<V: Clone> Array for Vec<V> {
    type Value = V;

    fn bytes(length: usize) -> usize {
        length.saturating_mul(size_of::<V>())
    }

    fn filled(length: usize, value: &V) -> Self {
        vec![value.clone(); length]
    }

    fn set(&mut self, index: usize, value: &V) {
        self[index] = value.clone();
    }
}

/// A bit for each index, so that more of them fit the cache.
#[derive(Default)]
pub struct Bits(Vec<u64>);

impl Bits {
    #[inline]
    pub fn holds(&self, index: usize) -> bool {
        index / 64 < self.0.len()
    }

    /// Sets a bit, and tells whether it was clear.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.0[index / 64], 1 << (index % 64));
        let is_new = *word & bit == 0;
        if is_new {
            *word |= bit;
        }
        is_new
    }
}

impl Array for Bits {
    type Value = bool;

    fn bytes(length: usize) -> usize {
        length / 8
    }

    fn filled(length: usize, &value: &bool) -> Self {
        Self(vec![u64::MAX * u64::from(value); length / 64 + 1])
    }

    fn set(&mut self, index: usize, &value: &bool) {
        self.0[index / 64] |= u64::from(value) << (index % 64);
    }
}
