//! Searches over any states, and the questions that every search answers.
//!
//! An [`Engine`] finds the states in order of distance, and keeps what it knows about each in a
//! [`Table`], which the search's [`Space`] lays out. [`Search`] puts the questions to the engine.

mod array;
mod breadth_first;
mod buckets;
mod cheapest_first;
mod distances;
mod engine;
mod frontier;
mod hasher;
mod numbered;
mod numbering;
mod on_grid;
mod one_call;
mod owned;
mod queue;
mod radix_heap;
mod route;
mod space;
mod table;
mod tentative;

pub use breadth_first::breadth_first;
pub(crate) use buckets::Buckets;
pub use cheapest_first::cheapest_first;
pub use distances::Distances;
pub(crate) use engine::{Engine, HasLayout};
pub use frontier::Frontier;
pub(crate) use on_grid::OnGrid;
pub use on_grid::{Located, State};
pub use one_call::{bfs, bfs_route, dijkstra, dijkstra_route};
pub use route::Route;
pub use space::{Hashed, Space};
pub(crate) use table::Table;

use distances::Distance;
use owned::IntoOwned;
use std::iter::successors;

/// A search that has yet to run, and goes only as far as it is asked to.
///
/// | Ask | For |
/// |---|---|
/// | [`distance_to(is_goal)`](Self::distance_to) | the distance to the nearest goal |
/// | [`route_to(is_goal)`](Self::route_to) | the way there too |
/// | [`distances()`](Self::distances) | a table of every state's distance |
/// | any method of [`Iterator`] | each `(state, distance)` once, nearest first, the starts included |
///
/// [`breadth_first()`], [`cheapest_first()`], [`Grid::walk`](crate::Grid::walk) and
/// [`Grid::walk_by_cost`](crate::Grid::walk_by_cost) each give one.
///
/// ```
/// # use grid_common::*;
/// let search = breadth_first(1..=100, [1], |at: u32| [at + 1, 2 * at].map(|to| to.min(100)));
/// assert_eq!(search.take_while(|&(_, steps)| steps <= 2).count(), 4);
/// ```
#[must_use = "a search does nothing until it is asked something"]
pub struct Search<E: Engine> {
    engine: E,
    batch: Vec<E::Entry>,
    distance: E::Distance,
    /// The index in `batch` of the state to give next. It is 0 only before the first.
    next: usize,
}

impl<E: Engine> Search<E> {
    pub(crate) fn new(engine: E, starts: Vec<E::Entry>) -> Self {
        Self {
            engine,
            batch: starts,
            distance: Default::default(),
            next: 0,
        }
    }

    /// The distance to the nearest state that `is_goal`, or `None` if there is no way.
    ///
    /// ```
    /// # use grid_common::*;
    /// let search = breadth_first(1..=100, [1], |at: u32| [at + 1, 2 * at].map(|to| to.min(100)));
    /// assert_eq!(search.distance_to(|at| at == 10), Some(4));
    /// ```
    pub fn distance_to(mut self, mut is_goal: impl FnMut(E::State) -> bool) -> Option<E::Distance> {
        self.find_map(|(state, distance)| is_goal(state).then_some(distance))
    }

    /// The next state and its distance. See [`Engine::advance`] for `trace`.
    #[inline]
    fn next_traced(
        &mut self,
        trace: impl FnMut(&E::State, &E::State),
    ) -> Option<(E::State, E::Distance)> {
        if self.next >= self.batch.len() {
            let (batch, distance) = (&mut self.batch, &mut self.distance);
            self.engine.advance(batch, distance, trace);
            self.next = 0;
        }
        let entry = self.batch.get(self.next);
        self.next += 1;
        Some((self.engine.state(entry?), self.distance))
    }
}

impl<S: Clone, E: HasLayout<State = S>> Search<E> {
    /// A shortest way from a start to a state that `is_goal`, or `None` if there is no way.
    ///
    /// Stores a predecessor for each state. Panics if the search has already given a state.
    ///
    /// ```
    /// # use grid_common::*;
    /// let search = breadth_first(1..=100, [1], |at: u32| [at + 1, 2 * at].map(|to| to.min(100)));
    /// assert_eq!(search.route_to(|at| at == 10).unwrap().states, [1, 2, 4, 5, 10]);
    /// ```
    #[track_caller]
    pub fn route_to(mut self, mut is_goal: impl FnMut(S) -> bool) -> Option<Route<S, E::Distance>> {
        let mut came_from = self.new_table(None);
        let (goal, distance) = loop {
            let found = self.next_traced(|from, to| *came_from.slot(to) = Some(from.clone()))?;
            if is_goal(found.0.clone()) {
                break found;
            }
        };
        let back = successors(Some(goal), |state| came_from.get(state).clone());
        let mut states: Vec<S> = back.collect();
        states.reverse();
        Some(Route { distance, states })
    }

    /// The distance to every state that can be reached.
    ///
    /// Stores 8 bytes for each state. Panics if the search has already given a state.
    ///
    /// ```
    /// # use grid_common::*;
    /// let search = breadth_first(1..=100, [1], |at: u32| [at + 1, 2 * at].map(|to| to.min(100)));
    /// assert_eq!(search.distances()[10], 4);
    /// ```
    #[track_caller]
    pub fn distances(self) -> Distances<S, E::Distance, E::Layout>
    where
        E::Distance: Distance,
    {
        let mut table = self.new_table(E::Distance::NEVER);
        for (state, distance) in self {
            *table.slot(&state) = distance;
        }
        Distances(table)
    }

    /// A table for what the search finds. One that missed the first states would be silently wrong.
    #[track_caller]
    fn new_table<V: Clone>(&self, blank: V) -> Table<S, E::Layout, Vec<V>> {
        assert!(self.next == 0, "the search has already given a state");
        self.engine.new_table(blank)
    }
}

impl<E: Engine> Iterator for Search<E> {
    type Item = (E::State, E::Distance);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_traced(|_, _| {})
    }
}
