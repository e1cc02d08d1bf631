//! Bytes for a program to read.

use std::fs::File;
use std::io::{self, Seek, Write};

/// A temporary file that reads as `bytes`. Unlike a pipe, it needs no thread to fill it.
pub fn input_file(bytes: &[u8]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    file.rewind()?;
    Ok(file)
}
