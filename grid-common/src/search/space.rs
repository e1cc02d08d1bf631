//! Where a search's states lie. A space gives each state a number, and a table keeps a value for
//! each number.

use super::table::Table;

/// Where the states `S` of a search lie. It is the search's first argument.
///
/// | Space | States |
/// |---|---|
/// | `&grid` | a [`Pos`](crate::Pos), a tuple of up to five parts that starts with one, or a [`State`](crate::State) |
/// | `0..n`, `1..=n` | integers, such as vertices or bitmasks |
/// | a tuple of up to five grids, ranges and lists of directions | a tuple with a value from each |
/// | [`Hashed`](crate::Hashed) | anything that is `Clone + Eq + Hash` |
///
/// A tuple of spaces is the fastest for a state with several parts, as it finds each state by
/// arithmetic. The range of a `bool` is `false..=true`. In `&grid` alone, the parts after the cell
/// may be anything that is `Clone + Eq + Hash`, and a move that changes them costs a hash look-up.
///
/// A search takes an array for the space only once it has reached enough states for that to pay.
/// So beyond a few megabytes, a large range takes under 100 bytes for each state reached.
/// A state outside its space is a panic that names it, though a bundle does not name a cell.
///
/// ```
/// use grid_common::*;
///
/// // Two robots obey the same orders, and stay put at an edge. How many orders until they meet?
/// let hall = &Grid::filled((2, 3), ());
/// let obey = |at, way| hall.step(at, way).unwrap_or(at);
/// let moves = |(one, other)| ORTHOGONAL.iter().map(move |way| (obey(one, way), obey(other, way)));
/// let search = breadth_first((hall, hall), [(Pos::new(0, 0), Pos::new(1, 2))], moves);
/// assert_eq!(search.distance_to(|(one, other)| one == other), Some(3));
/// ```
pub trait Space<S> {
    #[doc(hidden)]
    type Numbering: Numbering<S>;

    #[doc(hidden)]
    fn numbering(&self) -> Self::Numbering;
}

/// Gives each state of a [`Space`] a number. Unlike `&grid`, it borrows nothing.
pub trait Numbering<S>: Clone {
    /// How large an array may be if it saves time but not memory.
    const SPARE_BYTES: u64 = 4 << 20;

    /// All the numbers so far are below this. `u64::MAX` stands for that many or more.
    fn count(&self) -> u64;

    /// The number of `state`, unless it is outside the space or has not been given one.
    fn find(&self, state: &S) -> Option<u64>;

    /// The number of `state`, which may be a new one. Panics if it is outside the space.
    fn number(&mut self, state: &S) -> u64;

    fn new_table<V: Clone>(&self, blank: V) -> Table<V> {
        Table::new(blank, Self::SPARE_BYTES)
    }

    /// The value of `state` in `table`, to set.
    #[inline(always)] // This is a search's inner loop.
    fn slot<'a, V: Clone>(&mut self, table: &'a mut Table<V>, state: &S) -> &'a mut V {
        let number = self.number(state);
        table.slot(number, self.count())
    }
}

impl<S, P: Space<S> + ?Sized> Space<S> for &P {
    type Numbering = P::Numbering;

    fn numbering(&self) -> P::Numbering {
        P::numbering(self)
    }
}

impl<S, P: Space<S>> Space<S> for &mut P {
    type Numbering = P::Numbering;

    fn numbering(&self) -> P::Numbering {
        P::numbering(self)
    }
}
