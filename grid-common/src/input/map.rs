//! Reading a grid of symbols, and finding the marks on it.

use super::blanks::{blank_length, line_end_length, space_length};
#[cfg(not(bundled))]
use super::local::RowLines;
use super::simd;
use super::words::parse;
use crate::{Grid, Input, Pos, Result};
use std::fmt::{self, Debug, Display};
use std::ops::{Deref, DerefMut};

/// The most cells that a map may have. A larger size is refused before anything is allocated.
///
/// ```
/// # use grid_common::*;
/// let size = |text: &'static str| Input::new(text.as_bytes()).size();
/// assert_eq!(MAX_CELLS, 5000 * 5000);
/// assert!(size("5000 5000").is_ok() && size("5000 5001").is_err());
/// ```
pub const MAX_CELLS: usize = 25_000_000;

/// Every visible ASCII character: the `symbols` of a map whose alphabet is not known.
///
/// ```
/// # use grid_common::*;
/// let map = Input::new("a?~".as_bytes()).grid((1, 3), ANY_SYMBOL)?;
/// assert_eq!(map[0], *b"a?~");
/// # Ok::<(), grid_common::Error>(())
/// ```
pub const ANY_SYMBOL: &[u8] = b"!\"#$%&'()*+,-./0123456789:;<=>?@\
    ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";

/// A [`Grid`] of ASCII symbols that remembers its lines in the input, for errors to name.
/// It has all of a grid's methods and indices.
///
/// ```
/// # use grid_common::*;
/// let map = Input::new("S.\n.#".as_bytes()).grid((2, 2), b".#SB")?;
/// assert_eq!((map.size(), map[1][1]), ((2, 2), b'#'));
/// assert_eq!(map.only(b'B').unwrap_err().to_string(), "lines 1 to 2: expected one `B`, found none");
/// # Ok::<(), grid_common::Error>(())
/// ```
#[derive(Clone)]
pub struct Map {
    grid: Grid<u8>,
    #[cfg(not(bundled))]
    pub(super) lines: RowLines,
}

impl Input {
    /// Reads a map's `(rows, columns)`: both at least 1, with at most [`MAX_CELLS`] cells.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("2 3".as_bytes());
    /// assert_eq!(input.size()?, (2, 3));
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline]
    pub fn size(&mut self) -> Result<(usize, usize)> {
        let rows = self.side("the number of rows")?;
        let columns = self.side("the number of columns")?;
        self.check_size((rows, columns))?;
        Ok((rows, columns))
    }

    /// Reads `rows` lines of `columns` cells, each one of the ASCII `symbols`.
    /// Blank lines and spaces between cells are skipped. O(cells x symbols).
    ///
    /// Where space is one of the `symbols`, it is a cell. Every line is a row then, and a short
    /// or empty one is filled up with the spaces that an editor may have trimmed.
    ///
    /// ```
    /// use grid_common::{Input, Pos};
    ///
    /// let map = Input::new("S.#\n. . E".as_bytes()).grid((2, 3), b".#SE")?;
    /// assert_eq!(map.only(b'E')?, Pos::new(1, 2));
    /// assert_eq!(map[Pos::new(0, 2)], b'#');
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline(always)] // So that literal `symbols` are checked with SIMD.
    pub fn grid(&mut self, size: (usize, usize), symbols: &[u8]) -> Result<Map> {
        self.check_size(size)?;
        self.start_map()?;
        self.read_rows(size, symbols)
    }

    /// Like [`grid`](Self::grid), for a map whose size is not given. It ends at a blank line or
    /// with the input. It is as wide as its first row, or as its longest if space is a symbol.
    ///
    /// ```
    /// use grid_common::{Input, ANY_SYMBOL};
    ///
    /// let mut input = Input::new("ab.\n.c?\n\n<^>".as_bytes());
    /// assert_eq!(input.map(ANY_SYMBOL)?.to_string(), "ab.\n.c?");
    /// assert_eq!(input.line()?, "");
    /// assert_eq!(input.line()?, "<^>");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline]
    pub fn map(&mut self, symbols: &[u8]) -> Result<Map> {
        self.start_map()?;
        let size = self.measure_map(symbols.contains(&b' '))?;
        self.check_size(size)?;
        self.read_rows(size, symbols)
    }

    /// Unlike `up_to`, this does without the fast reading of digits, which a bundle can then drop.
    fn side(&mut self, what: &str) -> Result<usize> {
        let number = parse(self.next_word()?);
        self.check_range(number, MAX_CELLS, what)
    }

    #[inline]
    pub(super) fn check_size(&mut self, size: (usize, usize)) -> Result<()> {
        match size.0.saturating_mul(size.1) {
            1..=MAX_CELLS => Ok(()),
            _ => Err(self.bad_size(size)),
        }
    }

    #[inline]
    fn start_map(&mut self) -> Result<()> {
        if self.is_within_line() && !self.finish_line()? {
            return Err(self.unexpected("the map to start on a new line"));
        }
        Ok(())
    }

    /// Skips the blank lines before a map, and looks ahead for its size.
    fn measure_map(&mut self, has_spaces: bool) -> Result<(usize, usize)> {
        self.skip(if has_spaces {
            line_end_length
        } else {
            blank_length
        })?;
        let mut rows = 0;
        let mut columns = 0;
        let mut start = 0;
        loop {
            let end = self.find_line_end(start)?;
            #[cfg(not(bundled))]
            self.check_map_length(end)?;
            match count_cells(&self.window[self.next..][start..end], has_spaces) {
                0 if rows == 0 => return Err(self.unexpected("a map")),
                0 => return Ok((rows, columns)),
                cells if rows == 0 || has_spaces => columns = columns.max(cells),
                _ => {}
            }
            rows += 1;
            start = end + line_end_length(self.ahead(end)?);
        }
    }

    #[inline(always)] // So that literal `symbols` are checked with SIMD.
    fn read_rows(&mut self, size: (usize, usize), symbols: &[u8]) -> Result<Map> {
        let (rows, columns) = size;
        let mut cells = Vec::with_capacity(rows * columns);
        #[cfg(not(bundled))]
        let mut lines = RowLines::default();
        let mut row = 0;
        while row < rows {
            if !symbols.contains(&b' ') {
                self.skip(blank_length)?;
            }
            let unread = &self.window[self.next..];
            let (tidy, stride) = simd::copy_rows(unread, &mut cells, rows - row, columns, symbols);
            #[cfg(not(bundled))]
            lines.set(
                row,
                self.places.note_rows(&self.window, self.next, tidy, stride),
            );
            self.next += tidy * stride;
            if tidy == 0 {
                for _ in 0..columns {
                    let cell = self.read_cell(symbols)?;
                    cells.push(cell.ok_or_else(|| self.bad_cell(cells.len(), size, symbols))?);
                }
                if !self.finish_line()? {
                    return Err(self.unexpected(&format!("the row to end after cell {columns}")));
                }
            }
            row += tidy.max(1);
        }
        Ok(Map {
            grid: Grid::from_cells(size, cells),
            #[cfg(not(bundled))]
            lines,
        })
    }

    /// Reads one of `symbols`, if one is next, however untidy its row is.
    fn read_cell(&mut self, symbols: &[u8]) -> Result<Option<u8>> {
        let has_spaces = symbols.contains(&b' ');
        if !has_spaces {
            self.skip(space_length)?;
        }
        let is_within_row = self.is_within_line();
        let (cell, length) = match self.ahead(0)? {
            [] if !is_within_row => return Ok(None),
            [] | [b'\r' | b'\n', ..] => (b' ', 0),
            rest if blank_length(rest) > 1 => (b' ', blank_length(rest)),
            rest => (rest[0], 1),
        };
        if !matches!(cell, b' '..=b'~') || !symbols.contains(&cell) {
            return Ok(None);
        }
        self.next += length;
        Ok(Some(cell))
    }
}

fn count_cells(mut line: &[u8], has_spaces: bool) -> usize {
    let mut cells = 0;
    while !line.is_empty() {
        let space = space_length(line);
        cells += usize::from(has_spaces || space == 0);
        line = &line[space.max(1)..];
    }
    cells
}

impl Map {
    /// Where the one `mark` is. None, or a second, is an error. O(cells).
    ///
    /// ```
    /// # use grid_common::*;
    /// let map = Input::new("S.\n.#".as_bytes()).grid((2, 2), b".#SB")?;
    /// assert_eq!(map.only(b'S')?, Pos::new(0, 0));
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn only(&self, mark: u8) -> Result<Pos> {
        self.optional(mark)?
            .ok_or_else(|| self.bad_mark(mark, None))
    }

    /// Where `mark` is, if anywhere. A second one is an error. O(cells).
    ///
    /// ```
    /// # use grid_common::*;
    /// let map = Input::new("S.\n.#".as_bytes()).grid((2, 2), b".#SB")?;
    /// assert_eq!(map.optional(b'B')?, None);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline]
    pub fn optional(&self, mark: u8) -> Result<Option<Pos>> {
        let first = simd::find(&self.cells, 0, mark);
        match first.and_then(|first| simd::find(&self.cells, first + 1, mark)) {
            None => Ok(first.map(|first| self.pos_of(first))),
            second => Err(self.bad_mark(mark, second)),
        }
    }

    /// The plain grid, to compare, hash or store. O(1).
    ///
    /// ```
    /// # use grid_common::*;
    /// let map = Input::new("S.\n.#".as_bytes()).grid((2, 2), b".#SB")?;
    /// assert_eq!(map.into_grid(), Grid::from_rows([*b"S.", *b".#"]));
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn into_grid(self) -> Grid<u8> {
        self.grid
    }
}

impl Deref for Map {
    type Target = Grid<u8>;

    #[inline]
    fn deref(&self) -> &Grid<u8> {
        &self.grid
    }
}

impl DerefMut for Map {
    #[inline]
    fn deref_mut(&mut self) -> &mut Grid<u8> {
        &mut self.grid
    }
}

/// A line a row, with no line end after the last.
impl Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(&self.grid, f)
    }
}

/// Shows the grid. A derived impl would stay in every bundle, and keep the grid's with it.
impl Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Debug::fmt(&self.grid, f)
    }
}
