//! A priority queue for costs of any size, in which the least cost never falls.

use super::Buckets;
use std::cmp::Ordering;
use std::collections::BinaryHeap;

/// The least extra cost for which there is no bucket.
pub(super) const BUCKETS: u64 = 64;

/// Gives items back in batches, cheapest first. An item that costs less than [`BUCKETS`] more than
/// the last batch waits in a bucket, in O(1). A dearer one waits in a heap, in O(log items).
pub(super) struct CostQueue<T> {
    cost: u64,
    cheap: Buckets<T>,
    dear: BinaryHeap<Cheapest<T>>,
}

impl<T> CostQueue<T> {
    pub(super) fn new() -> Self {
        Self {
            cost: 0,
            cheap: Buckets::new(),
            dear: BinaryHeap::new(),
        }
    }

    /// The cost of the last batch, or 0 before the first.
    pub(super) fn cost(&self) -> u64 {
        self.cost
    }

    /// Adds an item that costs `extra` more than the last batch. The sum must fit a `u64`.
    #[inline]
    pub(super) fn push(&mut self, extra: u64, item: T) {
        if extra < BUCKETS {
            self.cheap.push(extra as usize, item);
        } else {
            self.dear.push(Cheapest(self.cost + extra, item));
        }
    }

    /// Replaces `batch` with the items of the least cost. Returns whether there were any.
    pub(super) fn pop_cheapest(&mut self, batch: &mut Vec<T>) -> bool {
        let cheap = self.cheap.least().map(|extra| extra as u64);
        let dear = self.dear.peek().map(|top| top.0 - self.cost);
        let extra = cheap.into_iter().chain(dear).min().unwrap_or(0);
        self.cheap.move_on(extra.min(BUCKETS) as usize, batch);
        self.cost += extra;
        while self.dear.peek().map(|top| top.0) == Some(self.cost) {
            batch.extend(self.dear.pop().map(|top| top.1));
        }
        !batch.is_empty()
    }
}

/// A heap entry that pops by least cost, and asks no order of the item.
struct Cheapest<T>(u64, T);

impl<T> Ord for Cheapest<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.0.cmp(&self.0)
    }
}

impl<T> PartialOrd for Cheapest<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Cheapest<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Cheapest<T> {}
