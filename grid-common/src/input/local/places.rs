//! Lines and columns. They are counted in bulk, just before the window drops some text or when one
//! is asked for, so that reading a value need not count anything.

use std::fmt::{self, Display};

/// A line and a character in it, both counted from 1.
#[derive(Clone, Copy)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// The places of the bytes in a window.
pub struct Places {
    /// An offset in the window, with its place. No place before it is asked for any more.
    counted: (usize, Place),
    /// Where the value, line or row that was read last starts, unless `last_place` has that.
    pub last_start: Option<usize>,
    last_place: Place,
}

impl Places {
    pub fn new() -> Self {
        let first = Place { line: 1, column: 1 };
        Self {
            counted: (0, first),
            last_start: None,
            last_place: first,
        }
    }

    /// Remembers that a value, a line or a row starts at `offset`.
    #[inline]
    pub fn note_value(&mut self, offset: usize) {
        self.last_start = Some(offset);
    }

    pub fn at(&self, window: &[u8], offset: usize) -> Place {
        let (start, place) = self.counted;
        place.after(&window[start..offset])
    }

    pub fn last_value(&self, window: &[u8]) -> Place {
        let place = self.last_start.map(|start| self.at(window, start));
        place.unwrap_or(self.last_place)
    }

    /// Remembers that a map's rows start at `offset`, and gives their first line. If `tidy` of them
    /// are `stride` bytes apart, those need no counting.
    #[inline]
    pub fn note_rows(&mut self, window: &[u8], offset: usize, tidy: usize, stride: usize) -> usize {
        let first = self.at(window, offset);
        self.counted = (offset, first);
        if tidy > 1 {
            let line = first.line + tidy - 1;
            self.counted = (offset + (tidy - 1) * stride, Place { line, column: 1 });
        }
        self.note_value(self.counted.0);
        first.line
    }

    /// Prepares for the window to drop `dropped` bytes, when those up to `next` have been read.
    pub fn drop_start(&mut self, window: &[u8], next: usize, dropped: usize) {
        if let Some(start) = self.last_start.take() {
            self.last_place = self.at(window, start);
            self.counted = (start, self.last_place);
        }
        self.counted = (next - dropped, self.at(window, next));
    }
}

impl Place {
    /// Where `text` ends, if it starts here.
    fn after(self, text: &[u8]) -> Self {
        let is_line_end = |&byte: &u8| byte == b'\r' || byte == b'\n';
        let mut line = self.line + usize::from(text.last().map_or(false, is_line_end));
        // A CR is a line end of its own unless an LF follows.
        line += count_pairs(text, |byte, next| {
            (byte == b'\n') | (byte == b'\r') & (next != b'\n')
        });
        let (column, last_line) = match text.iter().rposition(is_line_end) {
            Some(end) => (1, &text[end + 1..]),
            None => (self.column, text),
        };
        // Every character has exactly one byte that does not start with the bits 10.
        let column = column + last_line.iter().filter(|&&byte| byte >> 6 != 0b10).count();
        Self { line, column }
    }
}

/// How many bytes are `wanted`, given the next one. Sums of a byte each compile to SIMD.
#[inline]
fn count_pairs(text: &[u8], is_wanted: impl Fn(u8, u8) -> bool) -> usize {
    const BLOCK: usize = 224;
    let following = text.get(1..).unwrap_or_default();
    let in_block = |(bytes, following): (&[u8], &[u8])| {
        let pairs = bytes.iter().zip(following);
        let count = pairs.fold(0u8, |sum, (&byte, &next)| {
            sum + u8::from(is_wanted(byte, next))
        });
        usize::from(count)
    };
    text.chunks(BLOCK)
        .zip(following.chunks(BLOCK))
        .map(in_block)
        .sum()
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// The line of each row of a map.
#[derive(Clone, Default)]
pub struct RowLines {
    first: usize,
    /// `(row, line)` for each row that follows a blank line.
    after_gaps: Vec<(usize, usize)>,
}

impl RowLines {
    /// Rows that are left out follow on from the one before them.
    #[inline]
    pub fn set(&mut self, row: usize, line: usize) {
        if row == 0 {
            self.first = line;
        } else if line != self.get(row) {
            self.after_gaps.push((row, line));
        }
    }

    pub fn get(&self, row: usize) -> usize {
        let gap = self.after_gaps.iter().rfind(|&&(start, _)| start <= row);
        let (start, line) = gap.copied().unwrap_or((0, self.first));
        line + row - start
    }
}
