//! A rectangle of cells: building one, reading it and showing it.

mod bounds;
mod direction;
mod index;
mod moves;
mod pos;
mod prefix_sums;
mod reshape;

pub(crate) use bounds::Bounds;
pub use direction::{Direction, KING, KNIGHT, ORTHOGONAL};
pub use pos::Pos;
pub use prefix_sums::PrefixSums;

use std::fmt::{self, Debug, Display, Write};

/// A rectangle of cells in one flat vector, indexed in O(1) as `grid[at]` with a [`Pos`], as
/// `grid[(row, column)]` or as `grid[row][column]`. Indexing outside it panics: a column never
/// wraps into the next row.
///
/// ```
/// use grid_common::{Grid, Pos, ORTHOGONAL};
///
/// let mut grid = Grid::filled((2, 3), b'.');
/// for beside in grid.neighbors(Pos::new(0, 0), ORTHOGONAL) {
///     grid[beside] = b'#';
/// }
/// assert_eq!(grid.to_string(), ".#.\n#..");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    pub(crate) bounds: Bounds,
    /// Row by row.
    pub(crate) cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of `(rows, columns)` copies of `cell`. O(cells).
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut ways = Grid::filled((2, 3), 1);
    /// for column in 1..3 {
    ///     ways[(1, column)] = ways[0][column] + ways[1][column - 1];
    /// }
    /// assert_eq!(ways[1], [1, 2, 3]);
    /// ```
    pub fn filled((rows, columns): (usize, usize), cell: T) -> Self
    where
        T: Clone,
    {
        Self::from_cells((rows, columns), vec![cell; rows * columns])
    }

    /// A grid of `(rows, columns)` with `cell(at)` at each position, filled row by row. O(cells).
    ///
    /// ```
    /// # use grid_common::*;
    /// let board = Grid::from_fn((2, 3), |at| b".#"[(at.row + at.column) % 2]);
    /// assert_eq!(board.to_string(), ".#.\n#.#");
    /// ```
    pub fn from_fn((rows, columns): (usize, usize), cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        cells.extend(Bounds { rows, columns }.positions().map(cell));
        Self::from_cells((rows, columns), cells)
    }

    /// A grid of `rows`, from the top. O(cells). Panics if their lengths differ.
    ///
    /// ```
    /// use grid_common::Grid;
    ///
    /// assert_eq!(Grid::from_rows([[1, 2, 3], [4, 5, 6]]).row(1), [4, 5, 6]);
    /// assert_eq!(Grid::from_rows("S.\n.E".lines().map(str::bytes)).size(), (2, 2));
    /// ```
    #[track_caller]
    pub fn from_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let mut cells = Vec::new();
        let mut height = 0;
        let mut width = 0;
        for row in rows {
            cells.extend(row);
            let length = cells.len() - height * width;
            assert!(
                height == 0 || length == width,
                "row {height} has {length} cells, but row 0 has {width}"
            );
            (height, width) = (height + 1, length);
        }
        Self::from_cells((height, width), cells)
    }

    pub(crate) fn from_cells((rows, columns): (usize, usize), cells: Vec<T>) -> Self {
        let bounds = Bounds { rows, columns };
        Self { bounds, cells }
    }

    /// A grid of the same size, with each cell put through `convert`. O(cells).
    ///
    /// ```
    /// # use grid_common::*;
    /// let digits = Grid::from_rows([*b"19"]).map(|symbol| symbol - b'0');
    /// assert_eq!(digits[0], [1, 9]);
    /// ```
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::from_cells(self.size(), self.cells.iter().map(convert).collect())
    }

    /// The height. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Grid::filled((2, 3), 0).rows(), 2);
    /// ```
    pub fn rows(&self) -> usize {
        self.bounds.rows
    }

    /// The width. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Grid::filled((2, 3), 0).columns(), 3);
    /// ```
    pub fn columns(&self) -> usize {
        self.bounds.columns
    }

    /// `(rows, columns)`. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Grid::filled((2, 3), 0).size(), (2, 3));
    /// ```
    pub fn size(&self) -> (usize, usize) {
        (self.rows(), self.columns())
    }

    /// The cell `at`, unless that is off the grid. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!((grid.get(Pos::new(1, 0)), grid.get(Pos::new(0, 3))), (Some(&4), None));
    /// ```
    pub fn get(&self, at: Pos) -> Option<&T> {
        self.bounds.contains(at).then(|| &self[at])
    }

    /// The cells of one row. O(1). Panics if there is no such row.
    ///
    /// ```
    /// # use grid_common::*;
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert_eq!(grid.row(1), [4, 5, 6]);
    /// ```
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[self.row_start(row)..][..self.columns()]
    }

    /// The cells of one row, to change. O(1). Panics if there is no such row.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// grid.row_mut(1).reverse();
    /// assert_eq!(grid.row(1), [6, 5, 4]);
    /// ```
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let start = self.row_start(row);
        &mut self.cells[start..][..self.bounds.columns]
    }

    #[track_caller]
    fn row_start(&self, row: usize) -> usize {
        let rows = self.rows();
        assert!(row < rows, "row {row} is off the grid of {rows} rows");
        row * self.columns()
    }

    /// Every row, from the top. For the columns, use [`transposed`](Self::transposed). O(rows).
    ///
    /// ```
    /// # use grid_common::*;
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// assert!(grid.all_rows().map(|row| row[0]).eq([1, 4]));
    /// ```
    pub fn all_rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        (0..self.rows()).map(move |row| self.row(row))
    }

    /// Every position, row by row. O(cells).
    /// A loop over them may change the grid.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]]);
    /// for at in grid.all_positions() {
    ///     grid[at] *= 2;
    /// }
    /// assert_eq!(grid[1], [8, 10, 12]);
    /// ```
    pub fn all_positions(&self) -> impl Iterator<Item = Pos> {
        self.bounds.positions()
    }

    /// Every position that holds `wanted`, row by row. O(cells).
    /// It reads the grid as it goes, so collect it before changing cells.
    ///
    /// ```
    /// # use grid_common::*;
    /// let hall = Grid::from_rows([*b"M.M"]);
    /// assert!(hall.find_all(b'M').eq([Pos::new(0, 0), Pos::new(0, 2)]));
    /// ```
    pub fn find_all(&self, wanted: T) -> impl Iterator<Item = Pos> + '_
    where
        T: PartialEq,
    {
        let indices = (0..self.cells.len()).filter(move |&index| self.cells[index] == wanted);
        indices.map(move |index| self.pos_of(index))
    }

    pub(crate) fn pos_of(&self, index: usize) -> Pos {
        Pos::new(index / self.columns(), index % self.columns())
    }
}

/// A line a row, with no line end after the last.
impl Display for Grid<u8> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, &cell) in self.cells.iter().enumerate() {
            if index > 0 && index % self.columns() == 0 {
                f.write_char('\n')?;
            }
            f.write_char(cell.into())?;
        }
        Ok(())
    }
}

/// A list of rows, each on a line of its own.
impl<T: Debug> Debug for Grid<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[\n")?;
        for row in self.cells.chunks(self.columns().max(1)) {
            writeln!(f, "    {row:?},")?;
        }
        f.write_char(']')
    }
}
