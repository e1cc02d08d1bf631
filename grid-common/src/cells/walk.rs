//! Walking over cells that each have a cost to enter.
//!
//! A cell costs the same from every side, so the first way into it is the cheapest, and it can be
//! closed at once. One byte a cell, in a padded copy of the grid, is then all that the search
//! needs.

use super::frame::{Frame, Place};
use crate::grid::Bounds;
use crate::search::{Buckets, Engine};
use crate::{Direction, Grid, Pos, Search};
use std::mem::take;

/// The toll of a wall, or of a cell that has been reached. It is what `take` leaves.
/// Any other toll is the cost plus 1.
const CLOSED: u8 = 0;
/// How many cells are left at a time: few enough for their neighbours to stay in the cache.
const CHUNK: usize = 64;

impl<T> Grid<T> {
    /// Searches from `starts` by steps in `directions`, over the cells that are `is_open`. The
    /// starts count as open.
    ///
    /// It is several times as fast as [`breadth_first`](crate::breadth_first), but takes O(cells)
    /// however few it reaches: to fill many small areas, use that or
    /// [`components`](Self::components). Panics if a start is off the grid.
    ///
    /// ```
    /// use grid_common::{Grid, ORTHOGONAL};
    ///
    /// let mut hall = Grid::from_rows([*b"..F.#."]);
    /// for (at, minute) in hall.walk(hall.find_all(b'F'), ORTHOGONAL, |&cell| cell == b'.') {
    ///     hall[at] = b'0' + minute as u8;
    /// }
    /// assert_eq!(hall.to_string(), "2101#.");
    /// ```
    pub fn walk(
        &self,
        starts: impl IntoIterator<Item = Pos>,
        directions: &[Direction],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Search<Walk, Bounds, usize> {
        // A step costs 1, which is a toll of 2.
        Walk::search(self, starts, directions, |cell| 2 * u8::from(is_open(cell)))
    }

    /// Like [`walk`](Self::walk), but each cell has a `cost` to enter, or `None` if it is a wall.
    /// The starts cost nothing.
    ///
    /// Panics if a cost is 255. [`cheapest_first`](crate::cheapest_first) takes costs of any size.
    ///
    /// ```
    /// use grid_common::{Grid, Pos, ORTHOGONAL};
    ///
    /// let tolls = Grid::from_rows([*b"591", *b"111"]);
    /// let search = tolls.walk_by_cost([Pos::new(0, 0)], ORTHOGONAL, |&toll| Some(toll - b'0'));
    /// assert_eq!(search.distance_to(|at| at == Pos::new(0, 2)), Some(4));
    /// ```
    pub fn walk_by_cost(
        &self,
        starts: impl IntoIterator<Item = Pos>,
        directions: &[Direction],
        mut cost: impl FnMut(&T) -> Option<u8>,
    ) -> Search<Walk, Bounds, u64> {
        let toll = |cost: u8| cost.checked_add(1).expect("a cost of at most 254");
        Walk::search(self, starts, directions, |cell| {
            cost(cell).map_or(CLOSED, toll)
        })
    }
}

/// The engine of [`Grid::walk`] and [`Grid::walk_by_cost`].
pub struct Walk {
    frame: Frame,
    offsets: Vec<i32>,
    tolls: Vec<u8>,
    waiting: Buckets<Place>,
    /// Room for the cells that a chunk enters, with their tolls.
    entered: Vec<(Place, u8)>,
}

impl Walk {
    fn search<T, D: TryFrom<u64>>(
        grid: &Grid<T>,
        starts: impl IntoIterator<Item = Pos>,
        directions: &[Direction],
        toll: impl FnMut(&T) -> u8,
    ) -> Search<Self, Bounds, D> {
        let (frame, offsets) = Frame::new(grid.bounds, directions);
        let mut tolls = frame.copy(grid, toll);
        let mut starts: Vec<_> = starts.into_iter().map(|at| frame.place(at)).collect();
        // A start may be a wall, so each is opened first. Closing it then drops its repeats.
        starts.iter().for_each(|&at| tolls[at as usize] = !CLOSED);
        starts.retain(|&at| take(&mut tolls[at as usize]) != CLOSED);
        let engine = Self {
            frame,
            entered: vec![(0, CLOSED); CHUNK * offsets.len()],
            offsets,
            tolls,
            waiting: Buckets::new(),
        };
        Search::new(engine, grid.bounds, starts)
    }
}

impl Engine for Walk {
    type State = Pos;
    type Entry = Place;

    fn state(&self, &place: &Place) -> Pos {
        self.frame.pos(place)
    }

    fn advance(&mut self, batch: &mut Vec<Place>, mut trace: impl FnMut(&Pos, &Pos)) -> u64 {
        let tolls = &mut self.tolls[..];
        let entered = &mut self.entered[..];
        for chunk in batch.chunks(CHUNK) {
            // Whether a cell is open is too random to predict, so there is no branch on it: every
            // cell is written down, and the next overwrites it if it was closed.
            let mut count = 0;
            for &offset in &self.offsets {
                for &from in chunk {
                    let to = from.wrapping_add(offset as Place);
                    let toll = tolls.get_mut(to as usize).map_or(CLOSED, take);
                    entered[count] = (to, toll);
                    count += usize::from(toll != CLOSED);
                    if toll != CLOSED {
                        trace(&self.frame.pos(from), &self.frame.pos(to));
                    }
                }
            }
            for &(to, toll) in &entered[..count] {
                self.waiting.push(usize::from(toll) - 1, to);
            }
        }
        let extra = self.waiting.least().unwrap_or(0);
        self.waiting.move_on(extra, batch);
        extra as u64
    }
}
