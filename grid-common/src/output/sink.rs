//! The part of the output that a bundle leaves out.

use crate::error::cannot;
use std::io::{Result, Write};

/// A writer whose errors say that it was the output that failed.
pub struct Sink<W>(pub W);

impl<W: Write> Write for Sink<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let written = self.0.write(bytes);
        written.map_err(|cause| cannot("write the output", cause))
    }

    fn flush(&mut self) -> Result<()> {
        let flushed = self.0.flush();
        flushed.map_err(|cause| cannot("write the output", cause))
    }
}
