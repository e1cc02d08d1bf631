//! Reading words: whatever stands between two blanks.

use super::blanks::{blank_length, is_blank};
use crate::{digits, Input, Result};
use std::fmt::Display;
use std::str::{from_utf8, FromStr};

/// What an error says of a word or a line, which only its length can make wrong.
pub const LENGTH_RULE: &str = "under 100000000 bytes";

impl Input {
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
    #[inline]
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.parse_word(what, &std::any::type_name::<T>(), parse)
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
        self.parse_word(what, &LENGTH_RULE, parse)
    }

    /// Reads a word, and gives what `parse` makes of it. If that is nothing, the error names
    /// `what` was expected and its `rule`.
    #[inline]
    pub(super) fn parse_word<T>(
        &mut self,
        what: &str,
        rule: &dyn Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let length = self.find_word()?;
        let value = self.take(length).and_then(parse);
        value.ok_or_else(|| self.bad_value(what, rule))
    }

    /// Consumes the `length` bytes of a value, and gives them unless the input has ended.
    #[inline]
    pub(super) fn take(&mut self, length: usize) -> Option<&[u8]> {
        let start = self.next;
        self.next += length;
        #[cfg(not(bundled))]
        self.check_value(start)?;
        (start < self.window.len()).then_some(&self.window[start..self.next])
    }

    /// Skips the blanks before a word, and gives its length.
    #[inline]
    fn find_word(&mut self) -> Result<usize> {
        loop {
            while self.ahead(0)?.first().map_or(false, is_blank) {
                self.next += 1;
            }
            let rest = &self.window[self.next..];
            // Most words are numbers, whose digits can be passed eight at a time.
            let mut length = digits::parse(rest).map_or(0, |(_, digits)| digits);
            while length < rest.len() && blank_length(&rest[length..]) == 0 {
                length += 1;
            }
            let blank = blank_length(&rest[length..]);
            if blank > 1 && self.next >= self.text_end {
                // In another encoding, the bytes of a Unicode space are letters.
                let word = self.window[self.next..].split(is_blank).next().unwrap();
                if from_utf8(word).is_err() {
                    return Ok(word.len());
                }
                self.text_end = self.next + word.len();
            }
            if length > 0 || blank == 0 {
                return Ok(length);
            }
            self.next += blank;
        }
    }
}

/// What std's parser makes of `word`.
pub fn parse<T: FromStr>(word: &[u8]) -> Option<T> {
    from_utf8(word).ok()?.parse().ok()
}
