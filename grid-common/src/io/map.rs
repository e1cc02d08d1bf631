//! Reading a grid of symbols, and finding the marks on it.

use super::blanks::{line_end_length, space_length};
use super::source::MAX_LENGTH;
use super::{simd, Error, Input, Result};
use crate::{Grid, Pos};
use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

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
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid<u8>,
    /// The line of the first row, or of the first blank line before it.
    first_line: usize,
    /// `(row, count)` for each row that follows `count` blank lines.
    gaps: Vec<(usize, usize)>,
}

impl Input {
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

    #[inline]
    fn start_map(&mut self) -> Result<()> {
        if self.text.place.column > 1 && !self.text.finish_line() {
            return Err(self.text.unexpected("the map to start on a new line"));
        }
        Ok(())
    }

    /// Skips the blank lines before a map, and looks ahead for its size.
    fn measure_map(&mut self, has_spaces: bool) -> Result<(usize, usize)> {
        if has_spaces {
            while self.text.skip_line_end() {}
        } else {
            self.text.skip_blanks();
        }
        let (mut rows, mut columns, mut start) = (0, 0, 0);
        loop {
            let end = self.text.find_line_end(start);
            if end >= MAX_LENGTH {
                let expected = format!("a map of under {MAX_LENGTH} bytes");
                return Err(self.text.unexpected(&expected));
            }
            match count_cells(&self.text.unread()[start..end], has_spaces) {
                0 => break,
                cells if rows == 0 || has_spaces => columns = columns.max(cells),
                _ => {}
            }
            rows += 1;
            start = end + line_end_length(self.text.ahead(end));
        }
        // More rows may have followed a fault. Reading one more of them reports it in its place.
        if self.text.ahead(start).is_empty() && !self.text.is_complete() && rows > 0 {
            rows += 1;
        }
        if rows == 0 {
            return Err(self.text.unexpected("a map"));
        }
        Ok((rows, columns))
    }

    #[inline(always)] // So that literal `symbols` are checked with SIMD.
    fn read_rows(&mut self, (rows, columns): (usize, usize), symbols: &[u8]) -> Result<Map> {
        let (first_line, mut gaps) = (self.text.place.line, Vec::new());
        let mut cells = Vec::with_capacity(rows * columns + simd::STEP);
        let mut row = 0;
        while row < rows {
            if !symbols.contains(&b' ') {
                let line = self.text.place.line;
                self.text.skip_blanks();
                if self.text.place.line > line {
                    gaps.push((row, self.text.place.line - line));
                }
            }
            let left = (rows - row, columns);
            let (tidy, stride) = simd::copy_rows(self.text.unread(), &mut cells, left, symbols);
            if tidy > 1 {
                self.text.pass_lines((tidy - 1) * stride, tidy - 1);
            }
            if tidy > 0 {
                self.text.consume(columns, columns);
            } else {
                for column in 0..columns {
                    cells.push(self.read_cell(Pos { row, column }, (rows, columns), symbols)?);
                }
            }
            if !self.text.finish_line() {
                let expected = format!("the row to end after cell {columns}");
                return Err(self.text.unexpected(&expected));
            }
            row += tidy.max(1);
        }
        Ok(Map {
            grid: Grid::from_cells((rows, columns), cells),
            first_line,
            gaps,
        })
    }

    /// Reads the cell `at` of a map of this size, however untidy its row is.
    fn read_cell(&mut self, at: Pos, size: (usize, usize), symbols: &[u8]) -> Result<u8> {
        let has_spaces = symbols.contains(&b' ');
        if !has_spaces {
            self.text.skip_spaces();
        }
        let rest = self.text.ahead(0);
        let (cell, length) = match (rest.first(), space_length(rest)) {
            (_, wide_space @ 2..) => (Some(b' '), wide_space),
            (byte, _) => (byte.copied(), 1),
        };
        let expected = match cell {
            Some(cell @ b' '..=b'~') if symbols.contains(&cell) => {
                self.text.consume(length, 1);
                return Ok(cell);
            }
            None if at.column == 0 => format!("row {} of {}", at.row + 1, size.0),
            None | Some(b'\r' | b'\n') if has_spaces => return Ok(b' '),
            None | Some(b'\r' | b'\n') => format!("cell {} of {}", at.column + 1, size.1),
            _ => format!("one of `{}`", String::from_utf8_lossy(symbols)),
        };
        Err(self.text.unexpected(&expected))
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
    #[inline]
    pub fn only(&self, mark: u8) -> Result<Pos> {
        self.optional(mark)?.ok_or_else(|| self.missing(mark))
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
        if let Some(second) = first.and_then(|first| simd::find(&self.cells, first + 1, mark)) {
            let at = self.pos_of(second);
            let place = format!("line {}, cell {}", self.line_of(at.row), at.column + 1);
            let expected = format!("only one `{}`", mark as char);
            return Err(Error::mismatch(&place, &expected, "a second"));
        }
        Ok(first.map(|first| self.pos_of(first)))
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

    #[cold]
    fn missing(&self, mark: u8) -> Error {
        let last_line = self.line_of(self.rows() - 1);
        let place = match self.rows() {
            1 => format!("line {last_line}"),
            _ => format!("lines {} to {last_line}", self.line_of(0)),
        };
        Error::mismatch(&place, &format!("one `{}`", mark as char), "none")
    }

    fn line_of(&self, row: usize) -> usize {
        let gaps = self.gaps.iter().filter(|&&(before, _)| before <= row);
        self.first_line + row + gaps.map(|&(_, count)| count).sum::<usize>()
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
