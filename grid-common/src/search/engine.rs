//! What a [`Search`](super::Search) needs of an algorithm.

use super::space::Layout;
use super::Table;

/// Finds states in batches. The states of a batch have one distance, and no batch is nearer than
/// an earlier one. The first holds the starts, and only empty ones follow an empty one.
pub trait Engine {
    type State: Clone;
    /// A state as a batch holds it.
    type Entry;
    /// A number of moves or a total cost, whose default is 0.
    type Distance: Copy + Default;

    fn state(&self, entry: &Self::Entry) -> Self::State;

    /// Tries the moves from `batch`, then replaces it and its `distance` with the next batch's.
    /// Calls `trace(from, to)` for each move that is the best way to `to` so far.
    fn advance(
        &mut self,
        batch: &mut Vec<Self::Entry>,
        distance: &mut Self::Distance,
        trace: impl FnMut(&Self::State, &Self::State),
    );
}

/// Tells how to keep a table of an engine's states, as a route or a table of distances needs.
pub trait HasLayout: Engine {
    type Layout: Layout<Self::State>;

    fn new_table<V: Clone>(&self, blank: V) -> Table<Self::State, Self::Layout, Vec<V>>;
}
