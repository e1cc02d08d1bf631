//! What Dijkstra's algorithm knows of each state, in a byte where the moves are cheap.
//!
//! A table of 8-byte costs would be simpler, but on a large grid it does not fit the cache.

use super::queue::{CostQueue, BUCKETS};
use super::space::Layout;
use super::Table;
use std::mem::replace;

/// The states that have been reached, and the cheapest way to each so far.
pub(super) struct Tentative<S, L: Layout<S>> {
    marks: Table<S, L, Vec<Mark>>,
    /// The costs of the states that are marked [`Mark::DEAR`].
    dear_costs: Table<S, L, Vec<u64>>,
    queue: CostQueue<S>,
}

impl<S, L: Layout<S>> Tentative<S, L> {
    pub(super) fn new(layout: L) -> Self {
        Self {
            marks: Table::new(layout.clone(), Mark::UNSEEN),
            dear_costs: Table::new(layout, u64::MAX),
            queue: CostQueue::new(),
        }
    }

    pub(super) fn layout(&self) -> &L {
        &self.marks.layout
    }

    /// The cost of the last batch.
    pub(super) fn cost(&self) -> u64 {
        self.queue.cost()
    }

    /// Offers a way to `state` that costs `price` more than the last batch. Returns whether it is
    /// the cheapest so far.
    #[inline(always)] // This is the search's inner loop, and a call costs it a quarter more.
    pub(super) fn offer(&mut self, state: &S, price: u64) -> bool
    where
        S: Clone,
    {
        let (so_far, mark) = (self.queue.cost(), self.marks.slot(state));
        if price.min(BUCKETS) >= mark.price_to_beat(so_far) {
            return false;
        }
        let cost = so_far.saturating_add(price);
        if price >= BUCKETS || *mark == Mark::DEAR || cost == u64::MAX {
            // The mark cannot tell, so the exact costs must.
            if !Self::lowers(&mut self.dear_costs, state, cost) {
                return false;
            }
        }
        *mark = Mark::waiting(price, cost);
        self.queue.push(price, state.clone());
        true
    }

    #[inline(never)]
    fn lowers(costs: &mut Table<S, L, Vec<u64>>, state: &S, cost: u64) -> bool {
        let least = costs.slot(state);
        cost < replace(least, cost.min(*least))
    }

    /// Replaces `batch` with the waiting states of the least cost, if there are any.
    pub(super) fn settle_cheapest(&mut self, batch: &mut Vec<S>) {
        batch.clear();
        while batch.is_empty() && self.queue.pop_cheapest(batch) {
            // A state that was queued again more cheaply has been settled since.
            batch.retain(|state| replace(self.marks.slot(state), Mark::SETTLED) != Mark::SETTLED);
        }
    }
}

/// How far the search is with a state. A state in one of the queue's [`BUCKETS`] costs less than
/// that much more than the last batch, so the low bits of its cost tell it exactly. Its mark is
/// [`Mark::CHEAP`] and those bits.
#[derive(Clone, Copy, PartialEq)]
struct Mark(u8);

impl Mark {
    /// It has been in a batch.
    const SETTLED: Self = Self(0);
    const CHEAP: u8 = BUCKETS as u8;
    /// The bit of the marks that any cheap way may beat.
    const FAR: u8 = 2 * Self::CHEAP;
    /// It waits in the queue's heap.
    const DEAR: Self = Self(Self::FAR);
    const UNSEEN: Self = Self(Self::FAR + 1);

    /// The mark of a state that is queued at `cost`, which is `price` more than the last batch.
    #[inline]
    fn waiting(price: u64, cost: u64) -> Self {
        if price < BUCKETS {
            Self(Self::CHEAP | (cost % BUCKETS) as u8)
        } else {
            Self::DEAR
        }
    }

    /// How much more than `so_far` a cheap state costs. It is 0 for a settled one, and more than
    /// [`BUCKETS`] for the others. Which it is cannot be predicted, so this has no branch.
    #[inline]
    fn price_to_beat(self, so_far: u64) -> u64 {
        let price = self.0.wrapping_sub(so_far as u8) % Self::CHEAP;
        (price | self.0 & Self::FAR).min(self.0).into()
    }
}
