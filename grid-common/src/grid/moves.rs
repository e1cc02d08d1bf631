//! Moving about on a grid. Nothing here keeps it borrowed.

use super::{Direction, Grid, Pos};
use std::borrow::Borrow;

impl<T> Grid<T> {
    /// The cell one `direction` away, unless that is off the grid. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// let hall = Grid::filled((1, 3), ());
    /// assert_eq!(hall.step(Pos::new(0, 0), Direction::RIGHT), Some(Pos::new(0, 1)));
    /// assert_eq!(hall.step(Pos::new(0, 0), Direction::LEFT), None);
    /// ```
    pub fn step(&self, from: Pos, direction: impl Borrow<Direction>) -> Option<Pos> {
        self.bounds.step(from, *direction.borrow())
    }

    /// The cell one `direction` away on a torus, where each edge joins the opposite one. O(1).
    /// Panics if the grid has no cells.
    ///
    /// ```
    /// # use grid_common::*;
    /// let hall = Grid::filled((1, 3), ());
    /// assert_eq!(hall.wrapping_step(Pos::new(0, 0), Direction::LEFT), Pos::new(0, 2));
    /// ```
    pub fn wrapping_step(&self, from: Pos, direction: impl Borrow<Direction>) -> Pos {
        let direction = direction.borrow();
        let wrap = |at: usize, by: i32, side: usize| {
            (at as i64 + i64::from(by)).rem_euclid(side as i64) as usize
        };
        Pos {
            row: wrap(from.row, direction.down, self.rows()),
            column: wrap(from.column, direction.right, self.columns()),
        }
    }

    /// The cells one of `directions` away that are on the grid. O(directions).
    ///
    /// ```
    /// # use grid_common::*;
    /// let hall = Grid::filled((1, 3), ());
    /// assert!(hall.neighbors(Pos::new(0, 1), ORTHOGONAL).eq([Pos::new(0, 2), Pos::new(0, 0)]));
    /// ```
    pub fn neighbors<'a>(
        &self,
        from: Pos,
        directions: &'a [Direction],
    ) -> impl Iterator<Item = Pos> + 'a {
        let bounds = self.bounds;
        let step = move |&way| bounds.step(from, way);
        directions.iter().filter_map(step)
    }

    /// The cells after `from` in one `direction`, up to the edge. O(1) a cell.
    /// The ray of `Direction::new(0, 0)` never ends.
    ///
    /// ```
    /// use grid_common::{Direction, Grid, Pos};
    ///
    /// let ice = Grid::from_rows([*b"S..#."]);
    /// let slide = ice.ray(Pos::new(0, 0), Direction::RIGHT).take_while(|&at| ice[at] != b'#');
    /// assert_eq!(slide.last(), Some(Pos::new(0, 2)));
    /// ```
    pub fn ray(&self, from: Pos, direction: impl Borrow<Direction>) -> impl Iterator<Item = Pos> {
        self.bounds.ray(from, *direction.borrow())
    }
}
