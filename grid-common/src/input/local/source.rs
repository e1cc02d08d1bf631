//! The bytes that the reader's core gets: those of the input, but with UTF-16 turned into UTF-8.

use crate::error::cannot;
use itertools::Itertools;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// Ends an input that is cut short. The first byte is no text in UTF-8, so whatever call reaches
/// it fails there, and names that place.
const CUT: &[u8] = b"\xff\n";

pub struct Source {
    reader: BufReader<Box<dyn Read>>,
    state: State,
    /// What to give before reading any more.
    pending: VecDeque<u8>,
}

#[derive(Clone, Copy)]
enum State {
    /// The first bytes have yet to tell the encoding.
    Start,
    Bytes,
    /// The function makes a code unit of two bytes.
    Utf16(fn([u8; 2]) -> u16),
    /// A terminal would wait again if it were read after its end.
    Ended,
    CutShort,
}

impl Source {
    pub fn new(reader: Box<dyn Read>) -> Self {
        Self {
            reader: BufReader::new(reader),
            state: State::Start,
            pending: VecDeque::new(),
        }
    }

    pub fn cut_short(&mut self) {
        if !self.is_cut_short() {
            self.pending.extend(CUT);
            self.state = State::CutShort;
        }
    }

    #[inline]
    pub fn is_cut_short(&self) -> bool {
        matches!(self.state, State::CutShort)
    }

    fn find_encoding(&mut self) -> io::Result<()> {
        let mut mark = Vec::new();
        match self.reader.fill_buf()? {
            [] => return self.end(),
            [0xfe | 0xff, ..] => self.reader.by_ref().take(2).read_to_end(&mut mark)?,
            _ => 0,
        };
        self.state = match mark[..] {
            [0xff, 0xfe] => State::Utf16(u16::from_le_bytes),
            [0xfe, 0xff] => State::Utf16(u16::from_be_bytes),
            _ => {
                self.pending.extend(mark);
                State::Bytes
            }
        };
        Ok(())
    }

    /// Waits for one character, and decodes those that have arrived with it.
    fn decode(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        if self.reader.fill_buf()?.is_empty() {
            return self.end();
        }
        while self.pending.is_empty() || self.reader.buffer().len() >= 4 {
            let bytes = self.reader.by_ref().bytes().map_while(Result::ok);
            let units = bytes.tuples().map(|(first, second)| unit([first, second]));
            match char::decode_utf16(units).next() {
                Some(Ok(next)) => self.pending.extend(next.encode_utf8(&mut [0; 4]).bytes()),
                _ => {
                    self.cut_short();
                    break;
                }
            }
        }
        Ok(())
    }

    fn end(&mut self) -> io::Result<()> {
        self.state = State::Ended;
        Ok(())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.pending.is_empty() {
            let step = match self.state {
                State::Start => self.find_encoding(),
                State::Utf16(unit) => self.decode(unit),
                State::Bytes => match self.reader.read(buffer) {
                    Ok(0) => self.end(),
                    Ok(length) => return Ok(length),
                    Err(cause) => Err(cause),
                },
                State::Ended => return Ok(0),
                State::CutShort => Err(ErrorKind::InvalidData.into()),
            };
            match step {
                Err(cause) if cause.kind() != ErrorKind::Interrupted => {
                    return Err(cannot("read the input", cause))
                }
                _ => {}
            }
        }
        self.pending.read(buffer)
    }
}
