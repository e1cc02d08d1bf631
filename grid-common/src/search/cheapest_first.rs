//! Dijkstra's algorithm.

use super::frontier::Frontier;
use super::space::{Layout, Space};
use super::{Engine, HasLayout, Search};

/// Like [`breadth_first`](crate::breadth_first), but `moves` gives each next state with its
/// cost, which may be 0. A way that costs `u64::MAX` or more is no way.
///
/// A move takes O(1) time if it costs less than 64, so costs of 0 and 1 need no search of their
/// own. A dearer one takes O(log moves).
///
/// ```
/// use grid_common::cheapest_first;
///
/// let roads = [vec![(1, 700), (2, 100)], vec![], vec![(1, 200)], vec![(0, 1)]];
/// let least = cheapest_first(0..4, [0], |town: usize| roads[town].iter().copied()).distances();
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
    Moves: IntoIterator<Item = (S, u64)>,
{
    CheapestFirst::search(space.layout(), starts, moves)
}

/// The engine of [`cheapest_first`].
pub struct CheapestFirst<S, L: Layout<S>, M> {
    moves: M,
    frontier: Frontier<S, L>,
}

impl<S, L, M, Moves> CheapestFirst<S, L, M>
where
    S: Clone,
    L: Layout<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator<Item = (S, u64)>,
{
    pub(super) fn search(layout: L, starts: impl IntoIterator<Item = S>, moves: M) -> Search<Self> {
        let (mut frontier, mut batch) = (Frontier::new(layout), Vec::new());
        for start in starts {
            frontier.offer(&start, 0);
        }
        frontier.settle_cheapest(&mut batch);
        Search::new(Self { moves, frontier }, batch)
    }
}

impl<S, L, M, Moves> Engine for CheapestFirst<S, L, M>
where
    S: Clone,
    L: Layout<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator<Item = (S, u64)>,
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
            moves.for_each(|(to, price)| {
                if self.frontier.offer(&to, price) {
                    trace(from, &to);
                }
            });
        }
        self.frontier.settle_cheapest(batch);
        *distance = self.frontier.cost();
    }
}

impl<S, L: Layout<S>, M> HasLayout for CheapestFirst<S, L, M>
where
    Self: Engine<State = S>,
{
    type Layout = L;

    fn layout(&self) -> L {
        self.frontier.layout()
    }
}
