//! Reading a problem's input.
//!
//! This file keeps a window on the input that always ends between two words. [`words`], [`lines`],
//! [`values`], [`graphs`] and [`map`] give its bytes a meaning. That much goes to the judge.
//!
//! `local` adds what only a person needs: lines and columns in errors, UTF-16 and the size limits.
//! A bundle has `cfg(bundled)`, and gets the short messages of `brief` in its place.

mod blanks;
#[cfg(bundled)]
mod brief;
mod graphs;
mod lines;
#[cfg(not(bundled))]
mod local;
mod map;
mod simd;
mod values;
mod words;

pub use map::{Map, ANY_SYMBOL, MAX_CELLS};
pub use values::Readable;

use crate::{Error, Output, Result};
#[cfg(not(bundled))]
use local::{Places, Source};
use std::io::{self, BufRead, BufReader, Read, Write};

#[cfg(bundled)]
type Source = dyn Read;

/// The most that one read takes.
const CHUNK: usize = 1 << 16;

/// A problem's input, streamed 64 KiB at a time. Each method takes O(bytes read).
///
/// Any line ends, blank lines, a final Ctrl-Z, and UTF-8 or UTF-16 with a byte order mark all read
/// like the clean file. So do non-breaking and other Unicode spaces between values and cells.
/// An error says where, what was expected and what was found.
///
/// So that a typo or an endless input cannot exhaust the memory, a map has at most [`MAX_CELLS`]
/// cells, a vector 100 million values, and a word or a line under 100 million bytes.
///
/// A bundle reads the same values, and fails on the same inputs within those limits. Its errors
/// only say what was expected, and UTF-16 is one of them.
///
/// ```
/// let mut input = grid_common::Input::new("7\r\n  seven".as_bytes());
/// assert_eq!(input.read::<u8>()?, 7);
/// assert_eq!(
///     input.number::<u8>("the height").unwrap_err().to_string(),
///     "line 2, column 3: expected the height (u8), found `seven`",
/// );
/// # Ok::<(), grid_common::Error>(())
/// ```
pub struct Input {
    reader: BufReader<Box<Source>>,
    /// Flushed before each read, because an interactive judge answers only what it has received.
    pub(crate) tied: Output,
    /// Ends in a space or an LF unless the input has ended, so no word, character or CRLF is split.
    window: Vec<u8>,
    /// Where the unread part of the window starts.
    next: usize,
    /// The window is known to be UTF-8 from `next` up to here, which saves checking it again.
    text_end: usize,
    /// Where a look for the end of the input last found a word, which saves looking again.
    word_ahead: usize,
    #[cfg(not(bundled))]
    places: Places,
}

impl Input {
    /// Reads from `reader`, which needs no buffer of its own.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("7".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn new(reader: impl Read + 'static) -> Self {
        Self::tied_to(io::sink(), reader)
    }

    pub(crate) fn tied_to(writer: impl Write + 'static, reader: impl Read + 'static) -> Self {
        #[cfg(not(bundled))]
        let reader = Source::new(Box::new(reader));
        Self {
            reader: BufReader::with_capacity(CHUNK, Box::new(reader)),
            tied: Output::new(writer),
            window: Vec::new(),
            next: 0,
            text_end: 0,
            word_ahead: 0,
            #[cfg(not(bundled))]
            places: Places::new(),
        }
    }

    /// A solution's own complaint, with the place of the value or line that was read last.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("1\n  3 3".as_bytes());
    /// let (_, from, to): (u8, u8, u8) = input.read()?;
    /// let error = input.error(format!("a road from {from} to {to} is a loop"));
    /// assert_eq!(error.to_string(), "line 2, column 5: a road from 3 to 3 is a loop");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn error(&self, complaint: impl std::fmt::Display) -> Error {
        #[cfg(not(bundled))]
        let complaint = format!("{}: {complaint}", self.places.last_value(&self.window));
        Error::new(complaint.to_string())
    }

    /// What follows the next `skipped` bytes. It waits for that, so it is empty only at the end.
    #[inline]
    fn ahead(&mut self, skipped: usize) -> Result<&[u8]> {
        if self.next + skipped == self.window.len() {
            self.refill()?;
        }
        Ok(&self.window[self.next + skipped..])
    }

    /// Skips for as long as `length_of` finds something at the start of the unread text.
    fn skip(&mut self, length_of: impl Fn(&[u8]) -> usize) -> Result<()> {
        while let length @ 1.. = length_of(self.ahead(0)?) {
            self.next += length;
        }
        Ok(())
    }

    fn refill(&mut self) -> Result<()> {
        self.tied.flush()?;
        // The last byte that was read stays, as it tells whether a line has begun.
        let dropped = self.next.saturating_sub(1);
        #[cfg(not(bundled))]
        self.places.drop_start(&self.window, self.next, dropped);
        self.window.drain(..dropped);
        self.next -= dropped;
        self.text_end = 0;
        self.word_ahead = 0;
        let is_first = self.window.is_empty();
        // The kind of the cause is dropped, since `run` takes a broken pipe for the output's.
        self.append_words()
            .map_err(|cause| Error::new(cause.to_string()))?;
        match self.window[..] {
            [0xef, 0xbb, 0xbf, ..] if is_first => drop(self.window.drain(..3)),
            #[cfg(bundled)]
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if is_first => {
                return Err(Error::new("UTF-16".into()))
            }
            _ => {}
        }
        Ok(())
    }

    /// Waits for a whole word, or for the end. The reader keeps the start of any further word.
    fn append_words(&mut self) -> io::Result<()> {
        loop {
            #[cfg(not(bundled))]
            self.cut_endless_word()?;
            let arrived = self.reader.fill_buf()?;
            let last_blank = arrived.iter().rposition(|byte| b" \n".contains(byte));
            let length = last_blank.map_or(arrived.len(), |index| index + 1);
            self.window.extend_from_slice(&arrived[..length]);
            self.reader.consume(length);
            // DOS ends a file with a Ctrl-Z, but only the end shows that one hides no data.
            let padding = self.window.iter().enumerate().rev().take(CHUNK);
            let padding = padding.take_while(|(_, byte)| b"\x1a\r\n\t \0".contains(byte));
            match padding.filter(|(_, &byte)| byte == 0x1a).last() {
                Some((ctrl_z, _)) if length == 0 => self.window.truncate(ctrl_z),
                None if length == 0 || last_blank.is_some() => return Ok(()),
                _ => {}
            }
        }
    }
}
