//! The one place that knows how untidy a file can be: encodings, line ends, odd spaces and Ctrl-Z.

use super::simd::is_ascii_without_cr;
use super::{Error, Output, Result};
use std::io::{ErrorKind, Read};
use std::{mem, str};

/// The most that one read takes.
pub const CHUNK_BYTES: usize = 1 << 16;
const BYTE_ORDER_MARK: char = '\u{feff}';
const CTRL_Z: char = '\x1a';

/// Turns bytes into plain text, in which a line ends with `\n` and every blank is ASCII.
#[derive(Default)]
pub struct Decoder {
    /// Dropped once no more text can come.
    reader: Option<Box<dyn Read>>,
    /// Flushed before each read, because an interactive judge answers only what it has received.
    tied: Option<Output>,
    /// What was read last. Its first `held` bytes are not a whole character yet.
    raw: Vec<u8>,
    held: usize,
    /// How two bytes make a code unit, once a byte order mark has announced UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    started: bool,
    after_cr: bool,
    pub fault: Option<Fault>,
}

/// Why the text ended early. It is reported only when a solution has read that far.
pub enum Fault {
    NotText,
    Failed(Error),
}

impl Decoder {
    pub fn new(reader: impl Read + 'static, tied: Option<Output>) -> Self {
        Self {
            reader: Some(Box::new(reader)),
            tied,
            raw: vec![0; CHUNK_BYTES],
            ..Self::default()
        }
    }

    /// Waits for more text and appends it. Returns false if there is none.
    pub fn append_to(&mut self, text: &mut String) -> bool {
        let old = text.len();
        while let Some(mut reader) = self.reader.take() {
            match self.read(&mut reader) {
                Ok(0) => self.fault = (self.held > 0).then_some(Fault::NotText),
                Ok(count) => {
                    self.decode(count, text);
                    // No character has more than four bytes, so four that are left begin none.
                    self.fault = (self.held >= 4).then_some(Fault::NotText);
                    self.reader = self.fault.is_none().then_some(reader);
                }
                Err(error) => self.fault = Some(Fault::Failed(error)),
            }
            // Ctrl-Z ends the text only if mere padding follows, so that it can never hide data.
            let padding = [CTRL_Z, '\n', '\t', ' ', '\0'];
            let data = old + text[old..].trim_end_matches(padding).len();
            match text[data..].find(CTRL_Z) {
                Some(at) if self.reader.is_none() => text.truncate(data + at),
                Some(at) if text.len() < data + at + CHUNK_BYTES => {}
                _ if text.len() > old => break,
                _ => {}
            }
        }
        text.len() > old
    }

    /// Appends the characters that `count` new bytes complete.
    fn decode(&mut self, count: usize, text: &mut String) {
        let raw = &self.raw[..self.held + count];
        match raw {
            [0xff, 0xfe, ..] if !self.started => self.utf16 = Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] if !self.started => self.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }
        let transcoded: String;
        let (mut valid, used) = if let Some(unit) = self.utf16 {
            let units = raw.chunks_exact(2).map(|two| unit([two[0], two[1]]));
            transcoded = char::decode_utf16(units).map_while(Result::ok).collect();
            (&*transcoded, 2 * transcoded.encode_utf16().count())
        } else {
            let valid =
                str::from_utf8(raw).or_else(|bad| str::from_utf8(&raw[..bad.valid_up_to()]));
            valid.map_or(("", 0), |valid| (valid, valid.len()))
        };
        if used > 0 && !mem::replace(&mut self.started, true) {
            valid = valid.trim_start_matches(BYTE_ORDER_MARK);
        }
        append_plain(text, valid, &mut self.after_cr);

        self.held = raw.len() - used;
        self.raw.copy_within(used..used + self.held, 0);
    }

    fn read(&mut self, reader: &mut dyn Read) -> Result<usize> {
        self.tied.as_mut().map_or(Ok(()), Output::flush)?;
        loop {
            match reader.read(&mut self.raw[self.held..]) {
                Ok(count) => return Ok(count),
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::new(format!("cannot read the input: {cause}"))),
            }
        }
    }
}

/// Appends `untidy` with plain line ends and spaces. A CRLF may be split between two calls.
fn append_plain(text: &mut String, untidy: &str, after_cr: &mut bool) {
    if !*after_cr && is_ascii_without_cr(untidy) {
        return text.push_str(untidy);
    }
    let is_odd = |it: char| !it.is_ascii() && (it.is_whitespace() || it == BYTE_ORDER_MARK);
    if !untidy.is_ascii() && untidy.contains(is_odd) {
        return append_plain(text, &untidy.replace(is_odd, " "), after_cr);
    }
    for piece in untidy.split_inclusive('\r') {
        let repeats_line_end = *after_cr && piece.starts_with('\n');
        text.push_str(&piece[usize::from(repeats_line_end)..]);
        *after_cr = piece.ends_with('\r');
        if *after_cr {
            text.pop();
            text.push('\n');
        }
    }
}
