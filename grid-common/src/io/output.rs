//! Buffered standard output.

use super::decoder::CHUNK_BYTES;
use super::{Error, Result};
use std::cell::RefCell;
use std::fmt::{Arguments, Display};
use std::io::{self, Write};
use std::rc::Rc;

/// Buffered standard output. [`run`](crate::run) flushes it before the input waits, and at the
/// end. Each method takes O(bytes written).
pub struct Output {
    /// What is not sent yet. It is shared with the input, and borrowed only for a moment, because
    /// a value's `Display` may read.
    pub(super) buffer: Rc<RefCell<Vec<u8>>>,
}

impl Output {
    /// Prints `answer` and a line end.
    pub fn line(&mut self, answer: impl Display) -> Result<()> {
        // `writeln!` would take the line end through the formatter too.
        write!(self, "{answer}")?;
        self.byte(b'\n')
    }

    /// Prints `answer`, or `otherwise` if there is none, and a line end.
    pub fn line_or(&mut self, answer: Option<impl Display>, otherwise: impl Display) -> Result<()> {
        match answer {
            Some(answer) => self.line(answer),
            None => self.line(otherwise),
        }
    }

    /// Makes `write!(output, ..)?` and `writeln!(output, "{area:.6}")?` work, with no import.
    #[inline]
    pub fn write_fmt(&mut self, text: Arguments) -> Result<()> {
        Write::write_fmt(self, text).map_err(Error::writing)
    }

    /// Sends what is buffered now.
    pub fn flush(&mut self) -> Result<()> {
        Write::flush(self).map_err(Error::writing)
    }

    #[inline]
    pub(super) fn byte(&mut self, byte: u8) -> Result<()> {
        (self.append(|bytes| bytes.push(byte))).map_err(Error::writing)
    }

    /// Lets `write` add to the buffer in place.
    #[inline]
    pub(super) fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let mut bytes = self.buffer.borrow_mut();
        write(&mut bytes);
        if bytes.len() < CHUNK_BYTES {
            return Ok(());
        }
        drop(bytes);
        Write::flush(self)
    }
}

/// For code that takes any writer.
impl Write for Output {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.write_all(text).map(|()| text.len())
    }

    #[inline]
    fn write_all(&mut self, text: &[u8]) -> io::Result<()> {
        self.append(|bytes| bytes.extend_from_slice(text))
    }

    /// Locks standard output only meanwhile, so that another thread's `println!` gets its turn.
    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        let mut bytes = self.buffer.borrow_mut();
        let written = io::stdout().write_all(&bytes);
        bytes.clear();
        written.and_then(|()| io::stdout().flush())
    }
}

/// Keeps the answers that came before a panic.
impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
