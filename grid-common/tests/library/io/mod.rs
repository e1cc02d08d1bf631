//! Reading and printing.

mod errors;
mod lines;
mod maps;
mod marks;
mod running;
mod untidy;
mod values;

use grid_common::{Input, Result};
use std::io::{self, Cursor, Read};

const BUFFER_BYTES: usize = 1 << 16;

fn input(text: impl AsRef<[u8]> + 'static) -> Input {
    Input::new(Cursor::new(text))
}

#[track_caller]
fn complaint<T>(result: Result<T>) -> String {
    result.err().expect("an error").to_string()
}

/// Reads a typical problem: `rows columns health`, then a map with one `S` and at most one `B`.
/// Gives it back in its clean form.
fn read_problem(reader: impl Read + 'static) -> Result<String> {
    let mut input = Input::new(reader);
    let (rows, columns) = input.size()?;
    let health: u8 = input.number("the health")?;
    let map = input.grid((rows, columns), b".#SB")?;
    input.end()?;
    map.only(b'S')?;
    map.optional(b'B')?;
    Ok(format!("{rows} {columns} {health}\n{map}\n"))
}

/// Gives at most `chunk` bytes at a time, as a slow pipe does, with a signal before each.
struct Trickle {
    bytes: Cursor<Vec<u8>>,
    chunk: usize,
    interrupted: bool,
}

impl Trickle {
    fn new(bytes: Vec<u8>, chunk: usize) -> Self {
        Self {
            bytes: Cursor::new(bytes),
            chunk,
            interrupted: false,
        }
    }
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let length = self.chunk.min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

struct Unplugged;

impl Read for Unplugged {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Other, "unplugged"))
    }
}
