//! A running `cargo xtask watch`.

use crate::common::{DEADLINE, Outcome, assert_contains};
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

pub struct Watch {
    child: Child,
    lines: Receiver<String>,
    address: String,
}

impl Watch {
    /// `command` is xtask with `watch` and any flags. Returns once it is watching.
    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        command
            .args(["--port", "0"])
            .process_group(0)
            .stdin(Stdio::piped());
        let child = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let mut printed = BufReader::new(reader).lines().map_while(Result::ok);
        thread::spawn(move || printed.try_for_each(|line| sender.send(line)));
        let mut watch = Self {
            child,
            lines,
            address: String::new(),
        };
        watch.address = watch
            .until("Listening on ")
            .split_whitespace()
            .last()
            .unwrap()
            .to_owned();
        watch.until("Type a line");
        watch
    }

    /// All that it prints up to the line with `phrase`.
    #[track_caller]
    pub fn until(&self, phrase: &str) -> String {
        let mut said = String::new();
        while !said.contains(phrase) {
            match self.lines.recv_timeout(DEADLINE) {
                Ok(line) => said += &(line + "\n"),
                Err(_) => panic!("no {phrase:?} in:\n{said}"),
            }
        }
        said
    }

    /// All that it prints up to the end of a run, which must hold each of `phrases`.
    #[track_caller]
    pub fn run_says(&self, phrases: &[&str]) -> String {
        let said = self.until("Watching.");
        phrases
            .iter()
            .for_each(|phrase| assert_contains(&said, phrase));
        said
    }

    pub fn type_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn post(&self, problem: &serde_json::Value) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let body = problem.to_string();
        let head = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
        write!(
            stream,
            "{head}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
        assert_contains(&io::read_to_string(stream).unwrap(), " 200 ");
    }

    /// Makes all that `save` does one burst, however slow the machine is.
    pub fn all_at_once(&self, save: impl FnOnce()) {
        self.signal("STOP");
        save();
        self.signal("CONT");
    }

    pub fn press_ctrl_c(&mut self) {
        self.signal("INT");
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
    }

    /// Signals its whole process group, as a terminal does.
    fn signal(&self, signal: &str) {
        let kill = format!("kill -s {signal} -- -{}", self.child.id());
        Outcome::of(Command::new("sh").args(["-c", &kill])).assert(0, &[]);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
