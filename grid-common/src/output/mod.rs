//! Buffered output.

mod print;
#[cfg(not(bundled))]
mod sink;
mod textual;

pub use print::{Printable, Shown};

use crate::{Error, Result};
use std::cell::RefCell;
use std::fmt::{Arguments, Display};
use std::io::{BufWriter, Write};
use std::rc::Rc;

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
pub struct Output(pub(crate) Rc<RefCell<BufWriter<Box<dyn Write>>>>);

impl Output {
    pub(crate) fn new(writer: impl Write + 'static) -> Self {
        #[cfg(not(bundled))]
        let writer = sink::Sink(writer);
        let buffer = BufWriter::with_capacity(1 << 16, Box::new(writer) as _);
        Self(Rc::new(RefCell::new(buffer)))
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
    pub fn write_fmt(&mut self, text: Arguments) -> Result<()> {
        self.0.borrow_mut().write_fmt(text).map_err(Error)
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
        let buffer = self.0.try_borrow_mut();
        buffer.map_or(Ok(()), |mut buffer| buffer.flush().map_err(Error))
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.borrow_mut().write_all(bytes).map_err(Error)
    }
}
