//! Errors that say where, what was expected and what was found.

use super::MAX_LENGTH;
use crate::input::blanks::line_end_length;
use crate::{Error, Input, Map, MAX_CELLS};
use std::fmt::Display;
use std::str::from_utf8;

impl Input {
    /// The error for the word or line that was just taken, which is not `what` its `rule` allows.
    #[cold]
    pub(in crate::input) fn bad_value(&mut self, what: &str, rule: &dyn Display) -> Error {
        let start = self.places.last_start.unwrap_or(self.next);
        let bytes = &self.window[start..self.next];
        let text = valid_start(bytes);
        if text.len() >= MAX_LENGTH || (!text.is_empty() && text.len() == bytes.len()) {
            let place = self.places.at(&self.window, start);
            return mismatch(place, &format!("{what} ({rule})"), &quoted(text));
        }
        self.unexpected_at(start + text.len(), what)
    }

    /// The error for finding the next character, which has arrived, instead of `expected`.
    #[cold]
    pub(in crate::input) fn unexpected(&mut self, expected: &str) -> Error {
        self.unexpected_at(self.next, expected)
    }

    #[cold]
    pub(in crate::input) fn bad_size(&mut self, (rows, columns): (usize, usize)) -> Error {
        let place = format!("line {}", self.places.at(&self.window, self.next).line);
        let expected = format!("a map of 1 to {MAX_CELLS} cells");
        mismatch(place, &expected, &format!("{rows} x {columns}"))
    }

    /// The error for finding no cell of `symbols` after `count` cells of a map of this size.
    #[cold]
    pub(in crate::input) fn bad_cell(
        &mut self,
        count: usize,
        (rows, columns): (usize, usize),
        symbols: &[u8],
    ) -> Error {
        let rest = &self.window[self.next..];
        let expected = if rest.is_empty() && count % columns == 0 {
            format!("row {} of {rows}", count / columns + 1)
        } else if rest.is_empty() || line_end_length(rest) > 0 {
            format!("cell {} of {columns}", count % columns + 1)
        } else {
            format!("one of `{}`", String::from_utf8_lossy(symbols))
        };
        self.unexpected(&expected)
    }

    fn unexpected_at(&self, offset: usize, expected: &str) -> Error {
        let rest = &self.window[offset..];
        let found = match valid_start(&rest[..rest.len().min(4)]).chars().next() {
            None if rest.is_empty() => "the end of the input".into(),
            None => "bytes that are not Unicode text".into(),
            Some('\r' | '\n') => "the end of the line".into(),
            Some(next) => quoted(&next.to_string()),
        };
        mismatch(self.places.at(&self.window, offset), expected, &found)
    }
}

impl Map {
    /// The error for a `second` `mark`, given as an index of the cells, or else for there being none.
    #[cold]
    pub(in crate::input) fn bad_mark(&self, mark: u8, second: Option<usize>) -> Error {
        let mark = mark as char;
        if let Some(at) = second.map(|index| self.pos_of(index)) {
            let place = format!("line {}, cell {}", self.lines.get(at.row), at.column + 1);
            return mismatch(place, &format!("only one `{mark}`"), "a second");
        }
        let last_line = self.lines.get(self.rows() - 1);
        let place = match self.rows() {
            1 => format!("line {last_line}"),
            _ => format!("lines {} to {last_line}", self.lines.get(0)),
        };
        mismatch(place, &format!("one `{mark}`"), "none")
    }
}

fn mismatch(place: impl Display, expected: &str, found: &str) -> Error {
    Error::new(format!("{place}: expected {expected}, found {found}"))
}

/// As much of `bytes` as is UTF-8.
fn valid_start(bytes: &[u8]) -> &str {
    let valid = from_utf8(bytes).or_else(|bad| from_utf8(&bytes[..bad.valid_up_to()]));
    valid.unwrap_or_default()
}

/// The start of `text` in backticks, with invisible characters spelled out.
fn quoted(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{more}`", start.escape_debug())
}
