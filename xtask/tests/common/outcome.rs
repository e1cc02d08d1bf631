//! What a command did.

use super::assert_contains;
use std::process::Command;

pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Runs `command` to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn succeeded(&self) -> bool {
        self.code == Some(0)
    }

    /// Standard output, then standard error.
    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    /// Checks the exit status, and that each phrase is on one of the two streams.
    #[track_caller]
    pub fn assert(&self, code: i32, phrases: &[&str]) -> &Self {
        let text = self.text();
        assert_eq!(self.code, Some(code), "{text}");
        for phrase in phrases {
            assert_contains(&text, phrase);
        }
        self
    }
}
