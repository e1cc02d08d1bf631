//! A hash for states, several times as fast as std's on a few small numbers.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub(super) type StateMap<K, V> = HashMap<K, V, BuildHasherDefault<StateHasher>>;

/// 2^64 over the golden ratio, whose bits have no pattern.
const SCRAMBLE: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub(super) struct StateHasher(u64);

impl Hasher for StateHasher {
    /// Takes a word at a time. Inlined for an integer, this is one multiplication.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let mixed = (self.0 ^ u64::from_le_bytes(word)).wrapping_add(SCRAMBLE);
            // Folding the product in half lets high bits of the state reach low bits of the hash.
            let product = u128::from(mixed) * u128::from(SCRAMBLE);
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
