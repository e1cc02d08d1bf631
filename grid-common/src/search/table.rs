//! A value for each state's number, in time and memory that follow the states in use.

use super::hasher::StateMap;
use std::mem::{size_of, take};

/// Filling so many bytes of an array is quicker than hashing one value.
const QUICK_BYTES: u64 = 512;
/// To hash a value takes about so many bytes more than to keep it in an array.
const HASHED_BYTES: u64 = 32;

/// A value for each number, which is `blank` until it is set.
///
/// The lowest numbers are indices of an array. Values beyond it are hashed, until there are enough
/// of them to pay for an array that holds them all.
pub struct Table<V> {
    pub blank: V,
    array: Vec<V>,
    /// A key is a number's bytes, which unlike a `u64` need no padding beside a small value.
    hashed: StateMap<[u8; 8], V>,
    /// An array of more bytes than this must save memory as well as time.
    spare_bytes: u64,
}

impl<V: Clone> Table<V> {
    pub fn new(blank: V, spare_bytes: u64) -> Self {
        Self {
            blank,
            array: Vec::new(),
            hashed: StateMap::default(),
            spare_bytes,
        }
    }

    pub fn get(&self, number: u64) -> &V {
        if number < self.array.len() as u64 {
            return &self.array[number as usize];
        }
        let hashed = self.hashed.get(&number.to_le_bytes());
        hashed.unwrap_or(&self.blank)
    }

    /// The value of a `number` below `count`, to set.
    #[inline(always)] // This is a search's inner loop.
    pub fn slot(&mut self, number: u64, count: u64) -> &mut V {
        if number < self.array.len() as u64 {
            return &mut self.array[number as usize];
        }
        self.slot_beyond_array(number, count)
    }

    #[cold]
    fn slot_beyond_array(&mut self, number: u64, count: u64) -> &mut V {
        let bytes = |count: u64| count.saturating_mul(size_of::<V>() as u64);
        let is_small = bytes(count) <= self.spare_bytes;
        let worth = if is_small { QUICK_BYTES } else { HASHED_BYTES };
        let unused = count - (self.array.len() + self.hashed.len()) as u64;
        if bytes(unused) > worth * (self.hashed.len() as u64 + 1) {
            let entry = self.hashed.entry(number.to_le_bytes());
            return entry.or_insert(self.blank.clone());
        }
        self.array.resize(count as usize, self.blank.clone());
        for (key, value) in take(&mut self.hashed) {
            self.array[u64::from_le_bytes(key) as usize] = value;
        }
        &mut self.array[number as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_fills_up_becomes_an_array_however_large_its_values_are() {
        let mut table = Table::new([0u8; 100], 0);
        for number in 0..900 {
            table.slot(number, 1000)[0] = 1;
        }
        assert_eq!((table.array.len(), table.hashed.len()), (1000, 0));
        assert_eq!((table.get(899)[0], table.get(900)[0]), (1, 0));
    }
}
