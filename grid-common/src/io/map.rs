//! Reading a grid of symbols, and finding the marks on it.

use crate::{Error, Grid, Input, Pos, Result};
use std::ops::{Deref, DerefMut};

/// How many cells a search for a mark can skip at once. A byte must be able to count them.
const BLOCK: usize = 128;
/// How many cells a SIMD loop takes at a time. A shorter run costs more, not less.
const STEP: usize = 32;

/// A [`Grid`] of ASCII symbols that remembers its lines in the input, for errors to name.
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid<u8>,
    first_line: usize,
    /// `(row, count)` for each row that follows `count` blank lines.
    gaps: Vec<(usize, usize)>,
}

impl Input {
    /// Reads `rows` lines of `columns` cells, each one of the visible ASCII `symbols`.
    /// Spaces between cells are skipped. O(cells x symbols).
    ///
    /// ```
    /// use grid_common::{Input, Pos};
    ///
    /// let map = Input::new("S.#\n. . E".as_bytes()).grid((2, 3), b".#SE")?;
    /// assert_eq!(map.only(b'E')?, Pos::new(1, 2));
    /// assert_eq!(map[Pos::new(0, 2)], b'#');
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline(always)] // So that a literal `symbols` is checked with SIMD.
    pub fn grid(&mut self, (rows, columns): (usize, usize), symbols: &[u8]) -> Result<Map> {
        self.check_size((rows, columns))?;
        if self.token_line == self.text.line && !self.text.at_line_end() {
            return Err(self.text.unexpected("the map to start on a new line"));
        }
        self.text.skip_blanks();
        let first_line = self.text.line;
        let (mut cells, mut gaps) = (Vec::with_capacity(rows * columns + STEP), Vec::new());
        let mut row = 0;
        loop {
            let tidy = self.read_tidy_rows(&mut cells, (rows - row, columns), symbols);
            if tidy == 0 {
                self.read_any_row(&mut cells, (row, rows), columns, symbols)?;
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
            self.text.skip_blanks();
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

    /// Appends, in bulk, up to `rows` buffered rows that have nothing but `columns` symbols
    /// each and the same line end between them. Returns how many.
    #[inline(always)]
    fn read_tidy_rows(
        &mut self,
        cells: &mut Vec<u8>,
        (rows, columns): (usize, usize),
        symbols: &[u8],
    ) -> usize {
        let mut unread = self.text.buffered(columns);
        let crlf = unread.get(columns) == Some(&b'\r');
        let (before, mut count) = (cells.len(), 0);
        // Stopping at a blank line saves copying the rows beyond it again and again.
        while count < rows && columns <= unread.len() && unread[0].is_ascii_graphic() {
            // A copy of a fixed length needs no call.
            match unread.get(..STEP) {
                Some(step) if columns <= STEP => cells.extend_from_slice(step),
                _ => cells.extend_from_slice(&unread[..columns]),
            }
            count += 1;
            cells.truncate(before + count * columns);
            unread = match (&unread[columns..], crlf) {
                ([b'\n', rest @ ..], false) | ([b'\r', b'\n', rest @ ..], true) => rest,
                _ => break,
            };
        }
        // Padding lets the check end on a whole step.
        cells.extend_from_slice(&[*symbols.first().unwrap_or(&0); STEP]);
        let copied = &cells[before..][..(count * columns + STEP - 1) / STEP * STEP];
        let is_stray = |cell: &u8| !any(symbols, |symbol| symbol == cell);
        if any(copied, is_stray) {
            count = copied.iter().position(is_stray).unwrap_or(0) / columns;
        }
        cells.truncate(before + count * columns);
        self.text.skip_rows(count, columns, 1 + usize::from(crlf));
        count
    }

    /// Appends one row, a character at a time.
    #[inline(always)] // Out of line, it slows the reading of small tidy maps too.
    fn read_any_row(
        &mut self,
        cells: &mut Vec<u8>,
        (row, rows): (usize, usize),
        columns: usize,
        symbols: &[u8],
    ) -> Result<()> {
        let is_symbol = |next: char| next.is_ascii() && symbols.contains(&(next as u8));
        for column in 0..columns {
            let at_line_end = self.text.at_line_end();
            if let Some(symbol) = self.text.next_if(is_symbol) {
                cells.push(symbol as u8);
                continue;
            }
            return Err(self.text.unexpected(&match (at_line_end, column) {
                (true, 0) => format!("row {} of {rows}", row + 1),
                (true, _) => format!("cell {} of {columns}", column + 1),
                _ => format!("one of `{}`", String::from_utf8_lossy(symbols)),
            }));
        }
        Ok(())
    }
}

impl Map {
    /// Where the one `mark` is. None, or a second, is an error. O(cells).
    #[inline(always)]
    pub fn only(&self, mark: u8) -> Result<Pos> {
        self.optional(mark)?.ok_or_else(|| self.missing(mark))
    }

    /// Where `mark` is, if anywhere. A second one is an error. O(cells).
    #[inline(always)]
    pub fn optional(&self, mark: u8) -> Result<Option<Pos>> {
        let (mut count, mut index) = (0, 0);
        for (number, block) in self.cells.chunks(BLOCK).enumerate() {
            if block.len() < BLOCK || any(block, |&cell| cell == mark) {
                // Unlike wider sums, these compile to SIMD. With one hit, `offset` is its place.
                let (mut hits, mut offset) = (0, 0);
                for (here, &cell) in block.iter().enumerate() {
                    hits += u8::from(cell == mark);
                    offset |= u8::from(cell == mark) * here as u8;
                }
                count += usize::from(hits);
                if hits > 0 {
                    index = number * BLOCK + usize::from(offset);
                }
            }
        }
        match count {
            0 => Ok(None),
            1 => Ok(Some(self.pos_of(index))),
            _ => Err(self.repeated(mark)),
        }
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

/// Unlike `Iterator::any`, this never stops early, so it compiles to SIMD.
#[inline(always)]
fn any(bytes: &[u8], is_wanted: impl Fn(&u8) -> bool) -> bool {
    bytes.iter().fold(false, |any, byte| any | is_wanted(byte))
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
