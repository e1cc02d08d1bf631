//! Reading lines, and finding where a line or the input ends.

use super::blanks::{blank_length, line_end_length, space_length};
use super::words::LENGTH_RULE;
use crate::{Input, Result};
use std::str::from_utf8;

const ASCII_SPACES: [char; 4] = [' ', '\t', '\x0b', '\x0c'];

impl Input {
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
        if self.is_within_line() {
            self.finish_line()?;
        }
        let length = self.find_line_end(0)?;
        let has_ended = self.next == self.window.len();
        // Past the limits, `take` gives less than it is asked for.
        let line = match from_utf8(self.take(length)) {
            Ok(line) if line.len() == length && !has_ended => {
                line.trim_end_matches(ASCII_SPACES).into()
            }
            _ => return Err(self.bad_value("a line", &LENGTH_RULE)),
        };
        self.finish_line()?;
        Ok(line)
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
        let mut blanks = self.word_ahead.saturating_sub(self.next);
        while let length @ 1.. = blank_length(self.ahead(blanks)?) {
            blanks += length;
        }
        self.word_ahead = self.next + blanks;
        if self.word_ahead == self.window.len() {
            self.next = self.word_ahead;
        }
        Ok(self.next == self.window.len())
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
        self.next = self.word_ahead;
        Err(self.unexpected("the end of the input"))
    }

    /// Whether a part of the current line has been read.
    pub(super) fn is_within_line(&self) -> bool {
        !matches!(self.window[..self.next], [] | [.., b'\r' | b'\n'])
    }

    /// Skips spaces, and the line end if nothing else is left. Tells whether the line is over.
    #[inline]
    pub(super) fn finish_line(&mut self) -> Result<bool> {
        self.skip(space_length)?;
        let length = line_end_length(&self.window[self.next..]);
        self.next += length;
        Ok(length > 0 || self.next == self.window.len())
    }

    /// Looks ahead, from so many bytes on, for the end of a line or of the input.
    pub(super) fn find_line_end(&mut self, mut from: usize) -> Result<usize> {
        loop {
            let rest = self.ahead(from)?;
            match rest.iter().position(|byte| matches!(byte, b'\r' | b'\n')) {
                Some(length) => return Ok(from + length),
                None if rest.is_empty() => return Ok(from),
                None => from += rest.len(),
            }
        }
    }
}
