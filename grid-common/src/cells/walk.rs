//! Walking over cells that each have a cost to enter.
//!
//! A cell costs the same from every side, so the first way into it is the cheapest, and it can be
//! closed at once. One byte a cell is then all that the search needs.

use super::frame::{Frame, Place};
use crate::search::{Engine, OnGrid};
use crate::{Direction, Grid, Pos, Search};
use std::array::from_fn;
use std::mem::{replace, swap};
use std::ops::AddAssign;

/// The toll of a wall, or of a cell that has been reached. Any other toll is the cost plus 1.
const CLOSED: u8 = 0;
/// How many directions are tried in one unrolled loop.
const GROUP: usize = 4;
/// How many cells are left at a time.
const CHUNK: usize = 64;
/// The room that an emptied bucket may keep. Without a limit, each would keep its peak.
const SPARE_PLACES: usize = 1 << 12;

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
    ) -> Search<Walk<usize>> {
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
    ) -> Search<Walk<u64>> {
        // One check at the end leaves the copying free to compile to SIMD.
        let mut dearest = 0;
        let search = Walk::search(self, starts, directions, |cell| {
            let cost = cost(cell);
            dearest = dearest.max(cost.unwrap_or(0));
            cost.map_or(CLOSED, |cost| cost.wrapping_add(1))
        });
        assert!(
            dearest < u8::MAX,
            "a cell may cost at most 254: use `cheapest_first`"
        );
        search
    }
}

/// The engine of [`Grid::walk`] and [`Grid::walk_by_cost`], which gives distances as `D`.
pub struct Walk<D> {
    frame: Frame,
    /// The last group is filled up with moves that stay in place, and so find nothing.
    offsets: Vec<[i32; GROUP]>,
    tolls: Vec<u8>,
    distance: D,
    /// A ring with a bucket for each distance that a waiting cell can have.
    buckets: [Vec<Place>; 256],
    /// The bucket for `distance`.
    now: u8,
    /// The cells in all the buckets.
    waiting: usize,
    /// Room for the cells that one chunk enters, with their tolls.
    entered: [(Place, u8); CHUNK * GROUP],
}

impl<D: Copy + Default + From<u8> + AddAssign> Walk<D> {
    fn search<T>(
        grid: &Grid<T>,
        starts: impl IntoIterator<Item = Pos>,
        directions: &[Direction],
        toll: impl FnMut(&T) -> u8,
    ) -> Search<Self> {
        let (frame, offsets) = Frame::new(grid.bounds, directions);
        let group = |few: &[i32]| from_fn(|index| *few.get(index).unwrap_or(&0));
        let mut tolls = frame.copy(grid, toll);
        let mut starts: Vec<_> = starts.into_iter().map(|at| frame.place(at)).collect();
        // A start may be a wall, so each is opened first. Closing it then drops its repeats.
        starts.iter().for_each(|&at| tolls[at as usize] = !CLOSED);
        starts.retain(|&at| replace(&mut tolls[at as usize], CLOSED) != CLOSED);
        let engine = Self {
            frame,
            offsets: offsets.chunks(GROUP).map(group).collect(),
            tolls,
            distance: D::default(),
            buckets: from_fn(|_| Vec::new()),
            now: 0,
            waiting: 0,
            entered: [(0, CLOSED); CHUNK * GROUP],
        };
        Search::new(engine, starts)
    }
}

impl<D: Copy + Default + From<u8> + AddAssign> Engine for Walk<D> {
    type State = Pos;
    type Entry = Place;
    type Distance = D;
    type Layout = OnGrid;

    fn layout(&self) -> OnGrid {
        OnGrid(self.frame.bounds)
    }

    fn state(&self, &place: &Place) -> Pos {
        self.frame.pos(place)
    }

    fn advance(&mut self, batch: &mut Vec<Place>, mut trace: impl FnMut(&Pos, &Pos)) -> D {
        let (tolls, now) = (&mut self.tolls[..], self.now);
        for chunk in batch.chunks(CHUNK) {
            for &group in &self.offsets {
                // Whether a cell is open is too random to predict, so there is no branch on it:
                // every cell is written down, and the next overwrites it if it was closed.
                let mut count = 0;
                for &from in chunk {
                    for offset in group {
                        let to = from.wrapping_add(offset as Place);
                        let toll = replace(&mut tolls[to as usize], CLOSED);
                        self.entered[count % (CHUNK * GROUP)] = (to, toll);
                        count += usize::from(toll != CLOSED);
                        if toll != CLOSED {
                            trace(&self.frame.pos(from), &self.frame.pos(to));
                        }
                    }
                }
                for &(to, toll) in &self.entered[..count] {
                    self.buckets[usize::from(now.wrapping_add(toll - 1))].push(to);
                }
                self.waiting += count;
            }
        }
        while self.waiting > 0 && self.buckets[usize::from(self.now)].is_empty() {
            self.now = self.now.wrapping_add(1);
            self.distance += D::from(1);
        }
        batch.clear();
        batch.shrink_to(SPARE_PLACES);
        swap(batch, &mut self.buckets[usize::from(self.now)]);
        self.waiting -= batch.len();
        self.distance
    }
}
