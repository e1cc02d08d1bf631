//! Reading a grid of symbols, and finding the marks on it.

use super::decoder::CHUNK_BYTES;
use super::text::{is_blank, is_space, MAX_LENGTH};
use super::{simd, Error, Input, Result};
use crate::{Grid, Pos};
use std::fmt::{self, Display};
use std::ops::{Deref, DerefMut};

/// Every visible ASCII character: the `symbols` of a map whose alphabet is not known.
pub const ANY_SYMBOL: &[u8] = b"!\"#$%&'()*+,-./0123456789:;<=>?@\
    ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";

/// A [`Grid`] of ASCII symbols that remembers its lines in the input, for errors to name.
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid<u8>,
    first_line: usize,
    /// `(row, count)` for each row that follows `count` blank lines.
    gaps: Vec<(usize, usize)>,
}

impl Input {
    /// Reads `rows` lines of `columns` cells, each one of the ASCII `symbols`.
    /// Blank lines and spaces between cells are skipped. O(cells x symbols).
    ///
    /// Where space is one of the `symbols`, it is a cell. Only empty lines are skipped then,
    /// and a short row is filled up with the spaces that an editor may have trimmed.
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
    pub fn grid(&mut self, (rows, columns): (usize, usize), symbols: &[u8]) -> Result<Map> {
        self.check_size((rows, columns))?;
        if self.text.column > 1 && !self.text.at_line_end() {
            return Err(self.text.unexpected("the map to start on a new line"));
        }
        let has_spaces = symbols.contains(&b' ');
        let precedes_row = |byte| byte == b'\n' || !has_spaces && is_blank(byte);
        self.text.skip(precedes_row);
        let first_line = self.text.line;
        let (mut cells, mut gaps) = (Vec::with_capacity(rows * columns + simd::STEP), Vec::new());
        let mut row = 0;
        loop {
            let mut tidy = 0;
            if symbols.iter().all(u8::is_ascii_graphic) {
                // Waiting for a whole row keeps the one at the buffer's end off the slow path.
                self.text.peek(columns.min(CHUNK_BYTES) - 1);
                let left = (rows - row, columns);
                tidy = simd::copy_rows(self.text.unread(), &mut cells, left, symbols);
            }
            if tidy > 0 {
                self.text.consume((tidy - 1) * (columns + 1), tidy - 1);
                self.text.consume(columns, 0);
            } else {
                for column in 0..columns {
                    cells.push(self.read_cell(Pos { row, column }, (rows, columns), symbols)?);
                }
            }
            if !self.text.at_line_end() {
                let expected = format!("the row to end after cell {columns}");
                return Err(self.text.unexpected(&expected));
            }
            row += tidy.max(1);
            if row == rows {
                break;
            }
            let next_line = self.text.line + 1;
            self.text.skip(precedes_row);
            if self.text.line > next_line {
                gaps.push((row, self.text.line - next_line));
            }
        }
        Ok(Map {
            grid: Grid::from_cells((rows, columns), cells),
            first_line,
            gaps,
        })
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
        let size = self.measure_map(symbols.contains(&b' '))?;
        self.grid(size, symbols)
    }

    /// Looks ahead for the size of the next map.
    fn measure_map(&mut self, has_spaces: bool) -> Result<(usize, usize)> {
        if self.text.column > 1 {
            self.text.skip(is_space);
        }
        let (mut rows, mut columns, mut start) = (0, 0, 0);
        while self.text.peek(start).is_some() {
            let end = self.text.span(start, MAX_LENGTH, |byte| byte != b'\n');
            if end >= MAX_LENGTH {
                let expected = format!("a map of under {MAX_LENGTH} bytes");
                return Err(self.text.unexpected(&expected));
            }
            let line = self.text.unread()[start..end].iter();
            match line.filter(|&&byte| has_spaces || !is_blank(byte)).count() {
                0 if rows > 0 => break,
                0 => {}
                cells if rows == 0 || has_spaces => {
                    (rows, columns) = (rows + 1, columns.max(cells))
                }
                _ => rows += 1,
            }
            start = end + 1;
        }
        if rows == 0 {
            self.text.skip(is_blank);
            return Err(self.text.unexpected("a map"));
        }
        Ok((rows, columns))
    }

    /// Reads the cell `at` of a map of this size, however untidy its row is.
    fn read_cell(&mut self, at: Pos, size: (usize, usize), symbols: &[u8]) -> Result<u8> {
        let has_spaces = || symbols.contains(&b' ');
        let expected = match self.text.skip(|byte| is_space(byte) && !has_spaces()) {
            Some(cell @ b' '..=b'~') if symbols.contains(&cell) => {
                self.text.consume(1, 0);
                return Ok(cell);
            }
            None | Some(b'\n') => match at.column {
                0 => format!("row {} of {}", at.row + 1, size.0),
                _ if has_spaces() => return Ok(b' '),
                _ => format!("cell {} of {}", at.column + 1, size.1),
            },
            _ => format!("one of `{}`", String::from_utf8_lossy(symbols)),
        };
        Err(self.text.unexpected(&expected))
    }
}

impl Map {
    /// Where the one `mark` is. None, or a second, is an error. O(cells).
    #[inline]
    pub fn only(&self, mark: u8) -> Result<Pos> {
        self.optional(mark)?.ok_or_else(|| self.missing(mark))
    }

    /// Where `mark` is, if anywhere. A second one is an error. O(cells).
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
    pub fn into_grid(self) -> Grid<u8> {
        self.grid
    }

    #[cold]
    fn missing(&self, mark: u8) -> Error {
        let last_line = self.line_of(self.rows() - 1);
        let place = match self.rows() {
            1 => format!("line {last_line}"),
            _ => format!("lines {} to {last_line}", self.first_line),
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
