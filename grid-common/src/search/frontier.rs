//! Dijkstra's algorithm as a loop that the solution writes.

use super::queue::CostQueue;
use super::space::{Numbering, Space};
use super::table::Table;
use std::borrow::Borrow;

/// Dijkstra's algorithm with the loop left to you, for starts that each have a cost, and for moves
/// that depend on the costs found so far. Otherwise [`cheapest_first`](crate::cheapest_first) is
/// shorter, and takes less memory.
///
/// ```
/// use grid_common::Frontier;
///
/// // Two runners set out at different times. Each road is `(to, period)`: a bus leaves at every
/// // multiple of its period, and takes a minute.
/// let roads = [vec![(2, 10)], vec![(2, 4)], vec![], vec![]];
/// let mut frontier = Frontier::new(0..4);
/// frontier.offer(0, 1);
/// frontier.offer(1, 5);
/// while let Some((town, time)) = frontier.pop() {
///     for &(to, period) in &roads[town] {
///         frontier.offer(to, (time + period - 1) / period * period + 1);
///     }
/// }
/// assert_eq!((frontier.get(2), frontier.get(3)), (Some(9), None));
/// ```
pub struct Frontier<S, N> {
    numbering: N,
    least: Table<u64>,
    queue: CostQueue<S>,
    /// The states that have the queue's present cost, and are not given yet.
    batch: Vec<S>,
}

impl<S, N: Numbering<S>> Frontier<S, N> {
    /// A search in a [`Space`], with no state yet. O(1).
    ///
    /// ```
    /// let mut frontier = grid_common::Frontier::new(1..=9);
    /// assert_eq!(frontier.pop(), None);
    /// ```
    pub fn new(space: impl Space<S, Numbering = N>) -> Self {
        let numbering = space.numbering();
        Self {
            least: numbering.new_table(u64::MAX),
            numbering,
            queue: CostQueue::new(),
            batch: Vec::new(),
        }
    }

    /// Offers a way to `state` with a total `cost`, and tells whether it is the cheapest so far.
    /// A cost of `u64::MAX` is no way. O(log cost).
    ///
    /// Panics if `state` is outside the space, or `cost` is below that of the last
    /// [`pop`](Self::pop).
    ///
    /// ```
    /// let mut frontier = grid_common::Frontier::new(1..=9);
    /// assert_eq!([7, 7, 3].map(|cost| frontier.offer(1, cost)), [true, false, true]);
    /// ```
    #[track_caller]
    pub fn offer(&mut self, state: S, cost: u64) -> bool {
        let so_far = self.queue.cost();
        assert!(
            cost >= so_far,
            "the total cost fell from {so_far} to {cost}"
        );
        let least = self.numbering.slot(&mut self.least, &state);
        let is_cheapest = cost < *least;
        if is_cheapest {
            *least = cost;
            self.queue.push(cost - so_far, state);
        }
        is_cheapest
    }

    /// The cheapest state that has not been given yet, with its cost, which is final.
    /// O(log cost).
    ///
    /// ```
    /// let mut frontier = grid_common::Frontier::new(1..=9);
    /// for (town, cost) in [(1, 7), (2, 5), (1, 3)] {
    ///     frontier.offer(town, cost);
    /// }
    /// assert_eq!([(); 3].map(|()| frontier.pop()), [Some((1, 3)), Some((2, 5)), None]);
    /// ```
    pub fn pop(&mut self) -> Option<(S, u64)> {
        while !self.batch.is_empty() || self.queue.pop_cheapest(&mut self.batch) {
            let state = self.batch.pop()?;
            let cost = self.queue.cost();
            // A state that was offered again more cheaply has been given already.
            if *self.numbering.slot(&mut self.least, &state) == cost {
                return Some((state, cost));
            }
        }
        None
    }

    /// The least cost that `state` has been offered at, if any. O(1).
    ///
    /// ```
    /// let mut frontier = grid_common::Frontier::new(1..=9);
    /// frontier.offer(1, 7);
    /// assert_eq!((frontier.get(1), frontier.get(2)), (Some(7), None));
    /// ```
    pub fn get(&self, state: impl Borrow<S>) -> Option<u64> {
        let cost = *self.least.get(self.numbering.find(state.borrow())?);
        (cost != u64::MAX).then_some(cost)
    }
}
