//! How `cargo xtask stress` talks to the executable of a problem's `tests/stress.rs`.
//!
//! An environment variable gives the executable a [`Role`] in place of its usual test.
//! It replies on standard output, among whatever else the test harness prints there.

use process::Program;
use std::env;
use std::io::{self, BufRead, Write};

/// Asks the generator for a new input.
pub const NEXT: &str = "next";
/// Says that the last input failed, and asks for a simpler one.
pub const SIMPLIFY: &str = "simplify";
/// Says that the last input was too simple to fail, and asks for another.
pub const COMPLICATE: &str = "complicate";

const ROLE_VARIABLE: &str = "XTASK_STRESS_ROLE";
const REPLY_MARK: &str = "xtask-stress-reply ";

/// What the executable is started for.
#[derive(Clone, Copy, Debug)]
pub enum Role {
    /// Replies to each request, a line of standard input, with an input if it has one.
    Generator {
        /// Decides the inputs.
        seed: u64,
    },
    /// Replies to the whole of standard input with its answer, if there is a reference.
    Reference,
}

impl Role {
    /// The command that starts the test executable in this role.
    pub fn program(self, test: Program) -> Program {
        let value = match self {
            Self::Generator { seed } => seed.to_string(),
            Self::Reference => "reference".to_owned(),
        };
        test.with_args(["--exact", "stress", "--nocapture"])
            .with_env(ROLE_VARIABLE, value)
    }

    /// The role that this process was started in, if any.
    pub fn of_this_process() -> Option<Self> {
        match env::var(ROLE_VARIABLE).ok()?.as_str() {
            "reference" => Some(Self::Reference),
            seed => seed.parse().ok().map(|seed| Self::Generator { seed }),
        }
    }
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
pub fn receive(mut reader: impl BufRead) -> io::Result<Option<String>> {
    let header = reader.by_ref().lines().find_map(|line| match line {
        Ok(line) => Some(Ok(line.strip_prefix(REPLY_MARK)?.to_owned())),
        Err(error) => Some(Err(error)),
    });
    let header = header.ok_or(io::ErrorKind::UnexpectedEof)??;
    let length = header.parse().ok();
    (length.map(|length| io::read_to_string(reader.take(length)))).transpose()
}
