//! Searches over any states, and the questions that every search answers.
//!
//! | To read | Files |
//! |---|---|
//! | the questions | this one, [`route`], [`distances`], [`one_call`] |
//! | the algorithms, each an [`Engine`] | [`mod@breadth_first`], [`mod@cheapest_first`] with [`best_costs`]; [`frontier`] |
//! | how a state gets its number | [`space`], then [`on_grid`], [`ranges`], [`tuples`], [`hashed`] |
//! | where a number's value is kept | [`table`], with [`hasher`] |
//! | the order of costs | [`queue`], with [`buckets`] and [`radix_heap`] |

mod best_costs;
mod breadth_first;
mod buckets;
mod cheapest_first;
mod distances;
mod frontier;
mod hashed;
mod hasher;
mod on_grid;
mod one_call;
mod queue;
mod radix_heap;
mod ranges;
mod route;
mod space;
mod table;
mod tuples;

pub use breadth_first::breadth_first;
pub(crate) use buckets::Buckets;
pub use cheapest_first::cheapest_first;
pub use distances::Distances;
pub use frontier::Frontier;
pub use hashed::Hashed;
pub use on_grid::{Located, State};
pub use one_call::{bfs, bfs_route, dijkstra, dijkstra_route};
pub use route::Route;
pub use space::Space;

use space::Numbering;
use std::iter::successors;
use std::marker::PhantomData;
use std::ops::Not;

/// An algorithm, which finds states in batches. The states of a batch have one distance, and no
/// batch is nearer than an earlier one. The first holds the starts, and an empty one is the end.
pub trait Engine {
    type State: Clone;
    /// A state as a batch holds it.
    type Entry;

    fn state(&self, entry: &Self::Entry) -> Self::State;

    /// Tries the moves from `batch`, replaces it with the next, and gives how much further that is.
    /// Calls `trace(from, to)` for each move that is the best way to `to` so far.
    fn advance(
        &mut self,
        batch: &mut Vec<Self::Entry>,
        trace: impl FnMut(&Self::State, &Self::State),
    ) -> u64;
}

/// Lets `moves` give a `T` or a reference to one, as a list of edges does.
pub trait IntoOwned<T> {
    fn into_owned(self) -> T;
}

impl<T> IntoOwned<T> for T {
    fn into_owned(self) -> T {
        self
    }
}

impl<T: Clone> IntoOwned<T> for &T {
    fn into_owned(self) -> T {
        self.clone()
    }
}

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
pub struct Search<E: Engine, N, D> {
    engine: E,
    batch: Vec<E::Entry>,
    distance: u64,
    /// The index in `batch` of the state to give next. It is 0 only before the first.
    next: usize,
    /// Numbers the states for a table of what the search finds.
    numbering: N,
    /// The type that distances are given as.
    unit: PhantomData<D>,
}

impl<S: Clone, E: Engine<State = S>, N, D: TryFrom<u64>> Search<E, N, D> {
    pub(crate) fn new(engine: E, numbering: N, starts: Vec<E::Entry>) -> Self {
        Self {
            engine,
            batch: starts,
            distance: 0,
            next: 0,
            numbering,
            unit: PhantomData,
        }
    }

    /// The distance to the nearest state that `is_goal`, or `None` if there is no way.
    ///
    /// ```
    /// # use grid_common::*;
    /// let search = breadth_first(1..=100, [1], |at: u32| [at + 1, 2 * at].map(|to| to.min(100)));
    /// assert_eq!(search.distance_to(|at| at == 10), Some(4));
    /// ```
    pub fn distance_to(mut self, mut is_goal: impl FnMut(S) -> bool) -> Option<D> {
        self.find_map(|(state, distance)| is_goal(state).then_some(distance))
    }

    /// The next state and its distance. See [`Engine::advance`] for `trace`.
    #[inline]
    fn next_traced(&mut self, trace: impl FnMut(&S, &S)) -> Option<(S, D)> {
        if self.next >= self.batch.len() {
            self.distance += self.engine.advance(&mut self.batch, trace);
            self.next = 0;
        }
        let entry = self.batch.get(self.next);
        self.next += 1;
        Some((self.engine.state(entry?), self.distance.try_into().ok()?))
    }
}

impl<S: Clone, E: Engine<State = S>, N: Numbering<S>, D: TryFrom<u64>> Search<E, N, D> {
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
    pub fn route_to(mut self, mut is_goal: impl FnMut(S) -> bool) -> Option<Route<S, D>> {
        let mut numbering = self.fresh_numbering();
        let mut came_from = numbering.new_table(None);
        let (goal, distance) = loop {
            let trace = |from: &S, to: &S| *numbering.slot(&mut came_from, to) = Some(from.clone());
            let found = self.next_traced(trace)?;
            if is_goal(found.0.clone()) {
                break found;
            }
        };
        let back = successors(Some(goal), |to| came_from.get(numbering.find(to)?).clone());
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
    pub fn distances(self) -> Distances<S, D, N>
    where
        D: Copy + Default + Not<Output = D>,
    {
        let mut numbering = self.fresh_numbering();
        // The largest distance stands for none, as an `Option` would take twice the room.
        let mut table = numbering.new_table(!D::default());
        for (state, distance) in self {
            *numbering.slot(&mut table, &state) = distance;
        }
        Distances {
            numbering,
            table,
            state: PhantomData,
        }
    }

    /// A numbering for a table of what the search finds, which must not miss the first states.
    #[track_caller]
    fn fresh_numbering(&self) -> N {
        assert!(self.next == 0, "the search has already given a state");
        self.numbering.clone()
    }
}

impl<E: Engine, N, D: TryFrom<u64>> Iterator for Search<E, N, D> {
    type Item = (E::State, D);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_traced(|_, _| {})
    }
}
