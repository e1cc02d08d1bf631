//! Positions, and the moves between them.

use super::Direction;
use std::borrow::Borrow;
use std::ops::{Add, AddAssign, Sub};

/// A cell's place, counted from 0 at the top left.
///
/// ```
/// use grid_common::{Direction, Pos};
///
/// assert_eq!(Pos::new(2, 3) + Direction::UP, Pos::new(1, 3));
/// assert_eq!(Pos::new(2, 3) - Pos::new(4, 2), Direction::new(-2, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Grows downwards.
    pub row: usize,
    /// Grows to the right.
    pub column: usize,
}

impl Pos {
    /// The cell in `row` and `column`. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// let at = Pos::new(2, 3);
    /// assert_eq!((at.row, at.column), (2, 3));
    /// ```
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The steps up, down, left or right to `other` if nothing is in the way. O(1).
    ///
    /// ```
    /// use grid_common::{Direction, Pos};
    ///
    /// let mut at = Pos::new(0, 0);
    /// at += Direction::UP;
    /// assert_eq!(at.manhattan(Pos::new(2, 3)), 6);
    /// ```
    #[inline]
    pub fn manhattan(self, other: Self) -> usize {
        // A position above or left of the grid has wrapped around, and counts as negative.
        let apart = |one: usize, other: usize| (one as isize).abs_diff(other as isize);
        apart(self.row, other.row) + apart(self.column, other.column)
    }
}

/// The position one move away. A move past the top or the left gives a position that is on no
/// grid, for which [`Grid::get`](crate::Grid::get) gives `None`, and the opposite move undoes it.
impl<D: Borrow<Direction>> Add<D> for Pos {
    type Output = Self;

    #[inline]
    fn add(self, way: D) -> Self {
        let way = way.borrow();
        Self::new(
            self.row.wrapping_add(way.down as usize),
            self.column.wrapping_add(way.right as usize),
        )
    }
}

impl<D: Borrow<Direction>> AddAssign<D> for Pos {
    #[inline]
    fn add_assign(&mut self, way: D) {
        *self = *self + way;
    }
}

/// `to - from` is the move that leads from `from` to `to`.
impl Sub for Pos {
    type Output = Direction;

    #[inline]
    fn sub(self, from: Self) -> Direction {
        Direction {
            down: self.row.wrapping_sub(from.row) as i32,
            right: self.column.wrapping_sub(from.column) as i32,
        }
    }
}
