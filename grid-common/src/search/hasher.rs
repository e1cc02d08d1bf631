//! A hash table for states, several times as fast as std's on a few small numbers.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub type StateMap<S, V> = HashMap<S, V, BuildHasherDefault<StateHasher>>;

#[derive(Default)]
pub struct StateHasher(u64);

impl Hasher for StateHasher {
    /// Takes a word at a time. Inlined for an integer, this is one multiplication.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            // Without the addition, any run of zeros would hash to 0. The factor is 2^64 over the
            // golden ratio, whose bits have no pattern.
            let product = (u128::from(self.0 ^ u64::from_le_bytes(word)) + 1) * 0x9e3779b97f4a7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
