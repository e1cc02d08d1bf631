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
    pub fn grid(&mut self, size: (usize, usize), symbols: &[u8]) -> Result<Map> {
        self.check_size(size)?;
        self.start_map(symbols)?;
        self.read_rows(size, symbols)
    }

    #[inline(always)]
    fn read_rows(&mut self, (rows, columns): (usize, usize), symbols: &[u8]) -> Result<Map> {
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
            match tidy {
                0 => self.read_row(&mut cells, (row, rows), columns, symbols)?,
                _ => self.text.consume(tidy * (columns + 1) - 1, tidy - 1),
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
            self.skip_to_row(symbols);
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
        self.start_map(symbols)?;
        let size = self.measure_map(symbols.contains(&b' '))?;
        self.read_rows(size, symbols)
    }

    /// Looks ahead for the size of the map that starts here.
    fn measure_map(&mut self, has_spaces: bool) -> Result<(usize, usize)> {
        let (mut rows, mut columns, mut start) = (0, 0, 0);
        while self.text.peek(start).is_some() {
            let end = self.text.span(start, MAX_LENGTH, |byte| byte != b'\n');
            if end >= MAX_LENGTH {
                return Err(self
                    .text
                    .unexpected(&format!("a map of under {MAX_LENGTH} bytes")));
            }
            let line = self.text.unread()[start..end].iter();
            let cells = line.filter(|&&byte| has_spaces || !is_blank(byte)).count();
            if cells == 0 {
                break;
            }
            if rows == 0 || has_spaces {
                columns = columns.max(cells);
            }
            (rows, start) = (rows + 1, end + 1);
        }
        if rows == 0 {
            return Err(self.text.unexpected("a map"));
        }
        // A fault that cuts the map short must not pass for its end, so one more row meets it.
        let is_cut = start <= self.text.unread().len()
            && self.text.peek(start).is_none()
            && self.text.decoder.fault.is_some();
        let size = (rows + usize::from(is_cut), columns);
        self.check_size(size).map(|()| size)
    }

    /// Goes to the first row of a map.
    #[inline]
    fn start_map(&mut self, symbols: &[u8]) -> Result<()> {
        if !self.text.finish_line() {
            return Err(self.text.unexpected("the map to start on a new line"));
        }
        self.skip_to_row(symbols);
        Ok(())
    }

    #[inline]
    fn skip_to_row(&mut self, symbols: &[u8]) {
        let skips_spaces = !symbols.contains(&b' ');
        (self.text).skip(|byte| byte == b'\n' || skips_spaces && is_blank(byte));
    }

    /// Appends one row, a cell at a time.
    fn read_row(
        &mut self,
        cells: &mut Vec<u8>,
        (row, rows): (usize, usize),
        columns: usize,
        symbols: &[u8],
    ) -> Result<()> {
        let has_spaces = symbols.contains(&b' ');
        for column in 0..columns {
            let next = self.text.skip(|byte| !has_spaces && is_space(byte));
            let is_over = next == Some(b'\n') || next.is_none() && !self.text.is_broken();
            match next.filter(|cell| cell.is_ascii() && symbols.contains(cell)) {
                Some(cell) if !is_over => {
                    self.text.consume(1, 0);
                    cells.push(cell);
                }
                _ if is_over && has_spaces && column > 0 => cells.push(b' '),
                _ => {
                    return Err(self.text.unexpected(&match (is_over, column) {
                        (true, 0) => format!("row {} of {rows}", row + 1),
                        (true, _) => format!("cell {} of {columns}", column + 1),
                        _ => format!("one of `{}`", String::from_utf8_lossy(symbols)),
                    }))
                }
            }
        }
        Ok(())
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
        match simd::find(&self.cells, mark) {
            (0, _) => Ok(None),
            (1, index) => Ok(Some(self.pos_of(index))),
            _ => Err(self.repeated(mark)),
        }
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

    #[cold]
    fn repeated(&self, mark: u8) -> Error {
        let mut marks = (0..self.cells.len()).filter(|&index| self.cells[index] == mark);
        let at = self.pos_of(marks.nth(1).unwrap_or_default());
        let place = format!("line {}, cell {}", self.line_of(at.row), at.column + 1);
        Error::mismatch(&place, &format!("only one `{}`", mark as char), "a second")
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
