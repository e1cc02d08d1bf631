//! Breadth-first search.

use super::array::Bits;
use super::space::{Layout, Space};
use super::{Engine, HasLayout, IntoOwned, Search, Table};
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
) -> Search<BreadthFirst<S, P::Layout, M>>
where
    S: Clone,
    P: Space<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<S>,
{
    let mut seen = Table::new(space.layout(), false);
    let starts = starts.into_iter();
    let starts = starts.filter(|at| seen.insert(at)).collect();
    let next = Vec::new();
    Search::new(BreadthFirst { moves, seen, next }, starts)
}

/// The engine of [`breadth_first`]. A batch is all the states at one distance.
pub struct BreadthFirst<S, L: Layout<S>, M> {
    moves: M,
    seen: Table<S, L, Bits>,
    /// Empty between batches, and kept for its room.
    next: Vec<S>,
}

impl<S, L, M, Moves> Engine for BreadthFirst<S, L, M>
where
    S: Clone,
    L: Layout<S>,
    M: FnMut(S) -> Moves,
    Moves: IntoIterator,
    Moves::Item: IntoOwned<S>,
{
    type State = S;
    type Entry = S;
    type Distance = usize;

    fn state(&self, entry: &S) -> S {
        entry.clone()
    }

    #[inline(never)] // Inlined, its loop would have too few registers.
    fn advance(&mut self, batch: &mut Vec<S>, distance: &mut usize, mut trace: impl FnMut(&S, &S)) {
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
        *distance += 1;
    }
}

impl<S, L: Layout<S>, M> HasLayout for BreadthFirst<S, L, M>
where
    Self: Engine<State = S>,
{
    type Layout = L;

    fn new_table<V: Clone>(&self, blank: V) -> Table<S, L, Vec<V>> {
        Table::new(self.seen.layout.clone(), blank)
    }
}
