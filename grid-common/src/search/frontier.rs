//! What Dijkstra's algorithm knows of each state, in a byte where the moves are cheap.
//!
//! A table of 8-byte costs would be simpler, but on a large grid it does not fit the cache.

use super::queue::{CostQueue, RING};
use super::space::Layout;
use super::Table;
use std::mem::replace;

/// How far the search is with a state. A mark below [`RING`] is the queue's bucket in which the
/// state waits, and so tells its cost.
type Mark = u8;
/// It has been in a batch.
const SETTLED: Mark = RING as Mark;
/// It waits in the queue's heap, and `dear_costs` has its cost.
const DEAR: Mark = SETTLED + 1;
const UNSEEN: Mark = SETTLED + 2;

/// The states that have been reached, and the cheapest way to each so far.
pub(super) struct Frontier<S, L: Layout<S>> {
    marks: Table<S, L, Mark>,
    dear_costs: Table<S, L, u64>,
    queue: CostQueue<S>,
}

impl<S: Clone, L: Layout<S>> Frontier<S, L> {
    pub(super) fn new(layout: L) -> Self {
        Self {
            marks: Table::new(layout, UNSEEN),
            dear_costs: Table::new(layout, u64::MAX),
            queue: CostQueue::new(),
        }
    }

    pub(super) fn layout(&self) -> L {
        self.marks.layout
    }

    /// The cost of the last batch.
    pub(super) fn cost(&self) -> u64 {
        self.queue.cost()
    }

    /// Offers a way to `state` that costs `price` more than the last batch. Returns whether it is
    /// the cheapest so far.
    #[inline]
    pub(super) fn offer(&mut self, state: &S, price: u64) -> bool {
        let mark = *self.marks.slot(state);
        let best_price = u64::from(mark).wrapping_sub(self.cost()) % RING;
        // Most offers end here. The tests are hard to predict, so they share one branch.
        let is_beaten = (mark == SETTLED) | (mark < SETTLED) & (best_price <= price);
        !is_beaten && self.enqueue(state.clone(), price)
    }

    /// Queues a state, unless it waits in the heap at no greater cost or this way costs too much.
    #[inline(never)] // This keeps `offer` small enough for a loop over moves to be unrolled.
    fn enqueue(&mut self, state: S, price: u64) -> bool {
        let (cost, mark) = (self.cost().saturating_add(price), self.marks.slot(&state));
        if cost == u64::MAX || *mark == DEAR && *self.dear_costs.get(&state) <= cost {
            return false;
        }
        if price < RING {
            *mark = (cost % RING) as Mark;
        } else {
            *mark = DEAR;
            *self.dear_costs.slot(&state) = cost;
        }
        self.queue.push(price, state);
        true
    }

    /// Replaces `batch` with waiting states of the least cost, if there are any.
    pub(super) fn settle_cheapest(&mut self, batch: &mut Vec<S>) {
        batch.clear();
        while batch.is_empty() && self.queue.pop_cheapest(batch) {
            // A state that was queued again more cheaply has been settled since.
            batch.retain(|state| replace(self.marks.slot(state), SETTLED) != SETTLED);
        }
    }
}
