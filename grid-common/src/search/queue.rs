//! A priority queue for costs of any size, in which the least cost never falls.

use super::radix_heap::RadixHeap;
use super::Buckets;

/// The least extra cost for which there is no bucket.
pub const BUCKETS: u64 = 64;

/// Gives items back in batches, cheapest first. An item that costs less than [`BUCKETS`] more than
/// the last batch waits in a bucket, in O(1). A costlier one waits in a heap, in O(log cost).
pub struct CostQueue<T> {
    cost: u64,
    cheap: Buckets<T>,
    costly: RadixHeap<T>,
}

impl<T> CostQueue<T> {
    pub fn new() -> Self {
        Self {
            cost: 0,
            cheap: Buckets::new(),
            costly: RadixHeap::new(),
        }
    }

    /// The cost of the last batch, or 0 before the first.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Adds an item that costs `extra` more than the last batch. The sum must fit a `u64`.
    #[inline]
    pub fn push(&mut self, extra: u64, item: T) {
        if extra < BUCKETS {
            self.cheap.push(extra as usize, item);
        } else {
            self.costly.push(self.cost + extra, item);
        }
    }

    /// Replaces `batch` with the items of the least cost. Returns whether there were any.
    pub fn pop_cheapest(&mut self, batch: &mut Vec<T>) -> bool {
        let cheap = self.cheap.least().map(|extra| extra as u64);
        let costly = self.costly.least().map(|cost| cost - self.cost);
        let extra = cheap.into_iter().chain(costly).min().unwrap_or(0);
        self.cheap.move_on(extra.min(BUCKETS) as usize, batch);
        self.cost += extra;
        if costly == Some(extra) {
            self.costly.take_cheapest(batch);
        }
        !batch.is_empty()
    }
}
