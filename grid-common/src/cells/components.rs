//! The connected areas of a grid, a machine word of cells at a time.
//!
//! Open cells side by side in a row form a run. Shifting the grid's bits by a direction shows
//! where two runs touch, and union-find joins them. So the work follows the runs, not the cells.

use super::bits::{pack, WIDTH};
use super::frame::Frame;
use crate::{Direction, Grid, Pos};
use std::iter::successors;

/// The connected areas that [`Grid::components`] found. They are numbered from 0, in the order of
/// their first cells, row by row.
///
/// ```
/// # use grid_common::*;
/// let sea = Grid::from_rows([*b"#..#", *b".#.#"]);
/// let islands = sea.components(KING, |&cell| cell == b'#');
/// assert_eq!(islands.get(Pos::new(1, 1)), Some(0));
/// ```
pub struct Components {
    frame: Frame,
    runs: Runs,
    /// The component of each run.
    numbers: Vec<u32>,
    count: usize,
}

impl<T> Grid<T> {
    /// The areas of cells that are `is_open`, joined by steps in `directions` or their opposites.
    /// Nearly O(cells).
    ///
    /// ```
    /// use grid_common::{Grid, Pos, KING, ORTHOGONAL};
    ///
    /// let floor = Grid::from_rows([*b"..#.", *b"##.#"]);
    /// let rooms = floor.components(ORTHOGONAL, |&cell| cell == b'.');
    /// assert_eq!((rooms.count(), rooms.sizes()), (3, vec![2, 1, 1]));
    /// assert_eq!((rooms.get(Pos::new(1, 2)), rooms.get(Pos::new(1, 3))), (Some(2), None));
    /// assert_eq!(floor.components(KING, |&cell| cell == b'.').count(), 1);
    /// ```
    pub fn components(
        &self,
        directions: &[Direction],
        mut is_open: impl FnMut(&T) -> bool,
    ) -> Components {
        let (frame, offsets) = Frame::new(self.bounds, directions);
        let lengths = offsets.iter().map(|offset| offset.unsigned_abs() as usize);
        let mut offsets = Vec::from_iter(lengths);
        offsets.sort_unstable();
        offsets.dedup();
        let open = frame.copy(self, |cell| is_open(cell).into());
        let runs = Runs::new(&open, offsets.contains(&1));

        let mut parents = Vec::from_iter(0..runs.count);
        for offset in offsets.into_iter().filter(|&offset| offset > 1) {
            runs.each_touching(offset, |first, second| join(&mut parents, first, second));
        }
        // A parent comes before its child, so it already holds its component's number.
        let mut numbers = parents;
        let mut count = 0;
        for run in 0..numbers.len() {
            let parent = numbers[run] as usize;
            numbers[run] = if parent == run {
                count as u32
            } else {
                numbers[parent]
            };
            count += usize::from(parent == run);
        }
        Components {
            frame,
            runs,
            numbers,
            count,
        }
    }
}

impl Components {
    /// How many there are. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// let rooms = Grid::from_rows([*b"..#."]).components(ORTHOGONAL, |&cell| cell == b'.');
    /// assert_eq!(rooms.count(), 2);
    /// ```
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number of the component that holds `at`, unless that is closed or off the grid. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// let rooms = Grid::from_rows([*b"..#."]).components(ORTHOGONAL, |&cell| cell == b'.');
    /// assert_eq!((rooms.get(Pos::new(0, 2)), rooms.get(Pos::new(0, 3))), (None, Some(1)));
    /// ```
    #[inline]
    pub fn get(&self, at: Pos) -> Option<usize> {
        let place = self
            .frame
            .bounds
            .contains(at)
            .then(|| self.frame.place(at))? as usize;
        let is_open = self.runs.words[place / WIDTH].open >> (place % WIDTH) & 1 == 1;
        is_open.then(|| self.numbers[self.runs.at(place) as usize] as usize)
    }

    /// How many cells each component has. O(cells).
    ///
    /// ```
    /// # use grid_common::*;
    /// let rooms = Grid::from_rows([*b"..#."]).components(ORTHOGONAL, |&cell| cell == b'.');
    /// assert_eq!(rooms.sizes(), [2, 1]);
    /// ```
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.count];
        let numbers = self.frame.bounds.positions().filter_map(|at| self.get(at));
        numbers.for_each(|number| sizes[number] += 1);
        sizes
    }

    /// The cells of each component, row by row. O(cells).
    ///
    /// ```
    /// # use grid_common::*;
    /// let rooms = Grid::from_rows([*b"..#."]).components(ORTHOGONAL, |&cell| cell == b'.');
    /// assert_eq!(rooms.cells()[1], [Pos::new(0, 3)]);
    /// ```
    pub fn cells(&self) -> Vec<Vec<Pos>> {
        let mut cells = vec![Vec::new(); self.count];
        for at in self.frame.bounds.positions() {
            if let Some(number) = self.get(at) {
                cells[number].push(at);
            }
        }
        cells
    }
}

/// The open places of a [`Frame`], as runs that are numbered in order.
struct Runs {
    words: Vec<Word>,
    count: u32,
}

/// A word's worth of places, the first in the lowest bit.
#[derive(Clone, Copy, Default)]
struct Word {
    open: u64,
    /// The places that begin a run.
    heads: u64,
    runs_before: u32,
}

impl Runs {
    /// Unless a step `joins_next` place, each open place is a run of its own.
    fn new(flags: &[u8], joins_next: bool) -> Self {
        let mut count = 0;
        let mut previous = 0;
        let words = flags.chunks(WIDTH).map(|flags| {
            let open = pack(flags, |&flag| flag == 1);
            let follows_open = open << 1 | previous >> (WIDTH - 1);
            let heads = if joins_next {
                open & !follows_open
            } else {
                open
            };
            let runs_before = count;
            (count, previous) = (count + heads.count_ones(), open);
            Word {
                open,
                heads,
                runs_before,
            }
        });
        let words = words.collect();
        Self { words, count }
    }

    /// The run that holds an open `place`.
    #[inline]
    fn at(&self, place: usize) -> u32 {
        let word = self.words[place / WIDTH];
        let heads_so_far = word.heads << (WIDTH - 1 - place % WIDTH);
        word.runs_before + heads_so_far.count_ones() - 1
    }

    /// Calls `touch` on each two runs that have places `offset` apart.
    fn each_touching(&self, offset: usize, mut touch: impl FnMut(u32, u32)) {
        let beyond = self.words.get(offset / WIDTH..).unwrap_or_default();
        for (index, (near, low)) in self.words.iter().zip(beyond).enumerate() {
            let high = beyond.get(index + 1).copied().unwrap_or_default();
            let shifted = |low, high| {
                ((u128::from(high) << WIDTH | u128::from(low)) >> (offset % WIDTH)) as u64
            };
            // Where two runs first touch, one of them begins.
            let begins = near.heads | shifted(low.heads, high.heads);
            for bit in ones(near.open & shifted(low.open, high.open) & begins) {
                let place = index * WIDTH + bit;
                touch(self.at(place), self.at(place + offset));
            }
        }
    }
}

/// The indices of the bits that are set in `word`.
fn ones(word: u64) -> impl Iterator<Item = usize> {
    let rests = successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    let with_ones = rests.take_while(|&rest| rest != 0);
    with_ones.map(|rest| rest.trailing_zeros() as usize)
}

/// Joins the sets of two runs, under whichever root comes first.
fn join(parents: &mut [u32], first: u32, second: u32) {
    let first = root(parents, first);
    let second = root(parents, second);
    parents[first.max(second) as usize] = first.min(second);
}

/// The root of `run`'s set. Halves the path to it.
fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}
