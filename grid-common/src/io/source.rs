//! Cuts the input into pieces that end in a blank, so that no word or character is ever split.
//!
//! The bytes stay as they are, except that UTF-16 becomes UTF-8, and that a byte order mark and a
//! final Ctrl-Z are dropped.

use super::blanks::is_blank;
use super::{Error, Output};
use std::fmt::Display;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::iter::from_fn;

/// The longest word or line, in bytes. An endless one is refused rather than stored.
pub const MAX_LENGTH: usize = 100_000_000;
/// The most that one read takes.
const CHUNK_BYTES: usize = 1 << 16;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
const CTRL_Z: u8 = 0x1a;

pub struct Source {
    reader: BufReader<Box<dyn Read>>,
    /// Flushed before each read, because an interactive judge answers only what it has received.
    pub tied: Option<Output>,
    /// How two bytes make a code unit, if a byte order mark has announced UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    /// What to drop if the next piece starts with it: a byte order mark, or the LF of a CRLF.
    unwanted_start: &'static [u8],
    pub ending: Option<Ending>,
}

/// Why no more text will come.
pub enum Ending {
    Complete,
    BadUtf16,
    Failed(Error),
}

impl Source {
    pub fn new(reader: Box<dyn Read>) -> Self {
        Self {
            reader: BufReader::with_capacity(CHUNK_BYTES, reader),
            tied: None,
            utf16: None,
            unwanted_start: BYTE_ORDER_MARK,
            ending: None,
        }
    }

    /// Waits for the next piece and appends it. Only the last one may end inside a word.
    pub fn append_piece(&mut self, text: &mut Vec<u8>) {
        let start = text.len();
        while self.ending.is_none() {
            self.ending = self.append_arrived(text).err();
            let piece = &text[start..];
            // Only the end of the input shows that a Ctrl-Z hides no data.
            if matches!(piece, [.., last] if is_blank(*last)) && final_ctrl_z(piece).is_none() {
                break;
            }
            if piece.len() >= MAX_LENGTH {
                self.ending = Some(failure("a word is too long"));
            }
        }
        if let (Some(Ending::Complete), Some(index)) = (&self.ending, final_ctrl_z(&text[start..]))
        {
            text.truncate(start + index);
        }
        let ends_in_cr = text[start..].ends_with(b"\r");
        if text[start..].starts_with(self.unwanted_start) {
            text.drain(start..start + self.unwanted_start.len());
        }
        self.unwanted_start = if ends_in_cr { b"\n" } else { b"" };
    }

    /// Appends what has arrived, up to its last blank if it has one. The reader keeps the rest.
    fn append_arrived(&mut self, text: &mut Vec<u8>) -> Result<(), Ending> {
        if let (Some(output), []) = (&mut self.tied, self.reader.buffer()) {
            output.flush().map_err(Ending::Failed)?;
        }
        let arrived = match self.reader.fill_buf() {
            Ok([]) => return Err(Ending::Complete),
            Ok(arrived) => arrived,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => return Ok(()),
            Err(cause) => return Err(failure(cause)),
        };
        text.try_reserve(CHUNK_BYTES).map_err(failure)?;
        let is_first = text.is_empty() && self.unwanted_start == BYTE_ORDER_MARK;
        if let Some(unit) = self.utf16 {
            let mut two = [0; 2];
            let units = from_fn(|| self.reader.read_exact(&mut two).ok().map(|()| unit(two)));
            let next = char::decode_utf16(units).next().and_then(Result::ok);
            text.extend(
                next.ok_or(Ending::BadUtf16)?
                    .encode_utf8(&mut [0; 4])
                    .bytes(),
            );
        } else if is_first && arrived[0] >= 0xfe {
            let mut mark = self.reader.by_ref().take(2);
            mark.read_to_end(text).map_err(failure)?;
            self.utf16 = match text[..] {
                [0xff, 0xfe] => Some(u16::from_le_bytes),
                [0xfe, 0xff] => Some(u16::from_be_bytes),
                _ => return Ok(()),
            };
            text.clear();
        } else {
            let last_blank = arrived.iter().rposition(|&byte| is_blank(byte));
            let length = last_blank.map_or(arrived.len(), |index| index + 1);
            text.extend_from_slice(&arrived[..length]);
            self.reader.consume(length);
        }
        Ok(())
    }
}

/// The index of a Ctrl-Z that only padding follows, which is how DOS ends a file.
fn final_ctrl_z(piece: &[u8]) -> Option<usize> {
    let is_padding = |&index: &usize| b"\x1a\r\n\t \0".contains(&piece[index]);
    let last_indices = (0..piece.len()).rev().take(CHUNK_BYTES);
    let padding = last_indices.take_while(is_padding);
    padding.filter(|&index| piece[index] == CTRL_Z).last()
}

fn failure(cause: impl Display) -> Ending {
    Ending::Failed(Error::new(format!("cannot read the input: {cause}")))
}
