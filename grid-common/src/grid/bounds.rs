//! Which positions a grid has, apart from what its cells hold.
//!
//! An iterator that copies the bounds does not borrow the grid, so a loop over it may change cells.

use super::{Direction, Pos};
use std::iter::successors;

/// The size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub rows: usize,
    pub columns: usize,
}

impl Bounds {
    #[inline]
    pub fn contains(self, at: Pos) -> bool {
        at.row < self.rows && at.column < self.columns
    }

    /// The number of `at` when the cells are counted row by row. Panics if it is off the grid.
    #[inline]
    #[track_caller]
    pub fn index_of(&self, at: Pos) -> usize {
        if !self.contains(at) {
            #[cfg(not(bundled))]
            self.off_the_grid(at);
            #[cfg(bundled)]
            panic!("off the grid");
        }
        at.row * self.columns + at.column
    }

    /// The full message, which a judge would show to nobody.
    #[cfg(not(bundled))]
    #[cold]
    #[track_caller]
    fn off_the_grid(&self, at: Pos) -> ! {
        // A position above or left of the grid has wrapped around, and reads best as negative.
        let row = at.row as isize;
        let column = at.column as isize;
        let Self { rows, columns } = self;
        panic!("row {row}, column {column} is off the grid of {rows} rows and {columns} columns")
    }

    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Pos { row, column }))
    }

    #[inline]
    pub fn step(self, from: Pos, direction: Direction) -> Option<Pos> {
        let to = from + direction;
        self.contains(to).then_some(to)
    }

    #[inline]
    pub fn ray(self, from: Pos, direction: Direction) -> impl Iterator<Item = Pos> {
        let step = move |&at: &Pos| self.step(at, direction);
        successors(step(&from), step)
    }
}
