//! The one place that knows how untidy a file can be: encodings, line ends, odd spaces and Ctrl-Z.

use super::{simd, Error, Output, Result};
use std::io::{ErrorKind, Read};
use std::str::from_utf8;

/// The most that one read takes.
pub const CHUNK_BYTES: usize = 1 << 17;
/// Ends the text where it could not be read or decoded. Plain text has no other use for a CR.
pub const BROKEN: u8 = b'\r';
const BYTE_ORDER_MARK: char = '\u{feff}';
const CTRL_Z: u8 = 0x1a;

/// Turns bytes into plain UTF-8, in which a line ends with `\n` and every blank is ASCII.
#[derive(Default)]
pub struct Decoder {
    /// Dropped once no more text can come.
    pub reader: Option<Box<dyn Read>>,
    /// Flushed before each read, because an interactive judge answers only what it has received.
    pub tied: Option<Output>,
    /// Why the text is [`BROKEN`], unless its own bytes are to blame.
    pub failure: Option<Error>,
    /// What was read and is not a whole character yet.
    held: Vec<u8>,
    /// How two bytes make a code unit, once a byte order mark has announced UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    /// The last character that was decoded.
    previous: Option<char>,
    /// Whether plain ASCII would come out of decoding as it went in.
    is_settled: bool,
    /// Whether any character so far has more than one byte.
    pub has_wide: bool,
}

impl Decoder {
    /// Waits for more bytes, and appends the text that they complete, which may be none.
    pub fn append_to(&mut self, text: &mut Vec<u8>) {
        let old = text.len();
        while self.reader.is_some() {
            // Most text is plain already, so it is read straight into its place.
            let start = text.len();
            text.resize(start + CHUNK_BYTES, 0);
            let read = self.read(&mut text[start..]);
            let count = *read.as_ref().unwrap_or(&0);
            text.truncate(start + count);
            self.failure = read.err();
            if !self.is_settled || !simd::is_ascii_without_cr(&text[start..]) {
                self.held.extend(text.drain(start..));
                self.decode(text);
            }
            // No character has more than four bytes, so four that are left over begin none.
            if count == 0 || self.held.len() >= 4 {
                self.reader = None;
                if !self.held.is_empty() || self.failure.is_some() {
                    text.push(BROKEN);
                }
            }
            // Ctrl-Z ends the text only if mere padding follows, so that it can never hide data.
            let is_padding = |byte: &&u8| b"\x1a\n\t \0".contains(byte);
            let padding = text[old..].iter().rev().take_while(is_padding);
            match padding.zip(1..).filter(|it| *it.0 == CTRL_Z).last() {
                Some((_, length)) if count == 0 => text.truncate(text.len() - length),
                Some((_, length)) if length < CHUNK_BYTES => {}
                _ => break,
            }
        }
    }

    fn read(&mut self, room: &mut [u8]) -> Result<usize> {
        self.tied.as_mut().map_or(Ok(()), Output::flush)?;
        while let Some(reader) = &mut self.reader {
            match reader.read(room) {
                Ok(count) => return Ok(count),
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::new(format!("cannot read the input: {cause}"))),
            }
        }
        Ok(0)
    }

    /// Moves the whole characters that are held to `text`.
    fn decode(&mut self, text: &mut Vec<u8>) {
        let raw = &self.held[..];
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
            let valid = valid_start(raw);
            (valid, valid.len())
        };
        let new = match self.previous {
            None => valid.strip_prefix(BYTE_ORDER_MARK),
            Some('\r') => valid.strip_prefix('\n'),
            _ => None,
        };
        append_plain(new.unwrap_or(valid), text);
        self.has_wide |= !valid.is_ascii();
        self.previous = valid.chars().last().or(self.previous);
        self.is_settled = used == raw.len() && self.utf16.is_none() && self.previous != Some('\r');
        self.held.drain(..used);
    }
}

/// As much of `bytes` as is UTF-8.
pub fn valid_start(bytes: &[u8]) -> &str {
    let valid = from_utf8(bytes).or_else(|bad| from_utf8(&bytes[..bad.valid_up_to()]));
    valid.unwrap_or_default()
}

/// Appends `untidy` with plain line ends and spaces.
fn append_plain(untidy: &str, text: &mut Vec<u8>) {
    let is_odd = |it: char| !it.is_ascii() && (it.is_whitespace() || it == BYTE_ORDER_MARK);
    if !untidy.is_ascii() && untidy.contains(is_odd) {
        return append_plain(&untidy.replace(is_odd, " "), text);
    }
    for (index, piece) in untidy.split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            text.push(b'\n');
        }
        text.extend(piece.as_bytes());
    }
}
