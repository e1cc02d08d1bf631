//! A window on the plain text, which knows the place of what it holds.

use super::decoder::{Decoder, BROKEN};
use super::{Error, Result};

/// The longest word or line, in bytes. An endless one is refused rather than stored.
pub const MAX_LENGTH: usize = 100_000_000;

#[derive(Default)]
pub struct Text {
    pub decoder: Decoder,
    buffer: String,
    /// `buffer[last..next]` was consumed last, and is kept for an error to point at.
    last: usize,
    next: usize,
    /// How many characters of its first line came before the buffer.
    columns_before: usize,
    /// How many bytes have been consumed, and the line that this has led to.
    pub offset: usize,
    pub line: usize,
    /// The offset that a look for the end last reached, so that none scans a blank twice.
    pub blanks_end: usize,
}

impl Text {
    /// What has arrived and is not consumed yet.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer.as_bytes()[self.next..]
    }

    /// The byte that is `ahead` bytes after the next one. Waits for it if need be.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        let arrived = self.buffer.as_bytes().get(self.next + ahead);
        arrived.copied().or_else(|| self.wait_for(ahead))
    }

    /// Looks ahead from `from` to the first byte that `wanted` refuses. It may give up from
    /// `limit` on.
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

    /// Consumes `length` bytes that have arrived, with `line_ends` among them.
    #[inline]
    pub fn consume(&mut self, length: usize, line_ends: usize) {
        self.last = self.next;
        self.next += length;
        self.offset += length;
        self.line += line_ends;
    }

    /// Consumes the bytes that `wanted` accepts, and returns the one that follows.
    #[inline]
    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            match self.peek(0)? {
                byte if wanted(byte) => self.consume(1, usize::from(byte == b'\n')),
                byte => return Some(byte),
            }
        }
    }

    /// Consumes the next word. One that is cut near `limit` bytes is for the caller to refuse.
    #[inline]
    pub fn token(&mut self, what: &str, limit: usize) -> Result<&str> {
        self.skip(is_blank);
        let length = self.span(0, limit, |byte| !is_blank(byte) && byte != BROKEN);
        self.consume(length, 0);
        if length == 0 || self.peek(0) == Some(BROKEN) {
            return Err(self.unexpected(what));
        }
        Ok(self.consumed())
    }

    /// What was consumed last.
    #[inline]
    pub fn consumed(&self) -> &str {
        &self.buffer[self.last..self.next]
    }

    /// Skips spaces, and tells whether the line has nothing else left.
    #[inline]
    pub fn at_line_end(&mut self) -> bool {
        matches!(self.skip(is_space), None | Some(b'\n'))
    }

    /// Whether a part of the current line has been consumed.
    #[inline]
    pub fn is_within_line(&self) -> bool {
        self.next > 0 && self.buffer.as_bytes()[self.next - 1] != b'\n'
    }

    /// The error for finding the next character instead of `expected`.
    #[cold]
    pub fn unexpected(&mut self, expected: &str) -> Error {
        let found = match (self.peek(0), &self.decoder.failure) {
            (Some(BROKEN), Some(failure)) => return failure.clone(),
            (Some(BROKEN), _) => "bytes that are not Unicode text".into(),
            (Some(b'\n'), _) => "the end of the line".into(),
            (None, _) => "the end of the input".into(),
            _ => quoted(self.buffer[self.next..].chars().take(1)),
        };
        Error::mismatch(&self.place(self.next), expected, &found)
    }

    /// The error for having consumed another word than `expected`.
    #[cold]
    pub fn rejected(&self, expected: &str) -> Error {
        let found = quoted(self.consumed().chars());
        Error::mismatch(&self.place(self.last), expected, &found)
    }

    /// Where what was consumed last begins, which may be some lines back.
    pub fn last_place(&self) -> String {
        let line = self.line - self.consumed().matches('\n').count();
        format!("line {line}, column {}", self.columns_to(self.last) + 1)
    }

    /// Where `index` is, if it is on the current line.
    fn place(&self, index: usize) -> String {
        format!("line {}, column {}", self.line, self.columns_to(index) + 1)
    }

    /// How many characters stand before `index` on its line.
    fn columns_to(&self, index: usize) -> usize {
        match self.buffer[..index].rsplit_once('\n') {
            Some((_, line)) => line.chars().count(),
            None => self.columns_before + self.buffer[..index].chars().count(),
        }
    }

    /// Drops what is no longer needed, and reads until the byte `ahead` has come or cannot.
    #[cold]
    fn wait_for(&mut self, ahead: usize) -> Option<u8> {
        self.columns_before = self.columns_to(self.last);
        self.buffer.drain(..self.last);
        (self.last, self.next) = (0, self.next - self.last);
        while self.unread().len() <= ahead && self.decoder.reader.is_some() {
            self.decoder.append_to(&mut self.buffer);
        }
        self.unread().get(ahead).copied()
    }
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
fn quoted(mut text: impl Iterator<Item = char>) -> String {
    let start: String = text.by_ref().take(24).collect();
    let more = text.next().map_or("", |_| "...");
    format!("`{}{more}`", start.escape_debug())
}
