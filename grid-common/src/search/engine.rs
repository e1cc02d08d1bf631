//! What a [`Search`](super::Search) needs of an algorithm.

/// Finds states in batches. The states of a batch have one distance, and no batch is nearer than
/// an earlier one. The first holds the starts, and an empty one is the end.
pub trait Engine {
    type State: Clone;
    /// A state as a batch holds it.
    type Entry;
    /// A number of moves or a total cost, whose default is 0.
    type Distance: Copy + Default;
    type Layout;

    fn layout(&self) -> Self::Layout;

    fn state(&self, entry: &Self::Entry) -> Self::State;

    /// Tries the moves from `batch`, replaces it with the next, and returns that one's distance.
    /// Calls `trace(from, to)` for each move that is the best way to `to` so far.
    fn advance(
        &mut self,
        batch: &mut Vec<Self::Entry>,
        trace: impl FnMut(&Self::State, &Self::State),
    ) -> Self::Distance;
}
