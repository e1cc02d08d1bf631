//! Breadth-first search.

use super::space::{Numbering, Space};
use super::table::Table;
use super::{Engine, IntoOwned, Search};
use std::mem::swap;

/// Searches from `starts` by `moves`, which gives the states one move on from a state.
///
/// The [`Space`] says where the states lie: on `&grid`, in a range, or anywhere if [`Hashed`].
/// Time and memory are O(states reached + their moves), however large the space is. Panics if a
/// state is outside it.
///
/// ```
/// use grid_common::{breadth_first, Grid, ORTHOGONAL};
///
/// // Fetch the key `k` first, then go to the door `D`.
/// let hall = &Grid::from_rows([*b"kS.D"]);
/// let moves = |(at, key)| {
///     hall.neighbors(at, ORTHOGONAL).map(move |to| (to, key || hall[to] == b'k'))
/// };
/// let starts = hall.find_all(b'S').map(|at| (at, false));
/// let search = breadth_first(hall, starts, moves);
/// assert_eq!(search.distance_to(|(at, key)| key && hall[at] == b'D'), Some(4));
/// ```
///
/// [`Hashed`]: crate::Hashed
pub fn breadth_first<S, P, M, Moves>(
    space: P,
    starts: impl IntoIterator<Item = S>,
    moves: M,
) -> Search<BreadthFirst<S, P::Numbering, M>, P::Numbering, usize>
where
    S: Clone,
    P: Space<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<S>,
{
    let numbering = space.numbering();
    let bytes = numbering.new_table(0);
    let mut seen = Seen { numbering, bytes };
    let starts = starts.into_iter().filter(|at| seen.insert(at)).collect();
    let next = Vec::new();
    Search::new(
        BreadthFirst { moves, seen, next },
        space.numbering(),
        starts,
    )
}

/// The engine of [`breadth_first`]. A batch is all the states at one distance.
pub struct BreadthFirst<S, N, M> {
    moves: M,
    seen: Seen<N>,
    /// Empty between batches, and kept for its room.
    next: Vec<S>,
}

impl<S, N, M, Moves> Engine for BreadthFirst<S, N, M>
where
    S: Clone,
    N: Numbering<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<S>,
{
    type State = S;
    type Entry = S;

    fn state(&self, entry: &S) -> S {
        entry.clone()
    }

    #[inline(never)] // Inlined, its loop would have too few registers.
    fn advance(&mut self, batch: &mut Vec<S>, mut trace: impl FnMut(&S, &S)) -> u64 {
        for from in batch.iter() {
            let moves = (self.moves)(from.clone()).into_iter();
            // `for_each` lets a chain of adapters compile to one plain loop.
            moves.map(IntoOwned::into_owned).for_each(|to| {
                if self.seen.insert(&to) {
                    trace(from, &to);
                    self.next.push(to);
                }
            });
        }
        batch.clear();
        swap(batch, &mut self.next);
        1
    }
}

/// A bit for each state, so that more of them fit the cache.
struct Seen<N> {
    numbering: N,
    bytes: Table<u8>,
}

impl<N> Seen<N> {
    /// Sets the bit of `state`, and tells whether it was clear.
    #[inline]
    fn insert<S>(&mut self, state: &S) -> bool
    where
        N: Numbering<S>,
    {
        let number = self.numbering.number(state);
        let byte = self.bytes.slot(number / 8, self.numbering.count() / 8 + 1);
        let bit = 1 << (number % 8);
        let is_new = *byte & bit == 0;
        if is_new {
            *byte |= bit;
        }
        is_new
    }
}
