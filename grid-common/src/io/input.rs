//! Reading numbers, words and the frame of a problem's input.

use super::error::{quoted, Error, Result};
use super::text::{is_blank, place, Text, NOT_TEXT};
use std::any::type_name;
use std::io::{self, Read, Write};
use std::str::FromStr;

/// The most cells that a map may have. A larger size is refused before anything is allocated.
pub const MAX_CELLS: usize = 25_000_000;

/// Longer than any number, so that an endless one is refused rather than stored.
const MAX_NUMBER_BYTES: usize = 1024;

/// A problem's input, streamed through a 64 KiB buffer. Each method takes O(bytes read).
///
/// Any line ends, blank lines, Unicode spaces, a final Ctrl-Z, and UTF-8 or UTF-16 with a
/// byte order mark all read like the clean file. An error says where, what was expected
/// and what was found.
///
/// ```
/// let mut input = grid_common::Input::new("7\r\n  seven".as_bytes());
/// assert_eq!(input.number::<u8>("the width")?, 7);
/// assert_eq!(
///     input.number::<u8>("the height").unwrap_err().to_string(),
///     "line 2, column 3: expected the height (u8), found `seven`",
/// );
/// # Ok::<(), grid_common::Error>(())
/// ```
pub struct Input {
    pub(crate) text: Text,
    /// The last token read, kept to reuse its allocation.
    token: String,
    /// The line that it stood on, or 0.
    pub(crate) token_line: usize,
}

impl Input {
    /// Reads from `reader`, which needs no buffer of its own.
    pub fn new(reader: impl Read + 'static) -> Self {
        Self {
            text: Text::new(Box::new(reader)),
            token: String::new(),
            token_line: 0,
        }
    }

    /// Reads an integer or a float. `what` names it in an error.
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.read_token(what, MAX_NUMBER_BYTES)?;
        match self.token.parse() {
            Ok(number) if self.token.len() < MAX_NUMBER_BYTES => Ok(number),
            _ => Err(self.bad_token(&format!("{what} ({})", type_name::<T>()))),
        }
    }

    /// Reads up to the next space or line end. `what` names the word in an error.
    pub fn word(&mut self, what: &str) -> Result<String> {
        self.read_token(what, usize::MAX)?;
        Ok(self.token.clone())
    }

    /// Reads a map's `(rows, columns)`: both at least 1, with at most [`MAX_CELLS`] cells.
    #[inline]
    pub fn size(&mut self) -> Result<(usize, usize)> {
        let rows = self.side("the number of rows")?;
        let columns = self.side("the number of columns")?;
        self.check_size((rows, columns))?;
        Ok((rows, columns))
    }

    /// Reads a count of cases, then calls `solve` once a case until the input ends.
    ///
    /// Judges' data does not always match its count. Every case is solved all the same,
    /// and one warning goes to standard error.
    pub fn each_case(&mut self, mut solve: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let announced: usize = self.number("the number of cases")?;
        let count_line = self.text.line;
        let mut solved = 0;
        while !self.at_end()? {
            let before = (self.text.line, self.text.column);
            solve(self)?;
            if before == (self.text.line, self.text.column) {
                // A case that reads nothing would repeat for ever.
                return self.end();
            }
            solved += 1;
        }
        if solved != announced {
            let problem = format!("the case count is {announced}, but the input has {solved}");
            let _ = writeln!(io::stderr(), "warning: line {count_line}: {problem}");
        }
        Ok(())
    }

    /// Whether only blanks are left, for an input that gives no count of its cases.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        match self.text.skip_blanks() {
            None if self.text.is_broken() => Err(self.text.unexpected("more input")),
            next => Ok(next.is_none()),
        }
    }

    /// Checks that only blanks are left.
    pub fn end(&mut self) -> Result<()> {
        match self.at_end()? {
            true => Ok(()),
            false => Err(self.text.unexpected("the end of the input")),
        }
    }

    #[inline]
    pub(crate) fn check_size(&self, (rows, columns): (usize, usize)) -> Result<()> {
        match rows.saturating_mul(columns) {
            1..=MAX_CELLS => Ok(()),
            _ => Err(self.bad_size(rows, columns)),
        }
    }

    #[cold]
    fn bad_size(&self, rows: usize, columns: usize) -> Error {
        Error::mismatch(
            &format!("line {}", self.text.line),
            &format!("a map of 1 to {MAX_CELLS} cells"),
            &format!("{rows} x {columns}"),
        )
    }

    #[inline(always)]
    fn side(&mut self, what: &str) -> Result<usize> {
        self.text.skip_blanks();
        // A file of many small maps is mostly sizes, so plain ones are read in place.
        let mut side = 0;
        for (length, &byte) in self.text.buffered(0).iter().take(8).enumerate() {
            match byte {
                b'0'..=b'9' => side = 10 * side + usize::from(byte - b'0'),
                b' ' | b'\r' | b'\n' if side > 0 => {
                    self.text.skip_rows(1, length, 0);
                    self.token_line = self.text.line;
                    return Ok(side);
                }
                _ => break,
            }
        }
        self.any_side(what)
    }

    #[cold]
    fn any_side(&mut self, what: &str) -> Result<usize> {
        self.read_token(what, MAX_NUMBER_BYTES)?;
        match self.token.parse() {
            Ok(side @ 1..=MAX_CELLS) if self.token.len() < MAX_NUMBER_BYTES => Ok(side),
            _ => Err(self.bad_token(&format!("{what} (1 to {MAX_CELLS})"))),
        }
    }

    fn read_token(&mut self, what: &str, max_bytes: usize) -> Result<()> {
        self.text.skip_blanks();
        self.token.clear();
        self.token_line = self.text.line;
        while self.token.len() < max_bytes {
            match self
                .text
                .next_if(|next| !is_blank(next) && next != NOT_TEXT)
            {
                Some(next) => self.token.push(next),
                None if self.token.is_empty() || self.text.is_broken() => {
                    return Err(self.text.unexpected(what))
                }
                None => break,
            }
        }
        Ok(())
    }

    #[cold]
    fn bad_token(&self, expected: &str) -> Error {
        let column = self.text.column - self.token.chars().count();
        Error::mismatch(
            &place(self.text.line, column),
            expected,
            &quoted(&self.token),
        )
    }
}
