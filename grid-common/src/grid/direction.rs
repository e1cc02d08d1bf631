//! Moves, tables of them, turning, and their letters. Everything here is O(1).

/// A move by some rows and columns.
///
/// ```
/// use grid_common::Direction;
///
/// assert_eq!(Direction::RIGHT.turn_left(), Direction::UP);
/// assert_eq!(Direction::new(1, 2).opposite(), Direction::new(-1, -2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction {
    /// Rows moved; negative is up.
    pub down: i32,
    /// Columns moved; negative is left.
    pub right: i32,
}

/// Up, right, down and left.
///
/// ```
/// # use grid_common::*;
/// let board = Grid::filled((8, 8), ());
/// assert_eq!(board.neighbors(Pos::new(0, 0), ORTHOGONAL).count(), 2);
/// ```
pub const ORTHOGONAL: &[Direction] = &[
    Direction::UP,
    Direction::RIGHT,
    Direction::DOWN,
    Direction::LEFT,
];

/// All eight neighbours, clockwise from up.
///
/// ```
/// # use grid_common::*;
/// let board = Grid::filled((8, 8), ());
/// assert_eq!(board.neighbors(Pos::new(0, 0), KING).count(), 3);
/// ```
pub const KING: &[Direction] = &[
    Direction::UP,
    Direction::new(-1, 1),
    Direction::RIGHT,
    Direction::new(1, 1),
    Direction::DOWN,
    Direction::new(1, -1),
    Direction::LEFT,
    Direction::new(-1, -1),
];

/// A chess knight's eight jumps, clockwise from two up and one right.
///
/// ```
/// # use grid_common::*;
/// let board = Grid::filled((8, 8), ());
/// assert_eq!(board.neighbors(Pos::new(0, 0), KNIGHT).count(), 2);
/// ```
pub const KNIGHT: &[Direction] = &[
    Direction::new(-2, 1),
    Direction::new(-1, 2),
    Direction::new(1, 2),
    Direction::new(2, 1),
    Direction::new(2, -1),
    Direction::new(1, -2),
    Direction::new(-1, -2),
    Direction::new(-2, -1),
];

impl Direction {
    /// To the row above: north.
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Pos::new(5, 5) + Direction::UP, Pos::new(4, 5));
    /// ```
    pub const UP: Self = Self::new(-1, 0);
    /// To the next column: east.
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Pos::new(5, 5) + Direction::RIGHT, Pos::new(5, 6));
    /// ```
    pub const RIGHT: Self = Self::new(0, 1);
    /// To the row below: south.
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Pos::new(5, 5) + Direction::DOWN, Pos::new(6, 5));
    /// ```
    pub const DOWN: Self = Self::new(1, 0);
    /// To the previous column: west.
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Pos::new(5, 5) + Direction::LEFT, Pos::new(5, 4));
    /// ```
    pub const LEFT: Self = Self::new(0, -1);

    /// The move by `down` rows and `right` columns. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Pos::new(5, 5) + Direction::new(-2, 1), Pos::new(3, 6));
    /// ```
    #[inline]
    pub const fn new(down: i32, right: i32) -> Self {
        Self { down, right }
    }

    /// A quarter turn anticlockwise. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Direction::UP.turn_left(), Direction::LEFT);
    /// ```
    #[inline]
    pub const fn turn_left(self) -> Self {
        Self::new(-self.right, self.down)
    }

    /// A quarter turn clockwise. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Direction::UP.turn_right(), Direction::RIGHT);
    /// ```
    #[inline]
    pub const fn turn_right(self) -> Self {
        Self::new(self.right, -self.down)
    }

    /// A half turn. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Direction::UP.opposite(), Direction::DOWN);
    /// ```
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::new(-self.down, -self.right)
    }

    /// The direction that `letter` stands for, if any. `letters` names the four clockwise from
    /// up, as `b"URDL"`, `b"NESW"` and `b"^>v<"` do. O(1).
    ///
    /// ```
    /// use grid_common::Direction;
    ///
    /// assert_eq!(Direction::from_letter(b'v', b"^>v<"), Some(Direction::DOWN));
    /// assert_eq!(Direction::from_letter(b'.', b"^>v<"), None);
    /// assert_eq!(Direction::LEFT.letter(b"NESW"), Some(b'W'));
    /// ```
    #[inline]
    pub fn from_letter(letter: u8, letters: &[u8; 4]) -> Option<Self> {
        let index = letters.iter().position(|&known| known == letter)?;
        Some(ORTHOGONAL[index])
    }

    /// This direction's letter among `letters`, which run clockwise from up, or `None` if it is
    /// not one step up, right, down or left. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// assert_eq!(Direction::DOWN.letter(b"NESW"), Some(b'S'));
    /// assert_eq!(KNIGHT[0].letter(b"NESW"), None);
    /// ```
    #[inline]
    pub fn letter(self, letters: &[u8; 4]) -> Option<u8> {
        let index = ORTHOGONAL.iter().position(|&known| known == self)?;
        Some(letters[index])
    }
}
