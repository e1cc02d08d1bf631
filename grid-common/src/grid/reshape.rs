//! Padded, mirrored and turned copies of a grid. Each takes O(cells).

use super::{Direction, Grid, Pos};

impl<T: Clone> Grid<T> {
    /// A copy inside a frame of `border`, one cell thick. Each cell moves one down and one right.
    ///
    /// ```
    /// use grid_common::Grid;
    ///
    /// assert_eq!(Grid::from_rows([*b"ab"]).padded(b'#').to_string(), "####\n#ab#\n####");
    /// ```
    #[must_use]
    pub fn padded(&self, border: T) -> Self {
        Self::from_fn((self.rows() + 2, self.columns() + 2), |at| {
            let cell = self.get(at + Direction::new(-1, -1));
            cell.unwrap_or(&border).clone()
        })
    }

    /// A copy whose rows are this grid's columns.
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Grid::from_rows([*b"ab", *b"cd"]).transposed().to_string(), "ac\nbd");
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.on_its_side(|at| Pos::new(at.column, at.row))
    }

    /// A copy turned a quarter clockwise, so that the left column becomes the top row.
    ///
    /// ```
    /// use grid_common::Grid;
    ///
    /// let grid = Grid::from_rows([*b"abc", *b"def"]);
    /// assert_eq!(grid.rotated_right().to_string(), "da\neb\nfc");
    /// assert_eq!(grid.rotated_left().to_string(), "cf\nbe\nad");
    /// ```
    #[must_use]
    pub fn rotated_right(&self) -> Self {
        self.on_its_side(|at| Pos::new(self.rows() - 1 - at.column, at.row))
    }

    /// A copy turned a quarter anticlockwise, so that the right column becomes the top row.
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Grid::from_rows([*b"ab", *b"cd"]).rotated_left().to_string(), "bd\nac");
    /// ```
    #[must_use]
    pub fn rotated_left(&self) -> Self {
        self.on_its_side(|at| Pos::new(at.column, self.columns() - 1 - at.row))
    }

    /// A grid with the height and the width swapped, which takes each cell from its `source`.
    fn on_its_side(&self, source: impl Fn(Pos) -> Pos) -> Self {
        Self::from_fn((self.columns(), self.rows()), |at| self[source(at)].clone())
    }
}
