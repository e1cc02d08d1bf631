//! Reading words, lines and the frame of a problem's input.

use super::decoder::BROKEN;
use super::text::{is_blank, is_space, place, quoted, Text, MAX_LENGTH};
use super::{Error, Result};
use std::any::type_name;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::str::FromStr;

/// The most cells that a map may have. A larger size is refused before anything is allocated.
pub const MAX_CELLS: usize = 25_000_000;

/// Longer than any number, so that an endless one is refused at once.
pub(super) const MAX_NUMBER_BYTES: usize = 1024;

/// A problem's input, streamed 128 KiB at a time. Each method takes O(bytes read).
///
/// Any line ends, blank lines, Unicode spaces, a final Ctrl-Z, and UTF-8 or UTF-16 with a
/// byte order mark all read like the clean file. An error says where, what was expected
/// and what was found.
///
/// ```
/// let mut input = grid_common::Input::new("7\r\n  seven".as_bytes());
/// assert_eq!(input.read::<u8>()?, 7);
/// assert_eq!(
///     input.number::<u8>("the height").unwrap_err().to_string(),
///     "line 2, column 3: expected the height (u8), found `seven`",
/// );
/// # Ok::<(), grid_common::Error>(())
/// ```
pub struct Input {
    pub(super) text: Text,
}

impl Input {
    /// Reads from `reader`, which needs no buffer of its own.
    pub fn new(reader: impl Read + 'static) -> Self {
        let mut text = Text::default();
        text.decoder.reader = Some(Box::new(reader));
        (text.line, text.column, text.last) = (1, 1, (1, 1));
        Self { text }
    }

    /// Reads a word and parses it. `what` names it in an error.
    /// [`read`](Self::read) is faster for integers.
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let parse = |word: &str| word.parse().ok();
        (self.text).token(what, MAX_NUMBER_BYTES, type_name::<T>(), parse)
    }

    /// Reads up to the next space or line end. `what` names the word in an error.
    pub fn word(&mut self, what: &str) -> Result<String> {
        let copy = |word: &str| Some(word.to_string());
        (self.text).token(
            what,
            MAX_LENGTH,
            format_args!("under {MAX_LENGTH} bytes"),
            copy,
        )
    }

    /// Reads a line, which may be empty or indented, and drops the blanks at its end.
    /// After a value it reads the rest of that line, or the next line if nothing is left of it.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("2\nWar and  Peace\n1869 first edition".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 2);
    /// assert_eq!(input.line()?, "War and  Peace");
    /// assert_eq!(input.read::<u16>()?, 1869);
    /// assert_eq!(input.line()?, "first edition");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn line(&mut self) -> Result<String> {
        if self.text.column > 1 && self.text.skip(is_space) == Some(b'\n') {
            self.text.consume(1, 1);
        }
        let length = (self.text).span(0, MAX_LENGTH, |byte| byte != b'\n' && byte != BROKEN);
        if length >= MAX_LENGTH {
            let found = quoted(self.text.take(length));
            let expected = format!("a line (under {MAX_LENGTH} bytes)");
            return Err(Error::mismatch(&place(self.text.last), &expected, &found));
        }
        let line = self.text.take(length).trim_end().to_string();
        let start = self.text.last;
        match self.text.peek(0) {
            Some(b'\n') => self.text.consume(1, 1),
            None if length > 0 => {}
            _ => return Err(self.text.unexpected("a line")),
        }
        self.text.last = start;
        Ok(line)
    }

    /// Reads a map's `(rows, columns)`: both at least 1, with at most [`MAX_CELLS`] cells.
    #[inline]
    pub fn size(&mut self) -> Result<(usize, usize)> {
        let rows = self.up_to(MAX_CELLS, "the number of rows")?;
        let columns = self.up_to(MAX_CELLS, "the number of columns")?;
        self.check_size((rows, columns))?;
        Ok((rows, columns))
    }

    /// Reads a number from 1 to `most`.
    #[inline]
    pub(super) fn up_to(&mut self, most: usize, what: &str) -> Result<usize> {
        let parse = |word: &str| word.parse().ok().filter(|it| (1..=most).contains(it));
        (self.text).token(what, MAX_NUMBER_BYTES, format_args!("1 to {most}"), parse)
    }

    #[inline]
    pub(super) fn check_size(&self, (rows, columns): (usize, usize)) -> Result<()> {
        if let 1..=MAX_CELLS = rows.saturating_mul(columns) {
            return Ok(());
        }
        let expected = format!("a map of 1 to {MAX_CELLS} cells");
        let place = format!("line {}", self.text.line);
        let found = format!("{rows} x {columns}");
        Err(Error::mismatch(&place, &expected, &found))
    }

    /// Reads a count of cases, then calls `solve` once a case until the input ends.
    ///
    /// Judges' data does not always match its count. Every case is solved all the same,
    /// and one warning goes to standard error.
    ///
    /// An interactive judge does not end the input, so there this would wait for ever.
    /// Write `for _ in 0..input.read::<usize>()?` instead.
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
    /// If more is left, the blanks before it stay for [`line`](Self::line) to read.
    #[inline]
    pub fn at_end(&mut self) -> Result<bool> {
        if self.text.line < self.text.more_on_line {
            return Ok(false);
        }
        let blanks = self.text.span(0, MAX_LENGTH, is_blank);
        let line_ends = self.text.unread()[..blanks]
            .iter()
            .filter(|&&it| it == b'\n');
        self.text.more_on_line = self.text.line + line_ends.count();
        match self.text.peek(blanks) {
            Some(BROKEN) if self.text.decoder.failure.is_some() => self.end().map(|()| true),
            Some(byte) if !is_blank(byte) => Ok(false),
            _ => Ok(self.text.skip(is_blank).is_none()),
        }
    }

    /// Checks that only blanks are left.
    pub fn end(&mut self) -> Result<()> {
        match self.text.skip(is_blank) {
            None => Ok(()),
            _ => Err(self.text.unexpected("the end of the input")),
        }
    }

    /// A solution's own complaint, with the place of the value or line that was read last.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("1\n  3 3".as_bytes());
    /// let (_, from, to): (u8, u8, u8) = input.read()?;
    /// let error = input.error(format!("a road from {from} to {to} is a loop"));
    /// assert_eq!(error.to_string(), "line 2, column 5: a road from 3 to 3 is a loop");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn error(&self, complaint: impl Display) -> Error {
        Error::new(format!("{}: {complaint}", place(self.text.last)))
    }
}
