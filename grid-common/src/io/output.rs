//! Buffered standard output.

use super::{Error, Result};
use std::cell::RefCell;
use std::fmt::{Arguments, Display};
use std::io::{self, Write};
use std::rc::Rc;

const CAPACITY: usize = 1 << 16;

/// Buffered standard output. [`run`](crate::run) flushes it before the input waits, and at the
/// end. Each method takes O(bytes written).
pub struct Output(pub(super) Rc<RefCell<Buffer>>);

/// What is not sent yet, shared with the input. Unlike a `BufWriter`, it lets digits be written
/// in place.
#[derive(Default)]
pub(super) struct Buffer(Vec<u8>);

impl Output {
    /// Prints `answer` and a line end.
    pub fn line(&mut self, answer: impl Display) -> Result<()> {
        let mut out = self.0.borrow_mut();
        // `writeln!` would take the line end through the formatter too.
        let written = write!(out, "{answer}").and_then(|()| out.write(b"\n"));
        written.map(drop).map_err(Error::writing)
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
        self.0.borrow_mut().write_fmt(text).map_err(Error::writing)
    }

    /// Sends what is buffered now.
    pub fn flush(&mut self) -> Result<()> {
        // The buffer is in use if the input is read by the `Display` of what is being printed.
        match self.0.try_borrow_mut() {
            Ok(mut out) => out.flush().map_err(Error::writing),
            Err(_) => Ok(()),
        }
    }

    /// Lets `write` add to the buffer in place.
    #[inline]
    pub(super) fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Result<()> {
        let mut buffer = self.0.borrow_mut();
        write(&mut buffer.0);
        if buffer.0.len() < CAPACITY {
            return Ok(());
        }
        buffer.flush().map_err(Error::writing)
    }
}

impl Write for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend_from_slice(bytes);
        if self.0.len() >= CAPACITY {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    /// Locks standard output only meanwhile, so that another thread's `println!` gets its turn.
    fn flush(&mut self) -> io::Result<()> {
        let written = io::stdout().write_all(self.0.drain(..).as_slice());
        written.and(io::stdout().flush())
    }
}

/// Keeps the answers that came before a panic.
impl Drop for Buffer {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
