//! How `cargo xtask stress` talks to the executable of a problem's `tests/stress.rs`.
//!
//! An environment variable gives the executable a role in place of its usual test. It replies on
//! standard output, among whatever else the test harness prints there.

use super::Request;
use process::Program;
use std::io::{self, BufRead, Write};

/// Holds [`REFERENCE`], or else a generator's seed.
pub const ROLE_VARIABLE: &str = "XTASK_STRESS_ROLE";
/// The role that replies to the whole of standard input with its answer, if there is a reference.
pub const REFERENCE: &str = "reference";
/// A generator replies to each byte of its standard input, which is an index into these.
pub const REQUESTS: [Request; 3] = [Request::Fresh, Request::Simplify, Request::Complicate];

const REPLY_MARK: &str = "xtask-stress-reply ";

pub fn in_role(test: Program, role: &str) -> Program {
    let test = test.with_args(["--exact", "stress", "--nocapture"]);
    test.with_env(ROLE_VARIABLE, role)
}

/// Writes a reply to standard output.
pub fn send(reply: Option<&str>) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match reply {
        Some(text) => write!(stdout, "\n{REPLY_MARK}{}\n{text}", text.len())?,
        None => writeln!(stdout, "\n{REPLY_MARK}none")?,
    }
    stdout.flush()
}

/// Reads the next reply.
pub fn receive(mut reader: impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut lines = reader.by_ref().lines().map_while(Result::ok);
    let header = lines.find_map(|line| Some(line.strip_prefix(REPLY_MARK)?.parse()));
    let Ok(length) = header.ok_or(io::ErrorKind::UnexpectedEof)? else {
        return Ok(None);
    };
    let mut reply = vec![0; length];
    reader.read_exact(&mut reply)?;
    Ok(Some(reply))
}
