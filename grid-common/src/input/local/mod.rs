//! The part of the reader that a bundle leaves out. It decides no value: it decodes UTF-16 before
//! the core sees it, stops an endless input, and tells where an error is.

mod messages;
mod places;
mod source;

pub use places::{Places, RowLines};
pub use source::Source;

use crate::error::cannot;
use crate::{Input, Result};
use std::io;

/// A word or a line has fewer bytes than this, and a vector has at most this many values.
const MAX_LENGTH: usize = 100_000_000;

impl Input {
    /// Ends the input once the window holds more than any word or line may have.
    pub(super) fn cut_endless_word(&mut self) -> io::Result<()> {
        if self.window.len() - self.next >= MAX_LENGTH {
            self.reader.get_mut().cut_short();
        }
        let room = self.window.try_reserve(super::CHUNK);
        room.map_err(|_| cannot("read the input", io::ErrorKind::OutOfMemory.into()))
    }

    /// Remembers that a value of `length` bytes was just read. Gives that length, or 0 if the value
    /// is too long or runs into the place where the input was cut short.
    #[inline]
    pub(super) fn allowed_length(&mut self, length: usize) -> usize {
        self.places.note_value(self.next - length);
        let is_cut = self.next + 1 == self.window.len() && self.reader.get_ref().is_cut_short();
        if length < MAX_LENGTH && !is_cut {
            length
        } else {
            0
        }
    }

    /// Fails if `count` values are too many.
    pub(super) fn check_count(&self, count: usize) -> Result<()> {
        if count > MAX_LENGTH {
            let limit = format!("expected at most {MAX_LENGTH} values");
            return Err(self.error(format!("{limit}, found a count of {count}")));
        }
        Ok(())
    }

    /// Fails if the first `length` bytes of a map of unknown size are already too many.
    pub(super) fn check_map_length(&mut self, length: usize) -> Result<()> {
        if length < MAX_LENGTH {
            return Ok(());
        }
        Err(self.unexpected(&format!("a map of under {MAX_LENGTH} bytes")))
    }
}
