//! Reading lines, and finding where a line or the input ends.

use super::blanks::{blank_length, is_blank, line_end_length, space_length};
use super::words::{parse, LENGTH_RULE};
use crate::{Input, Result};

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
        let trimmed = self.take(length).and_then(|line| {
            let blanks = line.iter().rev().take_while(|byte| is_blank(byte));
            parse(&line[..length - blanks.count()])
        });
        let line = trimmed.ok_or_else(|| self.bad_value("a line", &LENGTH_RULE))?;
        self.skip_line_end()?;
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
    #[inline]
    pub(super) fn is_within_line(&self) -> bool {
        !matches!(self.window[..self.next], [] | [.., b'\r' | b'\n'])
    }

    /// Skips spaces, and the line end if nothing else is left. Tells whether the line is over.
    #[inline]
    pub(super) fn finish_line(&mut self) -> Result<bool> {
        self.skip(space_length)?;
        Ok(self.skip_line_end()? || self.next == self.window.len())
    }

    /// Skips a line end if one is next, and tells whether it did.
    #[inline]
    pub(super) fn skip_line_end(&mut self) -> Result<bool> {
        let length = line_end_length(self.ahead(0)?);
        self.next += length;
        Ok(length > 0)
    }

    /// Skips for as long as `length_of` finds something at the start of the unread text.
    #[inline]
    pub(super) fn skip(&mut self, length_of: impl Fn(&[u8]) -> usize) -> Result<()> {
        while let length @ 1.. = length_of(self.ahead(0)?) {
            self.next += length;
        }
        Ok(())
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
