//! The one place that knows how untidy a file can be: encodings, line ends, odd spaces and Ctrl-Z.

use super::{simd, Error, Output, Result};
use std::io::{ErrorKind, Read};
use std::str::from_utf8;

/// The most that one read takes.
pub const CHUNK_BYTES: usize = 1 << 16;
/// Ends the text where it could not be read or decoded. Plain text has no other use for a CR.
pub const BROKEN: u8 = b'\r';
const BYTE_ORDER_MARK: char = '\u{feff}';
const CTRL_Z: char = '\x1a';

/// Turns bytes into plain text, in which a line ends with `\n` and every blank is ASCII.
#[derive(Default)]
pub struct Decoder {
    /// Dropped once no more text can come.
    pub reader: Option<Box<dyn Read>>,
    /// Flushed before each read, because an interactive judge answers only what it has received.
    pub tied: Option<Output>,
    /// Why the text is [`BROKEN`], unless its own bytes are to blame.
    pub failure: Option<Error>,
    /// What was read last. Its first `held` bytes are not a whole character yet.
    raw: Vec<u8>,
    held: usize,
    /// How two bytes make a code unit, once a byte order mark has announced UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    previous: Option<char>,
}

impl Decoder {
    /// Waits for more text and appends it, unless there is none.
    pub fn append_to(&mut self, text: &mut String) {
        let old = text.len();
        while let Some(mut reader) = self.reader.take() {
            let count = self.read(&mut reader).unwrap_or_else(|error| {
                self.failure = Some(error);
                0
            });
            self.decode(count, text);
            // No character has more than four bytes, so four that are left over begin none.
            if count > 0 && self.held < 4 {
                self.reader = Some(reader);
            } else if self.held > 0 || self.failure.is_some() {
                text.push(BROKEN.into());
            }
            // Ctrl-Z ends the text only if mere padding follows, so that it can never hide data.
            let padding = [CTRL_Z, '\n', '\t', ' ', '\0'];
            let data = old + text[old..].trim_end_matches(padding).len();
            match text[data..].find(CTRL_Z) {
                Some(at) if count == 0 => text.truncate(data + at),
                Some(at) if text.len() < data + at + CHUNK_BYTES => {}
                _ if text.len() > old => break,
                _ => {}
            }
        }
    }

    fn read(&mut self, reader: &mut dyn Read) -> Result<usize> {
        self.tied.as_mut().map_or(Ok(()), Output::flush)?;
        self.raw.resize(CHUNK_BYTES, 0);
        loop {
            match reader.read(&mut self.raw[self.held..]) {
                Ok(count) => return Ok(count),
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::new(format!("cannot read the input: {cause}"))),
            }
        }
    }

    /// Appends the characters that `count` new bytes complete.
    fn decode(&mut self, count: usize, text: &mut String) {
        let end = self.held + count;
        let raw = &self.raw[..end];
        match (self.previous, raw) {
            (None, [0xff, 0xfe, ..]) => self.utf16 = Some(u16::from_le_bytes),
            (None, [0xfe, 0xff, ..]) => self.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }
        let transcoded: String;
        let (valid, used) = if let Some(unit) = self.utf16 {
            let units = raw.chunks_exact(2).map(|two| unit([two[0], two[1]]));
            transcoded = char::decode_utf16(units).map_while(Result::ok).collect();
            (&*transcoded, 2 * transcoded.encode_utf16().count())
        } else {
            let valid = from_utf8(raw).or_else(|bad| from_utf8(&raw[..bad.valid_up_to()]));
            valid.map_or(("", 0), |valid| (valid, valid.len()))
        };
        let new = match self.previous {
            None => valid.strip_prefix(BYTE_ORDER_MARK),
            Some('\r') => valid.strip_prefix('\n'),
            _ => None,
        };
        append_plain(new.unwrap_or(valid), text);
        self.previous = valid.chars().last().or(self.previous);
        self.raw.copy_within(used..end, 0);
        self.held = end - used;
    }
}

/// Appends `untidy` with plain line ends and spaces.
fn append_plain(untidy: &str, text: &mut String) {
    if simd::is_ascii_without_cr(untidy) {
        return text.push_str(untidy);
    }
    let is_odd = |it: char| !it.is_ascii() && (it.is_whitespace() || it == BYTE_ORDER_MARK);
    if !untidy.is_ascii() && untidy.contains(is_odd) {
        return append_plain(&untidy.replace(is_odd, " "), text);
    }
    for (index, piece) in untidy.split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            text.push('\n');
        }
        text.push_str(piece);
    }
}
