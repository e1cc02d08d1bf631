//! Searches over any states, and the questions that every search answers.
//!
//! An [`Engine`] finds the states in order of distance, and keeps what it knows about each in a
//! [`Table`], which the search's [`Space`] lays out. [`Search`] puts the questions to the engine.

mod breadth_first;
mod cheapest_first;
mod distances;
mod engine;
mod frontier;
mod hasher;
mod one_call;
mod queue;
mod route;
mod space;
mod state;
mod table;

pub use breadth_first::breadth_first;
pub use cheapest_first::cheapest_first;
pub use distances::Distances;
pub(crate) use engine::Engine;
pub use one_call::{bfs, bfs_route, dijkstra, dijkstra_route};
pub use route::Route;
pub(crate) use space::OnGrid;
pub use space::{Hashed, Located, Space};
pub use state::State;

use distances::Distance;
use space::Layout;
use std::iter::successors;
use table::Table;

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
#[must_use = "a search does nothing until it is asked something"]
pub struct Search<E: Engine> {
    engine: E,
    batch: Vec<E::Entry>,
    distance: E::Distance,
    /// How many states of `batch` have been given.
    given: usize,
    has_begun: bool,
}

impl<E: Engine> Search<E> {
    pub(crate) fn new(engine: E, starts: Vec<E::Entry>) -> Self {
        Self {
            engine,
            batch: starts,
            distance: Default::default(),
            given: 0,
            has_begun: false,
        }
    }

    /// The distance to the nearest state that `is_goal`, or `None` if there is no way.
    pub fn distance_to(mut self, mut is_goal: impl FnMut(E::State) -> bool) -> Option<E::Distance> {
        self.run(
            |_, _| {},
            |state, distance| is_goal(state).then_some(distance),
        )
    }

    /// Gives each further state to `visit`, until that returns something.
    #[inline]
    fn run<R>(
        &mut self,
        mut trace: impl FnMut(&E::State, &E::State),
        mut visit: impl FnMut(E::State, E::Distance) -> Option<R>,
    ) -> Option<R> {
        self.has_begun = true;
        while !self.batch.is_empty() {
            for index in self.given..self.batch.len() {
                if let Some(found) = visit(self.engine.state(&self.batch[index]), self.distance) {
                    self.given = index + 1;
                    return Some(found);
                }
            }
            self.distance = self.engine.advance(&mut self.batch, &mut trace);
            self.given = 0;
        }
        None
    }
}

impl<S: Clone, L: Layout<S>, E: Engine<State = S, Layout = L>> Search<E> {
    /// A shortest way from a start to a state that `is_goal`, or `None` if there is no way.
    ///
    /// Stores a predecessor for each state. Panics if the search has already given a state.
    #[track_caller]
    pub fn route_to(mut self, mut is_goal: impl FnMut(S) -> bool) -> Option<Route<S, E::Distance>> {
        let mut came_from = self.new_table(None);
        let (goal, distance) = self.run(
            |from, to| *came_from.slot(to) = Some(from.clone()),
            |state, distance| is_goal(state.clone()).then_some((state, distance)),
        )?;
        let back = successors(Some(goal), |state| came_from.get(state).clone());
        let mut states: Vec<S> = back.collect();
        states.reverse();
        Some(Route { distance, states })
    }

    /// The distance to every state that can be reached.
    ///
    /// Stores 8 bytes for each state. Panics if the search has already given a state.
    #[track_caller]
    pub fn distances(self) -> Distances<S, E::Distance, L>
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
    fn new_table<V: Clone>(&self, blank: V) -> Table<S, L, V> {
        assert!(!self.has_begun, "the search has already given a state");
        Table::new(self.engine.layout(), blank)
    }
}

impl<E: Engine> Iterator for Search<E> {
    type Item = (E::State, E::Distance);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.run(|_, _| {}, |state, distance| Some((state, distance)))
    }
}
