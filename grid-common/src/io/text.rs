//! A window on the plain text, which knows the place of what it holds.

use super::decoder::{valid_start, Decoder, BROKEN};
use super::{Error, Result};
use std::fmt::Display;

/// The longest word or line, in bytes. An endless one is refused rather than stored.
pub const MAX_LENGTH: usize = 100_000_000;

#[derive(Default)]
pub struct Text {
    pub decoder: Decoder,
    buffer: Vec<u8>,
    /// `buffer[next..]` is not consumed yet, and begins at `line` and `column`.
    next: usize,
    pub line: usize,
    pub column: usize,
    /// The line and the column of what was consumed last.
    pub last: (usize, usize),
    /// A copy of some of the buffer from `checked_from` on, for words to be sliced from.
    checked: String,
    checked_from: usize,
    /// The line on which a look for the end found more, so that none scans a blank line twice.
    pub more_on_line: usize,
}

impl Text {
    /// What has arrived and is not consumed yet.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.next..]
    }

    /// The byte that is `ahead` bytes after the next one. Waits for it if need be.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        let arrived = self.buffer.get(self.next + ahead);
        arrived.copied().or_else(|| self.wait_for(ahead))
    }

    /// Looks ahead from `from` to the first byte that `wanted` refuses. It may give up from
    /// `limit` on, between two characters.
    #[inline]
    pub fn span(&mut self, mut from: usize, limit: usize, wanted: impl Fn(u8) -> bool) -> usize {
        loop {
            let unread = &self.unread()[from..];
            match unread.iter().position(|&byte| !wanted(byte)) {
                Some(length) => return from + length,
                None => from += unread.len(),
            }
            if from >= limit || self.peek(from).is_none() {
                return from;
            }
        }
    }

    /// Consumes `length` ASCII bytes that have arrived. If they hold `line_ends`, they end in one.
    #[inline]
    pub fn consume(&mut self, length: usize, line_ends: usize) {
        self.last = (self.line, self.column);
        self.next += length;
        self.line += line_ends;
        self.column = if line_ends > 0 {
            1
        } else {
            self.column + length
        };
    }

    /// Consumes the ASCII bytes that `wanted` accepts, and returns the one that follows.
    #[inline]
    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            match self.peek(0)? {
                byte if wanted(byte) => self.consume(1, usize::from(byte == b'\n')),
                byte => return Some(byte),
            }
        }
    }

    /// Consumes the next word, and returns what `parse` makes of it. A word that is cut near
    /// `limit` bytes, or that `parse` refuses, is an error that says the `rule`.
    #[inline(always)] // A call would cost as much as reading a short word.
    pub fn token<T>(
        &mut self,
        what: &str,
        limit: usize,
        rule: impl Display,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.skip(is_blank);
        let length = self.span(0, limit, |byte| !is_blank(byte) && byte != BROKEN);
        let is_broken = length == 0 || self.peek(length) == Some(BROKEN);
        let (start, word) = ((self.line, self.column), self.take(length));
        if is_broken {
            return Err(self.unexpected(what));
        }
        let refuse = || Error::mismatch(&place(start), &format!("{what} ({rule})"), &quoted(word));
        parse(word).filter(|_| length < limit).ok_or_else(refuse)
    }

    /// Consumes `length` bytes of a line that have arrived, and returns them.
    #[inline]
    pub fn take(&mut self, length: usize) -> &str {
        if self.next + length > self.checked_from + self.checked.len() {
            // Checking a word at a time as UTF-8 would be slow, and so would checking whole maps.
            let ahead = self.unread().len().min(length + 1024);
            self.checked = valid_start(&self.unread()[..ahead]).into();
            self.checked_from = self.next;
        }
        let start = self.next - self.checked_from;
        self.consume(length, 0);
        let taken = &self.checked[start..start + length];
        if self.decoder.has_wide {
            self.column -= length - taken.chars().count();
        }
        taken
    }

    /// Skips spaces, and tells whether the line has nothing else left.
    #[inline]
    pub fn at_line_end(&mut self) -> bool {
        matches!(self.skip(is_space), None | Some(b'\n'))
    }

    /// The error for finding the next character instead of `expected`.
    #[cold]
    pub fn unexpected(&mut self, expected: &str) -> Error {
        let found = match (self.peek(0), &self.decoder.failure) {
            (Some(BROKEN), Some(failure)) => return failure.clone(),
            (Some(BROKEN), _) => "bytes that are not Unicode text".into(),
            (Some(b'\n'), _) => "the end of the line".into(),
            (None, _) => "the end of the input".into(),
            _ => quoted(&String::from_iter(
                valid_start(self.unread()).chars().next(),
            )),
        };
        Error::mismatch(&place((self.line, self.column)), expected, &found)
    }

    /// Drops what is consumed, and reads until the byte `ahead` has come or cannot.
    #[cold]
    fn wait_for(&mut self, ahead: usize) -> Option<u8> {
        self.buffer.drain(..self.next);
        self.checked.clear();
        (self.next, self.checked_from) = (0, 0);
        while self.buffer.len() <= ahead && self.decoder.reader.is_some() {
            self.decoder.append_to(&mut self.buffer);
        }
        self.buffer.get(ahead).copied()
    }
}

pub fn place((line, column): (usize, usize)) -> String {
    format!("line {line}, column {column}")
}

#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\x0c')
}

/// A blank within a line.
#[inline]
pub fn is_space(byte: u8) -> bool {
    is_blank(byte) && byte != b'\n'
}

/// The start of `text` in backticks, with invisible characters spelled out.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", start.escape_debug())
}
