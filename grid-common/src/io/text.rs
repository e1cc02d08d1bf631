//! A window on the input's text, which knows the place of what it holds.

use super::blanks::{first_char, line_end_length, space_length, valid_start, word_length};
use super::source::{Ending, Source, MAX_LENGTH};
use super::{Error, Result};
use std::fmt::{self, Display};

pub struct Text {
    pub source: Source,
    /// Whole pieces from the source, so it ends in a blank unless the input has ended.
    window: Vec<u8>,
    /// `window[next..]` is not consumed yet, and begins at `place`.
    next: usize,
    pub place: Place,
    /// Where the value, line or row that was consumed last begins.
    pub last: Place,
}

/// A line and a character in it, both counted from 1.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Text {
    pub fn new(source: Source) -> Self {
        let place = Place { line: 1, column: 1 };
        Self {
            source,
            window: Vec::new(),
            next: 0,
            place,
            last: place,
        }
    }

    /// What has arrived and is not consumed yet.
    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.window[self.next..]
    }

    /// What follows the next `skipped` bytes. Waits for it, so it is empty only at the end.
    #[inline]
    pub fn ahead(&mut self, skipped: usize) -> &[u8] {
        while self.next + skipped == self.window.len() && self.source.ending.is_none() {
            self.window.drain(..self.next);
            self.next = 0;
            self.source.append_piece(&mut self.window);
        }
        &self.window[self.next + skipped..]
    }

    /// Looks ahead from `from` for the end of a line. It may give up from [`MAX_LENGTH`] on.
    pub fn find_line_end(&mut self, mut from: usize) -> usize {
        loop {
            let rest = self.ahead(from);
            match rest.iter().position(|&byte| byte == b'\n' || byte == b'\r') {
                Some(length) => return from + length,
                None if rest.is_empty() || from >= MAX_LENGTH => return from,
                None => from += rest.len(),
            }
        }
    }

    /// Whether the input ended where its file does, and was not cut short by a fault.
    pub fn is_complete(&self) -> bool {
        matches!(self.source.ending, Some(Ending::Complete))
    }

    /// Passes `length` bytes that are `columns` characters of one line.
    #[inline]
    pub fn pass(&mut self, length: usize, columns: usize) {
        self.next += length;
        self.place.column += columns;
    }

    /// Passes `length` bytes that are the rest of this line and `lines - 1` whole ones.
    #[inline]
    pub fn pass_lines(&mut self, length: usize, lines: usize) {
        self.next += length;
        self.place.line += lines;
        self.place.column = 1;
    }

    /// Like [`pass`](Self::pass), for a value that a solution may complain about.
    #[inline]
    pub fn consume(&mut self, length: usize, columns: usize) {
        self.last = self.place;
        self.pass(length, columns);
    }

    #[inline]
    pub fn skip_spaces(&mut self) {
        while let length @ 1.. = space_length(self.ahead(0)) {
            self.pass(length, 1);
        }
    }

    /// Skips a line end if one is next, and tells whether it did.
    #[inline]
    pub fn skip_line_end(&mut self) -> bool {
        let length = line_end_length(self.ahead(0));
        if length > 0 {
            self.pass_lines(length, 1);
        }
        length > 0
    }

    /// Skips spaces and line ends.
    #[inline]
    pub fn skip_blanks(&mut self) {
        self.skip_spaces();
        while self.skip_line_end() {
            self.skip_spaces();
        }
    }

    /// Skips spaces, and the line end if nothing else is left. Tells whether the line is over.
    #[inline]
    pub fn finish_line(&mut self) -> bool {
        self.skip_spaces();
        self.skip_line_end() || self.unread().is_empty() && self.is_complete()
    }

    /// Like [`parse`](Self::parse), for the next word.
    pub fn parse_word<T>(
        &mut self,
        what: &str,
        rule: &dyn Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        self.skip_blanks();
        self.parse(word_length(self.unread()), what, rule, parse)
    }

    /// Consumes `length` bytes of a line, and returns what `parse` makes of them. If it refuses
    /// them or they are too many, the error names `what` was expected and its `rule`.
    pub fn parse<T>(
        &mut self,
        length: usize,
        what: &str,
        rule: &dyn Display,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<T> {
        let (bytes, after) = self.unread().split_at(length);
        let is_whole = !after.is_empty() || length > 0 && self.is_complete();
        if is_whole && length < MAX_LENGTH {
            if let Some(value) = parse(bytes) {
                // Every character has exactly one byte that does not start with the bits 10.
                let columns = bytes.iter().filter(|&&byte| byte >> 6 != 0b10).count();
                self.consume(length, columns);
                return Ok(value);
            }
        }
        let valid = valid_start(bytes);
        let (valid_length, found) = (valid.len(), quoted(valid));
        self.consume(valid_length, valid.chars().count());
        if valid_length >= MAX_LENGTH || is_whole && valid_length == length {
            let expected = format!("{what} ({rule})");
            return Err(Error::mismatch(&self.last, &expected, &found));
        }
        Err(self.unexpected(what))
    }

    /// The error for finding the next character instead of `expected`.
    #[cold]
    pub fn unexpected(&mut self, expected: &str) -> Error {
        let (is_over, next) = (self.ahead(0).is_empty(), first_char(self.unread()));
        let found = match (next, &self.source.ending) {
            (_, Some(Ending::Failed(error))) if is_over => return error.clone(),
            (_, Some(Ending::Complete)) if is_over => "the end of the input".into(),
            (None, _) => "bytes that are not Unicode text".into(),
            (Some('\r' | '\n'), _) => "the end of the line".into(),
            (Some(next), _) => quoted(&next.to_string()),
        };
        Error::mismatch(&self.place, expected, &found)
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// The start of `text` in backticks, with invisible characters spelled out.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", start.escape_debug())
}
