//! The sum of any rectangle of a grid, in O(1).

use super::Grid;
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

impl<T: Copy + Default + Add<Output = T>> Grid<T> {
    /// A table that gives the sum of any rectangle. As with `Iterator::sum`, the sums have the
    /// cells' own type, so that must hold the sum of them all. O(cells).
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
                in_row = in_row + cell;
                corners[(row + 1, column + 1)] = corners[(row, column + 1)] + in_row;
            }
        }
        PrefixSums { corners }
    }
}

impl<T: Copy + Sub<Output = T>> PrefixSums<T> {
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
        let above = |row| corners[(row, right)] - corners[(row, left)];
        above(bottom) - above(top)
    }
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
