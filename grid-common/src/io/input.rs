//! Reading words, lines and the frame of a problem's input.

use super::blanks::{is_blank, line_end_length, space_length};
use super::source::{Ending, Source, MAX_LENGTH};
use super::text::Text;
use super::{Error, Result};
use std::any::type_name;
use std::fmt::Display;
use std::io::Read;
use std::str::{from_utf8, FromStr};

/// The most cells that a map may have. A larger size is refused before anything is allocated.
///
/// ```
/// # use grid_common::*;
/// let size = |text: &'static str| Input::new(text.as_bytes()).size();
/// assert_eq!(MAX_CELLS, 5000 * 5000);
/// assert!(size("5000 5000").is_ok() && size("5000 5001").is_err());
/// ```
pub const MAX_CELLS: usize = 25_000_000;

/// How an error states [`MAX_LENGTH`].
pub(super) const LENGTH_RULE: &str = "under 100000000 bytes";

/// A problem's input, streamed 64 KiB at a time. Each method takes O(bytes read).
///
/// Any line ends, blank lines, a final Ctrl-Z, and UTF-8 or UTF-16 with a byte order mark all read
/// like the clean file. So do non-breaking and other Unicode spaces between values and cells.
/// An error says where, what was expected and what was found.
///
/// So that a typo or an endless input cannot exhaust the memory, a map has at most [`MAX_CELLS`]
/// cells, a vector 100 million values, and a word or a line under 100 million bytes.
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
    /// The line on which a look for the end found more, so that none scans a blank line twice.
    more_on_line: usize,
}

impl Input {
    /// Reads from `reader`, which needs no buffer of its own.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("7".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn new(reader: impl Read + 'static) -> Self {
        Self {
            text: Text::new(Source::new(Box::new(reader))),
            more_on_line: 0,
        }
    }

    /// Reads a word and parses it. `what` names it in an error.
    /// [`read`](Self::read) is faster for integers.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("30".as_bytes());
    /// let health: u32 = input.number("the health")?;
    /// assert_eq!(health, 30);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.text.parse_word(what, &type_name::<T>(), parse)
    }

    /// Reads up to the next space or line end. `what` names the word in an error.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("Ada Lovelace".as_bytes());
    /// assert_eq!(input.word("the first name")?, "Ada");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn word(&mut self, what: &str) -> Result<String> {
        self.text.parse_word(what, &LENGTH_RULE, parse)
    }

    /// Reads a line, which may be empty or indented, and drops the ASCII blanks at its end.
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
        if self.text.place.column > 1 {
            self.text.finish_line();
        }
        let trimmed = |line: &[u8]| {
            let blanks = line.iter().rev().take_while(|&&byte| is_blank(byte));
            parse(&line[..line.len() - blanks.count()])
        };
        let length = self.text.find_line_end(0);
        let line = self.text.parse(length, "a line", &LENGTH_RULE, trimmed)?;
        self.text.skip_line_end();
        Ok(line)
    }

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
        let rows = self.up_to(MAX_CELLS, "the number of rows")?;
        let columns = self.up_to(MAX_CELLS, "the number of columns")?;
        self.check_size((rows, columns))?;
        Ok((rows, columns))
    }

    #[inline]
    pub(super) fn check_size(&self, (rows, columns): (usize, usize)) -> Result<()> {
        if let 1..=MAX_CELLS = rows.saturating_mul(columns) {
            return Ok(());
        }
        let expected = format!("a map of 1 to {MAX_CELLS} cells");
        let place = format!("line {}", self.text.place.line);
        let found = format!("{rows} x {columns}");
        Err(Error::mismatch(&place, &expected, &found))
    }

    /// Reads a count of cases, then calls `solve` that many times. It reads nothing beyond them,
    /// so it suits an interactive problem too.
    /// Where a judge's count cannot be trusted, read it and loop with [`at_end`](Self::at_end).
    ///
    /// ```no_run
    /// fn main() -> std::process::ExitCode {
    ///     grid_common::run(|input, output| input.each_case(|input| output.print(input.line()?.len())))
    /// }
    /// ```
    pub fn each_case(&mut self, mut solve: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let cases: usize = self.number("the number of cases")?;
        (0..cases).try_for_each(|_| solve(self))
    }

    /// Whether only blanks are left, for an input that gives no count of its cases.
    /// If more is left, the blanks before it stay for [`line`](Self::line) to read.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("1 2\n3\n\n".as_bytes());
    /// let mut sum = 0;
    /// while !input.at_end()? {
    ///     sum += input.read::<u8>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        let (mut blanks, mut line) = (0, self.text.place.line);
        if line < self.more_on_line {
            return Ok(false);
        }
        while blanks < MAX_LENGTH && !self.text.ahead(blanks).is_empty() {
            let rest = self.text.ahead(blanks);
            match (space_length(rest), line_end_length(rest)) {
                (0, 0) => {
                    self.more_on_line = line;
                    return Ok(false);
                }
                (0, length) => (blanks, line) = (blanks + length, line + 1),
                (length, _) => blanks += length,
            }
        }
        self.text.skip_blanks();
        match (self.text.unread(), &self.text.source.ending) {
            ([], Some(Ending::Failed(error))) => Err(error.clone()),
            ([], Some(Ending::Complete)) => Ok(true),
            _ => Ok(false),
        }
    }

    /// Checks that only blanks are left.
    /// Without this call the rest is ignored, because some judges' files end in junk.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("7 junk".as_bytes());
    /// input.read::<u8>()?;
    /// assert!(input.end().is_err());
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn end(&mut self) -> Result<()> {
        if self.at_end()? {
            return Ok(());
        }
        self.text.skip_blanks();
        Err(self.text.unexpected("the end of the input"))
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
        Error::new(format!("{}: {complaint}", self.text.last))
    }
}

/// What std's parser makes of `word`.
pub(super) fn parse<T: FromStr>(word: &[u8]) -> Option<T> {
    from_utf8(word).ok()?.parse().ok()
}
