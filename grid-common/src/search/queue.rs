//! A priority queue for searches, in which the least cost never falls.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem::swap;

/// The buckets in the ring: as many as the bits of a word.
pub(super) const RING: u64 = 64;
/// The room that an emptied bucket may keep. Without a limit, each would keep its peak.
const SPARE_ITEMS: usize = 1 << 14;

/// Gives items back in batches, cheapest first. An item that costs less than [`RING`] more than
/// the last batch waits in a bucket, in O(1). A dearer one waits in a heap, in O(log items).
pub(super) struct CostQueue<T> {
    cost: u64,
    /// The items of cost `c` are in bucket `c % RING`.
    buckets: [Vec<T>; RING as usize],
    /// Bit `extra` is set if the bucket for `cost + extra` has items.
    filled: u64,
    dear: BinaryHeap<Cheapest<T>>,
}

impl<T> CostQueue<T> {
    pub(super) fn new() -> Self {
        Self {
            cost: 0,
            buckets: std::array::from_fn(|_| Vec::new()),
            filled: 0,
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
        let cost = self.cost + extra;
        if extra < RING {
            self.filled |= 1 << extra;
            self.buckets[(cost % RING) as usize].push(item);
        } else {
            self.dear.push(Cheapest(cost, item));
        }
    }

    /// Replaces `batch` with items of the least cost. Returns whether there were any.
    pub(super) fn pop_cheapest(&mut self, batch: &mut Vec<T>) -> bool {
        batch.clear();
        batch.shrink_to(SPARE_ITEMS);
        let to_bucket = match self.filled {
            0 => u64::MAX,
            filled => filled.trailing_zeros().into(),
        };
        if (self.dear.peek()).map_or(false, |top| top.0 - self.cost <= to_bucket) {
            if let Some(Cheapest(cost, item)) = self.dear.pop() {
                self.move_on(cost - self.cost);
                batch.push(item);
            }
        } else if self.filled != 0 {
            self.move_on(to_bucket);
            self.filled &= !1;
            swap(batch, &mut self.buckets[(self.cost % RING) as usize]);
        }
        !batch.is_empty()
    }

    /// Raises the cost by `extra`, which passes no bucket that has items.
    fn move_on(&mut self, extra: u64) {
        self.cost += extra;
        self.filled >>= extra.min(RING - 1);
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
