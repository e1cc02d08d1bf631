//! Dijkstra's algorithm.

use super::space::{Layout, Space};
use super::tentative::Tentative;
use super::{Engine, HasLayout, IntoOwned, Search, Table};

/// Like [`breadth_first`](crate::breadth_first), but `moves` gives each next state with its
/// cost, which may be 0. A way that costs `u64::MAX` or more is no way.
///
/// A move takes O(1) time if it costs less than 64, so costs of 0 and 1 need no search of their
/// own. A dearer one takes O(log cost), and 8 more bytes for each state.
///
/// For starts with costs, or moves that depend on the cost so far, see
/// [`Frontier`](crate::Frontier).
///
/// ```
/// use grid_common::cheapest_first;
///
/// let roads = [vec![(1, 700), (2, 100)], vec![], vec![(1, 200)], vec![(0, 1)]];
/// let least = cheapest_first(0..4, [0], |town: usize| &roads[town]).distances();
/// assert_eq!((least.get(1), least.get(3)), (Some(300), None));
/// ```
pub fn cheapest_first<S, P, M, Moves>(
    space: P,
    starts: impl IntoIterator<Item = S>,
    moves: M,
) -> Search<CheapestFirst<S, P::Layout, M>>
where
    S: Clone,
    P: Space<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<(S, u64)>,
{
    let (mut tentative, mut batch) = (Tentative::new(space.layout()), Vec::new());
    for start in starts {
        tentative.offer(&start, 0);
    }
    tentative.settle_cheapest(&mut batch);
    Search::new(CheapestFirst { moves, tentative }, batch)
}

/// The engine of [`cheapest_first`].
pub struct CheapestFirst<S, L: Layout<S>, M> {
    moves: M,
    tentative: Tentative<S, L>,
}

impl<S, L, M, Moves> Engine for CheapestFirst<S, L, M>
where
    S: Clone,
    L: Layout<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<(S, u64)>,
{
    type State = S;
    type Entry = S;
    type Distance = u64;

    fn state(&self, entry: &S) -> S {
        entry.clone()
    }

    fn advance(&mut self, batch: &mut Vec<S>, distance: &mut u64, mut trace: impl FnMut(&S, &S)) {
        for from in batch.iter() {
            let moves = (self.moves)(from.clone()).into_iter();
            moves.map(IntoOwned::into_owned).for_each(|(to, price)| {
                if self.tentative.offer(&to, price) {
                    trace(from, &to);
                }
            });
        }
        self.tentative.settle_cheapest(batch);
        *distance = self.tentative.cost();
    }
}

impl<S, L: Layout<S>, M> HasLayout for CheapestFirst<S, L, M>
where
    Self: Engine<State = S>,
{
    type Layout = L;

    fn new_table<V: Clone>(&self, blank: V) -> Table<S, L, Vec<V>> {
        Table::new(self.tentative.layout().clone(), blank)
    }
}
