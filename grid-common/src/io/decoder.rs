//! The one place that knows how untidy a file can be: encodings, line ends, odd spaces and Ctrl-Z.

use super::simd::any;
use super::{Error, Output, Result};
use std::io::{ErrorKind, Read};
use std::{mem, str};

/// The most that one read takes.
pub(super) const CHUNK_BYTES: usize = 1 << 16;
const BYTE_ORDER_MARK: char = '\u{feff}';
const CTRL_Z: char = '\x1a';

/// Turns bytes into plain text, in which a line ends with `\n` and every blank is ASCII.
pub(super) struct Decoder {
    reader: Box<dyn Read>,
    /// What was read last. Its first `held` bytes are not a whole character yet.
    raw: Vec<u8>,
    held: usize,
    /// How two bytes make a code unit, once a byte order mark has announced UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    started: bool,
    after_cr: bool,
    /// Flushed before each read, because an interactive judge answers only what it has received.
    tied: Option<Output>,
    pub(super) ending: Option<Ending>,
}

/// Why no more text will come. A fault is reported only when a solution has read up to it.
pub(super) enum Ending {
    Complete,
    NotText,
    Failed(Error),
}

impl Decoder {
    pub(super) fn new(reader: Box<dyn Read>, tied: Option<Output>) -> Self {
        Self {
            reader,
            raw: vec![0; CHUNK_BYTES],
            held: 0,
            utf16: None,
            started: false,
            after_cr: false,
            tied,
            ending: None,
        }
    }

    /// Waits for more text and appends it. Returns false if there is none.
    pub(super) fn append_to(&mut self, text: &mut String) -> bool {
        let old = text.len();
        while self.ending.is_none() {
            self.ending = (self.decode(text)).unwrap_or_else(|error| Some(Ending::Failed(error)));
            // Ctrl-Z ends the text only if mere padding follows, so that it can never hide data.
            let padding = [CTRL_Z, '\n', '\t', ' ', '\0'];
            let data = old + text[old..].trim_end_matches(padding).len();
            match text[data..].find(CTRL_Z) {
                Some(at) if self.ending.is_some() => text.truncate(data + at),
                Some(at) if text.len() < data + at + CHUNK_BYTES => {}
                _ if text.len() > old => break,
                _ => {}
            }
        }
        text.len() > old
    }

    /// Appends the whole characters that one read brings, and tells if they are the last.
    fn decode(&mut self, text: &mut String) -> Result<Option<Ending>> {
        let count = self.read()?;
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
        // No character has more than four bytes, so four that are left over begin none.
        Ok(match (count, self.held) {
            (0, 0) => Some(Ending::Complete),
            (0, _) | (_, 4..) => Some(Ending::NotText),
            _ => None,
        })
    }

    fn read(&mut self) -> Result<usize> {
        self.tied.as_mut().map_or(Ok(()), Output::flush)?;
        loop {
            match self.reader.read(&mut self.raw[self.held..]) {
                Ok(count) => return Ok(count),
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(Error::new(format!("cannot read the input: {cause}"))),
            }
        }
    }
}

/// Appends `untidy` with plain line ends and spaces. A CRLF may be split between two calls.
fn append_plain(text: &mut String, untidy: &str, after_cr: &mut bool) {
    if !*after_cr && !any(untidy.as_bytes(), |&byte| byte == b'\r' || !byte.is_ascii()) {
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
