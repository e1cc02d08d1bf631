//! Streams bytes as characters, and is the one place that knows how untidy text can be:
//! encodings, line ends, odd spaces and Ctrl-Z.

use super::error::{quoted, Error};
use std::io::{self, Read};

const BUFFER_BYTES: usize = 1 << 16;
const CTRL_Z: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';
/// What bytes that cannot be decoded read as.
pub(crate) const NOT_TEXT: char = char::REPLACEMENT_CHARACTER;

pub(crate) struct Text {
    reader: Box<dyn Read>,
    buffer: Box<[u8; BUFFER_BYTES]>,
    /// `buffer[start..end]` is unread.
    start: usize,
    end: usize,
    exhausted: bool,
    /// A failed read ends the text, and is reported in place of what that breaks.
    failure: Option<io::Error>,
    /// How two bytes make a code unit, once a byte order mark has announced UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    after_cr: bool,
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Text {
    pub(crate) fn new(reader: Box<dyn Read>) -> Self {
        Self {
            reader,
            buffer: Box::new([0; BUFFER_BYTES]),
            start: 0,
            end: 0,
            exhausted: false,
            failure: None,
            utf16: None,
            after_cr: false,
            line: 1,
            column: 1,
        }
    }

    /// Consumes the next character if `wanted` accepts it.
    #[inline(always)]
    pub(crate) fn next_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let (next, bytes) = self.lookahead().filter(|&(next, _)| wanted(next))?;
        self.consume(next, bytes);
        Some(next)
    }

    #[inline(always)]
    fn consume(&mut self, next: char, bytes: usize) {
        self.start += bytes;
        if is_line_end(next) {
            self.line += usize::from(!(next == '\n' && self.after_cr));
            self.column = 1;
        } else {
            self.column += usize::from(next != BYTE_ORDER_MARK);
        }
        self.after_cr = next == '\r';
    }

    /// Skips spaces and line ends, and returns what follows.
    #[inline(always)]
    pub(crate) fn skip_blanks(&mut self) -> Option<char> {
        self.skip(true)
    }

    #[inline(always)]
    fn skip(&mut self, line_ends: bool) -> Option<char> {
        loop {
            match self.plain_byte() {
                // The last arm could do it all, but a file of small maps is mostly these.
                byte @ b'!'..=b'~' => return Some(byte.into()),
                b'\n' if !line_ends => return Some('\n'),
                b'\n' => self.consume('\n', 1),
                b' ' => self.consume(' ', 1),
                _ => match self.lookahead()? {
                    (next, bytes) if is_blank(next) && (line_ends || !is_line_end(next)) => {
                        self.consume(next, bytes)
                    }
                    (next, _) => return Some(next),
                },
            }
        }
    }

    /// Skips spaces, and tells whether the line has nothing else left.
    #[inline(always)]
    pub(crate) fn at_line_end(&mut self) -> bool {
        self.skip(false).map_or(true, is_line_end)
    }

    /// Whether what comes next could not be read or decoded.
    pub(crate) fn is_broken(&mut self) -> bool {
        (self.lookahead()).map_or(self.failure.is_some(), |(next, _)| next == NOT_TEXT)
    }

    /// The unread bytes, for scanning in bulk: none in UTF-16, and otherwise at least `wanted`
    /// if the text and the buffer have that many.
    #[inline]
    pub(crate) fn buffered(&mut self, wanted: usize) -> &[u8] {
        if self.utf16.is_some() {
            return &[];
        }
        if self.end - self.start < wanted {
            self.fill(wanted.min(BUFFER_BYTES));
        }
        &self.buffer[self.start..self.end]
    }

    /// Consumes `rows` buffered runs of `columns` visible ASCII characters, and the line ends
    /// of `line_end` bytes between them.
    #[inline]
    pub(crate) fn skip_rows(&mut self, rows: usize, columns: usize, line_end: usize) {
        if rows > 0 {
            self.start += rows * (columns + line_end) - line_end;
            self.line += rows - 1;
            self.column = columns + if rows == 1 { self.column } else { 1 };
            self.after_cr = false;
        }
    }

    /// The error for finding the next character instead of `expected`.
    #[cold]
    pub(crate) fn unexpected(&mut self, expected: &str) -> Error {
        let found = match (self.lookahead(), &self.failure) {
            (None, Some(cause)) => return Error::new(format!("cannot read the input: {cause}")),
            (None, None) => "the end of the input".to_string(),
            (Some(('\r' | '\n', _)), _) => "the end of the line".to_string(),
            (Some((NOT_TEXT, _)), _) => "bytes that are not Unicode text".to_string(),
            (Some((next, _)), _) => quoted(&next.to_string()),
        };
        Error::mismatch(&place(self.line, self.column), expected, &found)
    }

    /// The next character and its length in bytes.
    #[inline]
    fn lookahead(&mut self) -> Option<(char, usize)> {
        match self.plain_byte() {
            byte @ (b'\n' | b'\r' | b' '..=b'~') => Some((byte.into(), 1)),
            _ => self.decode(),
        }
    }

    /// The next byte, or 0 if it is not buffered or is part of UTF-16.
    #[inline(always)]
    fn plain_byte(&self) -> u8 {
        if self.start < self.end && self.utf16.is_none() {
            // The remainder changes nothing, but saves a bounds check.
            self.buffer[self.start % BUFFER_BYTES]
        } else {
            0
        }
    }

    #[cold]
    fn decode(&mut self) -> Option<(char, usize)> {
        let lead = *self.fill(1).first()?;
        if lead >= 0xfe && (self.line, self.column) == (1, 1) {
            match self.fill(2) {
                [0xff, 0xfe, ..] => self.utf16 = Some(u16::from_le_bytes),
                [0xfe, 0xff, ..] => self.utf16 = Some(u16::from_be_bytes),
                _ => {}
            }
        }
        let decoded = if let Some(unit) = self.utf16 {
            let units = self
                .fill(4)
                .chunks_exact(2)
                .map(|two| unit([two[0], two[1]]));
            let next = char::decode_utf16(units).next().and_then(Result::ok);
            next.map(|next| (next, 2 * next.len_utf16()))
        } else {
            let length = lead.leading_ones().max(1) as usize;
            let unread = self.fill(length);
            let next = std::str::from_utf8(&unread[..length.min(unread.len())]);
            next.ok()
                .and_then(|next| Some((next.chars().next()?, length)))
        };
        match decoded {
            Some((CTRL_Z, _)) if self.only_padding_left() => None,
            _ => decoded.or(Some((NOT_TEXT, 1))),
        }
    }

    /// Ctrl-Z ends the text only at its end, so that it can never hide data.
    fn only_padding_left(&mut self) -> bool {
        let rest = self.fill(BUFFER_BYTES);
        rest.len() < BUFFER_BYTES && rest.iter().all(|byte| b"\x1a\r\n\t \0".contains(byte))
    }

    /// The unread bytes: at least `wanted` of them, unless the text ends first.
    fn fill(&mut self, wanted: usize) -> &[u8] {
        while self.end - self.start < wanted && !self.exhausted {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            match self.reader.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => self.end += count,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => (self.exhausted, self.failure) = (true, Some(cause)),
            }
        }
        &self.buffer[self.start..self.end]
    }
}

pub(crate) fn place(line: usize, column: usize) -> String {
    format!("line {line}, column {column}")
}

#[inline]
pub(crate) fn is_blank(next: char) -> bool {
    next.is_whitespace() || next == BYTE_ORDER_MARK
}

#[inline]
fn is_line_end(next: char) -> bool {
    next == '\n' || next == '\r'
}
