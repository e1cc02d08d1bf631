//! A priority queue for large costs, in which the least cost never falls.

use super::buckets::SPARE_ITEMS;
use std::mem::{replace, take};

/// Bucket `bit` has the items whose cost first differs from the last one taken in that bit, so a
/// lower bucket has only cheaper items. Taking the cheapest spreads the rest of its bucket over
/// lower ones. An item moves at most 64 times, and unlike in a binary heap, always in bulk.
pub(super) struct RadixHeap<T> {
    last: u64,
    buckets: Vec<Bucket<T>>,
    /// A bit for each bucket that has items.
    filled: u64,
}

struct Bucket<T> {
    least: u64,
    items: Vec<(u64, T)>,
}

impl<T> RadixHeap<T> {
    pub fn new() -> Self {
        Self {
            last: 0,
            buckets: Vec::new(),
            filled: 0,
        }
    }

    /// Adds an item, which must cost more than the last one taken.
    #[inline]
    pub fn push(&mut self, cost: u64, item: T) {
        let bit = 63 - (cost ^ self.last).leading_zeros() as usize;
        if bit >= self.buckets.len() {
            self.buckets.resize_with(bit + 1, || Bucket {
                least: u64::MAX,
                items: Vec::new(),
            });
        }
        let bucket = &mut self.buckets[bit];
        bucket.least = bucket.least.min(cost);
        bucket.items.push((cost, item));
        self.filled |= 1 << bit;
    }

    /// The least cost of any item.
    pub fn least(&self) -> Option<u64> {
        let lowest = self.buckets.get(self.filled.trailing_zeros() as usize)?;
        Some(lowest.least)
    }

    /// Adds the items of the least cost to `batch`. There must be some.
    pub fn take_cheapest(&mut self, batch: &mut Vec<T>) {
        let bit = self.filled.trailing_zeros() as usize;
        self.filled ^= 1 << bit;
        self.last = replace(&mut self.buckets[bit].least, u64::MAX);
        let mut items = take(&mut self.buckets[bit].items);
        for (cost, item) in items.drain(..) {
            if cost == self.last {
                batch.push(item);
            } else {
                self.push(cost, item);
            }
        }
        items.shrink_to(SPARE_ITEMS);
        self.buckets[bit].items = items;
    }
}
