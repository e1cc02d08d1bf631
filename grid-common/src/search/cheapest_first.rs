//! Dijkstra's algorithm.

use super::best_costs::BestCosts;
use super::space::{Numbering, Space};
use super::{Engine, IntoOwned, Search};

/// Like [`breadth_first`](crate::breadth_first), but `moves` gives each next state with its
/// cost, which may be 0. A way that costs `u64::MAX` or more is no way.
///
/// A move takes O(1) time if it costs less than 64, so costs of 0 and 1 need no search of their
/// own. A costlier one takes O(log cost), and 8 more bytes for each state.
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
) -> Search<CheapestFirst<S, P::Numbering, M>, P::Numbering, u64>
where
    S: Clone,
    P: Space<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<(S, u64)>,
{
    let mut best = BestCosts::new(space.numbering());
    for start in starts {
        best.offer(&start, 0);
    }
    let mut batch = Vec::new();
    best.settle_cheapest(&mut batch);
    Search::new(CheapestFirst { moves, best }, space.numbering(), batch)
}

/// The engine of [`cheapest_first`].
pub struct CheapestFirst<S, N, M> {
    moves: M,
    best: BestCosts<S, N>,
}

impl<S, N, M, Moves> Engine for CheapestFirst<S, N, M>
where
    S: Clone,
    N: Numbering<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<(S, u64)>,
{
    type State = S;
    type Entry = S;

    fn state(&self, entry: &S) -> S {
        entry.clone()
    }

    fn advance(&mut self, batch: &mut Vec<S>, mut trace: impl FnMut(&S, &S)) -> u64 {
        for from in batch.iter() {
            let moves = (self.moves)(from.clone()).into_iter();
            moves.map(IntoOwned::into_owned).for_each(|(to, price)| {
                if self.best.offer(&to, price) {
                    trace(from, &to);
                }
            });
        }
        let so_far = self.best.queue.cost();
        self.best.settle_cheapest(batch);
        self.best.queue.cost() - so_far
    }
}
