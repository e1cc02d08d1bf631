//! Buffered output.

mod print;
mod textual;

pub use print::{Printable, Shown};

use crate::{Error, Result};
use std::cell::RefCell;
use std::fmt::{Arguments, Display};
use std::io::{ErrorKind, Write};
use std::rc::Rc;

const CAPACITY: usize = 1 << 16;

/// Buffered output. [`run`](crate::run()) flushes it before the input waits, and at the
/// end. Each method takes O(bytes written).
///
/// ```
/// let printed = grid_common::run_on_text("", |_, output| {
///     output.print((1, 2))?;
///     writeln!(output, "{:.3}", 0.5)
/// })?;
/// assert_eq!(printed, "1 2\n0.500\n");
/// # Ok::<(), grid_common::Error>(())
/// ```
pub struct Output(Rc<RefCell<Buffer>>);

/// What is not sent yet, shared with the input. Unlike a `BufWriter`, it lets digits be written
/// in place.
struct Buffer {
    unsent: Vec<u8>,
    writer: Box<dyn Write>,
}

impl Output {
    pub(crate) fn new(writer: impl Write + 'static) -> Self {
        Self(Rc::new(RefCell::new(Buffer {
            unsent: Vec::new(),
            writer: Box::new(writer),
        })))
    }

    /// Another handle on the same buffer.
    pub(crate) fn share(&self) -> Self {
        Self(self.0.clone())
    }

    /// Prints `answer` and a line end. It is std's `Display` that decides, so unlike
    /// [`print`](Self::print), this keeps the sign of -0.0.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| output.line(true))?;
    /// assert_eq!(printed, "true\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn line(&mut self, answer: impl Display) -> Result<()> {
        write!(self, "{answer}")?;
        self.bytes(b"\n")
    }

    /// Prints `answer`, or `otherwise` if there is none, and a line end.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| output.line_or(None::<u64>, "impossible"))?;
    /// assert_eq!(printed, "impossible\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn line_or(&mut self, answer: Option<impl Display>, otherwise: impl Display) -> Result<()> {
        match answer {
            Some(answer) => self.line(answer),
            None => self.line(otherwise),
        }
    }

    /// Makes `write!(output, ..)?` and `writeln!(output, "{area:.6}")?` work, with no import.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| {
    ///     write!(output, "Case #{}: ", 1)?;
    ///     writeln!(output, "{:.2}", 2.0 / 3.0)
    /// })?;
    /// assert_eq!(printed, "Case #1: 0.67\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline]
    pub fn write_fmt(&mut self, text: Arguments) -> Result<()> {
        // Writing to a vector cannot fail.
        self.append(|unsent| drop(unsent.write_fmt(text)))
    }

    /// Sends what is buffered now.
    /// An interactive problem needs no such call: see [`run`](crate::run()).
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| {
    ///     output.print("thinking")?;
    ///     output.flush()
    /// })?;
    /// assert_eq!(printed, "thinking\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn flush(&mut self) -> Result<()> {
        // The buffer is in use if the input is read by the `Display` of what is being printed.
        if let Ok(Buffer { unsent, writer }) = self.0.try_borrow_mut().as_deref_mut() {
            let written = writer.write_all(unsent.drain(..).as_slice());
            written.and(writer.flush()).map_err(|cause| Error {
                closed_pipe: cause.kind() == ErrorKind::BrokenPipe,
                ..Error::cannot("write the output", cause)
            })?;
        }
        Ok(())
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.append(|unsent| unsent.extend_from_slice(bytes))
    }

    /// Lets `write` add to the buffer in place.
    #[inline]
    fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Result<()> {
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
