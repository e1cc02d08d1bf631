//! The sum of any rectangle of a grid, in O(1).

use super::Grid;
use std::any::Any;
use std::ops::{Add, Bound, RangeBounds, Sub};

/// What [`Grid::prefix_sums`] gives.
///
/// ```
/// use grid_common::Grid;
///
/// let forest = Grid::from_rows([*b"*.*", *b".**"]);
/// let trees = forest.map(|&cell| usize::from(cell == b'*')).prefix_sums();
/// assert_eq!(trees.sum(.., 1..), 3);
/// ```
#[derive(Clone, Debug)]
pub struct PrefixSums<T> {
    /// The sum of all that lies above and left of each corner of a cell.
    corners: Grid<T>,
}

impl<T: Copy + Default + Add<Output = T> + Any> Grid<T> {
    /// A table that gives the sum of any rectangle. O(cells).
    ///
    /// The sums have the cells' own type. If that is an integer and too narrow for one of them, it
    /// is a panic in any build, so widen a map's `u8` cells first.
    ///
    /// ```
    /// let sums = grid_common::Grid::from_rows([[1, 2], [3, 4]]).prefix_sums();
    /// assert_eq!(sums.sum(.., ..), 10);
    /// ```
    pub fn prefix_sums(&self) -> PrefixSums<T> {
        let mut corners = Grid::filled((self.rows() + 1, self.columns() + 1), T::default());
        for (row, cells) in self.all_rows().enumerate() {
            let mut in_row = T::default();
            for (column, &cell) in cells.iter().enumerate() {
                in_row = add(in_row, cell);
                corners[(row + 1, column + 1)] = add(corners[(row, column + 1)], in_row);
            }
        }
        PrefixSums { corners }
    }
}

impl<T: Copy + Sub<Output = T> + Any> PrefixSums<T> {
    /// The sum of the cells in a range of `rows` and of `columns`. O(1).
    /// Panics if a range runs backwards or off the grid.
    ///
    /// ```
    /// let sums = grid_common::Grid::from_rows([[1, 2, 3], [4, 5, 6]]).prefix_sums();
    /// assert_eq!((sums.sum(0..2, 1..3), sums.sum(1..=1, ..2), sums.sum(1..1, ..)), (16, 9, 0));
    /// ```
    #[track_caller]
    pub fn sum(&self, rows: impl RangeBounds<usize>, columns: impl RangeBounds<usize>) -> T {
        let corners = &self.corners;
        let (top, bottom) = ends(rows, corners.rows() - 1, "rows");
        let (left, right) = ends(columns, corners.columns() - 1, "columns");
        // In this order, no difference of unsigned sums falls below 0.
        let above = |row| subtract(corners[(row, right)], corners[(row, left)]);
        subtract(above(bottom), above(top))
    }
}

/// Panics if two integers of one type fail a checked operation. Other types pass, such as floats and
/// modular integers. The compiler keeps only the check of the type at hand.
macro_rules! check {
    ($pair:expr, $operation:ident) => {
        check!($pair, $operation, u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize)
    };
    ($pair:expr, $operation:ident, $($integer:ty)*) => {$(
        if let Some((left, right)) = <dyn Any>::downcast_ref::<($integer, $integer)>(&$pair) {
            assert!(left.$operation(*right).is_some(), "{TOO_NARROW}");
        }
    )*};
}

const TOO_NARROW: &str = "a sum overflows: widen the cells, as in `grid.map(|&cell| cell as i64)`";

fn add<T: Copy + Add<Output = T> + Any>(left: T, right: T) -> T {
    check!((left, right), checked_add);
    left + right
}

fn subtract<T: Copy + Sub<Output = T> + Any>(left: T, right: T) -> T {
    check!((left, right), checked_sub);
    left - right
}

/// The start of `range` and what follows its last, among `count` of the grid's `lines`.
#[track_caller]
fn ends(range: impl RangeBounds<usize>, count: usize, lines: &str) -> (usize, usize) {
    let start = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => count,
    };
    assert!(
        start <= end && end <= count,
        "{start}..{end} is not a range of the grid's {count} {lines}"
    );
    (start, end)
}
