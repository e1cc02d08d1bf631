//! The cheapest way so far to each state of Dijkstra's algorithm, in a byte where moves are cheap.
//!
//! A table of 8-byte costs would be simpler, but on a large grid it does not fit the cache. A state
//! that waits in one of the queue's buckets costs less than [`BUCKETS`] more than the last batch.
//! So its cost modulo [`BUCKETS`] tells the whole cost, and its mark holds that remainder.

use super::queue::{CostQueue, BUCKETS};
use super::space::Numbering;
use super::table::Table;
use std::mem::replace;

/// The mark of a state that has been in a batch.
const SETTLED: u8 = 0;
/// With the remainder of its cost added, the mark of a state that waits in a bucket.
const WAITING: u8 = BUCKETS as u8;
/// The mark of a state that a costly move reached. Its cost is in `large_costs`.
const LARGE_COST: u8 = 2 * WAITING;
const UNSEEN: u8 = LARGE_COST + 1;

pub struct BestCosts<S, N> {
    numbering: N,
    pub queue: CostQueue<S>,
    marks: Table<u8>,
    large_costs: Table<u64>,
}

impl<S: Clone, N: Numbering<S>> BestCosts<S, N> {
    pub fn new(numbering: N) -> Self {
        Self {
            marks: numbering.new_table(UNSEEN),
            large_costs: numbering.new_table(u64::MAX),
            queue: CostQueue::new(),
            numbering,
        }
    }

    /// Offers a way to `state` that costs `price` more than the last batch. Returns whether it is
    /// the cheapest so far.
    #[inline(always)] // This is a search's inner loop.
    pub fn offer(&mut self, state: &S, price: u64) -> bool {
        let number = self.numbering.number(state);
        let count = self.numbering.count();
        let mark = self.marks.slot(number, count);
        let so_far = self.queue.cost();
        // The processor cannot predict the kind of mark, so one test serves for all. The price to
        // beat is 0 for a settled state, and more than any bucket's for the last two marks.
        let waiting_price = mark.wrapping_sub(so_far as u8) % WAITING;
        let price_to_beat = (waiting_price | *mark & LARGE_COST).min(*mark);
        if price.min(BUCKETS) >= price_to_beat.into() {
            return false;
        }
        let cost = so_far.saturating_add(price);
        if price >= BUCKETS || *mark == LARGE_COST || cost == u64::MAX {
            // The mark cannot tell, so the exact costs must.
            let least = self.large_costs.slot(number, count);
            if cost >= *least {
                return false;
            }
            *least = cost;
        }
        *mark = if price < BUCKETS {
            WAITING + (cost % BUCKETS) as u8
        } else {
            LARGE_COST
        };
        self.queue.push(price, state.clone());
        true
    }

    /// Replaces `batch` with the waiting states of the least cost, if there are any.
    pub fn settle_cheapest(&mut self, batch: &mut Vec<S>) {
        batch.clear();
        while batch.is_empty() && self.queue.pop_cheapest(batch) {
            // A state that was queued again more cheaply has been settled since.
            batch.retain(|state| {
                replace(self.numbering.slot(&mut self.marks, state), SETTLED) != SETTLED
            });
        }
    }
}
