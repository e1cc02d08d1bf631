//! Buffered output.

use super::{Error, Result};
use std::cell::RefCell;
use std::fmt::{Arguments, Display};
use std::io::Write;
use std::rc::Rc;

const CAPACITY: usize = 1 << 16;

/// Buffered output. [`run`](crate::run) flushes it before the input waits, and at the
/// end. Each method takes O(bytes written).
///
/// ```no_run
/// # grid_common::run(|_, output| {
/// output.print((1, 2))?;
/// writeln!(output, "{:.3}", 0.5)?;
/// # Ok(()) });
/// ```
pub struct Output(Rc<RefCell<Buffer>>);

/// What is not sent yet, shared with the input. Unlike a `BufWriter`, it lets digits be written
/// in place.
struct Buffer {
    unsent: Vec<u8>,
    writer: Box<dyn Write>,
}

impl Output {
    pub(super) fn new(writer: impl Write + 'static) -> Self {
        let (unsent, writer) = (Vec::new(), Box::new(writer));
        Self(Rc::new(RefCell::new(Buffer { unsent, writer })))
    }

    /// Another handle on the same buffer.
    pub(super) fn share(&self) -> Self {
        Self(self.0.clone())
    }

    /// Prints `answer` and a line end. It is std's `Display` that decides, so unlike
    /// [`print`](Self::print), this keeps the sign of -0.0.
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// output.line(true)?; // true
    /// # Ok(()) });
    /// ```
    pub fn line(&mut self, answer: impl Display) -> Result<()> {
        writeln!(self, "{answer}")
    }

    /// Prints `answer`, or `otherwise` if there is none, and a line end.
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// output.line_or(None::<u64>, "impossible")?; // impossible
    /// # Ok(()) });
    /// ```
    pub fn line_or(&mut self, answer: Option<impl Display>, otherwise: impl Display) -> Result<()> {
        match answer {
            Some(answer) => self.line(answer),
            None => self.line(otherwise),
        }
    }

    /// Makes `write!(output, ..)?` and `writeln!(output, "{area:.6}")?` work, with no import.
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// write!(output, "Case #{}: ", 1)?;
    /// writeln!(output, "{:.2}", 2.0 / 3.0)?; // Case #1: 0.67
    /// # Ok(()) });
    /// ```
    #[inline]
    pub fn write_fmt(&mut self, text: Arguments) -> Result<()> {
        // Writing to a vector cannot fail.
        self.append(|unsent| drop(unsent.write_fmt(text)))
    }

    /// Sends what is buffered now.
    /// An interactive problem needs no such call: see [`run`](crate::run).
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// output.print("thinking")?;
    /// output.flush()?;
    /// # Ok(()) });
    /// ```
    pub fn flush(&mut self) -> Result<()> {
        // The buffer is in use if the input is read by the `Display` of what is being printed.
        if let Ok(Buffer { unsent, writer }) = self.0.try_borrow_mut().as_deref_mut() {
            let written = writer.write_all(unsent.drain(..).as_slice());
            written.and(writer.flush()).map_err(Error::writing)?;
        }
        Ok(())
    }

    /// Lets `write` add to the buffer in place.
    #[inline]
    pub(super) fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Result<()> {
        let mut buffer = self.0.borrow_mut();
        write(&mut buffer.unsent);
        if buffer.unsent.len() < CAPACITY {
            return Ok(());
        }
        drop(buffer);
        self.flush()
    }
}

/// Keeps the answers that came before a panic.
impl Drop for Output {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
