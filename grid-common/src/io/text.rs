//! A window on the plain text, which knows the place of what it holds.

use super::decoder::{Decoder, Fault};
use super::error::{quoted, Error, Result};

/// The longest word or line, in bytes. An endless one is refused rather than stored.
pub const MAX_LENGTH: usize = 100_000_000;

#[derive(Default)]
pub struct Text {
    pub decoder: Decoder,
    buffer: String,
    /// `buffer[last..next]` was consumed last, and is kept for an error to point at.
    last: usize,
    next: usize,
    /// How many bytes came before the buffer, and how many characters of its first line.
    bytes_before: u64,
    columns_before: usize,
    /// The line that `next` is on.
    pub line: usize,
}

impl Text {
    pub fn new(decoder: Decoder) -> Self {
        Self {
            decoder,
            line: 1,
            ..Self::default()
        }
    }

    /// What has arrived and is not consumed yet.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer.as_bytes()[self.next..]
    }

    /// The byte that is `ahead` bytes after the next one. Waits for it if need be.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        loop {
            match self.buffer.as_bytes().get(self.next + ahead) {
                Some(&byte) => return Some(byte),
                None => self.refill()?,
            }
        }
    }

    /// How far ahead the first byte from `from` on is that `wanted` refuses, or else the end of
    /// the text. It gives up at `limit` or somewhat beyond.
    pub fn span(&mut self, mut from: usize, limit: usize, wanted: impl Fn(u8) -> bool) -> usize {
        loop {
            let unread = self.unread();
            match unread[from..].iter().position(|&byte| !wanted(byte)) {
                Some(length) => return from + length,
                None => from = unread.len(),
            }
            if from >= limit || self.refill().is_none() {
                return from;
            }
        }
    }

    /// Consumes `length` bytes that have arrived, with `line_ends` among them.
    #[inline]
    pub fn consume(&mut self, length: usize, line_ends: usize) {
        self.last = self.next;
        self.next += length;
        self.line += line_ends;
    }

    /// Consumes the bytes that `wanted` accepts, and returns the one that follows.
    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            match self.peek(0)? {
                byte if wanted(byte) => self.consume(1, usize::from(byte == b'\n')),
                byte => return Some(byte),
            }
        }
    }

    /// Consumes the next word. One of `limit` bytes or more may be cut, and is for the caller
    /// to refuse.
    #[inline]
    pub fn token(&mut self, what: &str, limit: usize) -> Result<&str> {
        self.skip(is_blank);
        let length = self.span(0, limit, |byte| !is_blank(byte));
        self.consume(length, 0);
        if length == 0 || self.is_broken() {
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
        match self.skip(is_space) {
            Some(byte) => byte == b'\n',
            None => !self.is_broken(),
        }
    }

    /// Leaves a line that is partly read, and tells whether only spaces were left of it.
    #[inline]
    pub fn finish_line(&mut self) -> bool {
        if self.next == 0 || self.buffer.as_bytes()[self.next - 1] == b'\n' {
            return true;
        }
        let is_finished = self.at_line_end();
        if self.peek(0) == Some(b'\n') {
            self.consume(1, 1);
        }
        is_finished
    }

    /// Whether what comes next could not be read or decoded.
    #[inline]
    pub fn is_broken(&self) -> bool {
        self.next == self.buffer.len() && self.decoder.fault.is_some()
    }

    /// How many bytes have been consumed.
    pub fn offset(&self) -> u64 {
        self.bytes_before + self.next as u64
    }

    /// The error for finding the next character instead of `expected`.
    #[cold]
    pub fn unexpected(&mut self, expected: &str) -> Error {
        self.peek(0);
        let next = self.buffer[self.next..].chars().next();
        let found = match (next, &self.decoder.fault) {
            (Some('\n'), _) => "the end of the line".to_string(),
            (Some(next), _) => quoted(&next.to_string()),
            (None, Some(Fault::Failed(error))) => return error.clone(),
            (None, Some(Fault::NotText)) => "bytes that are not Unicode text".to_string(),
            (None, _) => "the end of the input".to_string(),
        };
        Error::mismatch(&self.place(self.next), expected, &found)
    }

    /// The error for having consumed something else than `expected`.
    #[cold]
    pub fn rejected(&self, expected: &str) -> Error {
        Error::mismatch(&self.last_place(), expected, &quoted(self.consumed()))
    }

    /// Where what was consumed last begins.
    pub fn last_place(&self) -> String {
        self.place(self.last)
    }

    fn place(&self, index: usize) -> String {
        let line = self.line - self.buffer[index..self.next].matches('\n').count();
        format!("line {line}, column {}", self.columns_to(index) + 1)
    }

    /// How many characters stand before `index` on its line.
    fn columns_to(&self, index: usize) -> usize {
        match self.buffer[..index].rsplit_once('\n') {
            Some((_, line)) => line.chars().count(),
            None => self.columns_before + self.buffer[..index].chars().count(),
        }
    }

    /// Drops what is no longer needed, and waits for more. Gives `None` at the end of the text.
    #[cold]
    fn refill(&mut self) -> Option<()> {
        self.columns_before = self.columns_to(self.last);
        self.bytes_before += self.last as u64;
        self.buffer.drain(..self.last);
        (self.last, self.next) = (0, self.next - self.last);
        self.decoder.append_to(&mut self.buffer).then_some(())
    }
}

#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// A blank within a line.
#[inline]
pub fn is_space(byte: u8) -> bool {
    is_blank(byte) && byte != b'\n'
}
