//! Reading words: whatever stands between two blanks.

use super::blanks::{blank_length, is_blank};
use crate::{Input, Result};
use std::any::type_name;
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
    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        parse(self.next_word()?).ok_or_else(|| self.bad_value(what, &type_name::<T>()))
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
        let word = parse(self.next_word_in_any_encoding()?);
        word.ok_or_else(|| self.bad_value(what, &LENGTH_RULE))
    }

    /// Gives the `number` that was just read, if it is from 1 to `most`.
    #[inline]
    pub(super) fn check_range(
        &mut self,
        number: Option<usize>,
        most: usize,
        what: &str,
    ) -> Result<usize> {
        let allowed = number.filter(|number| (1..=most).contains(number));
        allowed.ok_or_else(|| self.bad_value(what, &format_args!("1 to {most}")))
    }

    /// Consumes a word and gives it. It is empty at the end of the input.
    pub(super) fn next_word(&mut self) -> Result<&[u8]> {
        self.skip(blank_length)?;
        let rest = &self.window[self.next..];
        // Most words are numbers, and a digit is quicker to tell than a blank.
        let mut length = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        while length < rest.len() && blank_length(&rest[length..]) == 0 {
            length += 1;
        }
        Ok(self.take(length))
    }

    /// Like [`next_word`](Self::next_word), but only ASCII blanks end a word that is not UTF-8. In
    /// another encoding, the bytes of a Unicode space are letters.
    pub(super) fn next_word_in_any_encoding(&mut self) -> Result<&[u8]> {
        loop {
            self.skip(|rest| rest.first().map_or(0, |byte| is_blank(byte).into()))?;
            let rest = &self.window[self.next..];
            if self.next >= self.text_end {
                let word = &rest[..rest.iter().position(is_blank).unwrap_or(rest.len())];
                if word.is_ascii() || from_utf8(word).is_err() {
                    return Ok(self.take(word.len()));
                }
                self.text_end = self.next + word.len();
            }
            match blank_length(rest) {
                0 => return self.next_word(),
                length => self.next += length,
            }
        }
    }

    /// Consumes the `length` bytes of a value, and gives them. Past the limits, it gives none.
    #[inline]
    pub(super) fn take(&mut self, length: usize) -> &[u8] {
        self.next += length;
        #[cfg(not(bundled))]
        let length = self.allowed_length(length);
        &self.window[self.next - length..self.next]
    }
}

/// What std's parser makes of `word`, unless that is empty.
pub fn parse<T: FromStr>(word: &[u8]) -> Option<T> {
    word.first()?;
    from_utf8(word).ok()?.parse().ok()
}
