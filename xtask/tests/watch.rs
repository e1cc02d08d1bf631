//! `cargo xtask watch`, through a whole problem: click, edit, paste.

#![cfg(unix)]

mod common;

use common::{Outcome, Sandbox, assert_contains};
use serde_json::json;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

const SOURCE: &str = "round/a-double/src/main.rs";
const BUNDLE: &str = "target/submit/a-double.rs";
const WORKSPACE: &str = "[workspace]
resolver = '2'
members = ['libs/*']
package = { version = '0.1.0', edition = '2021' }
[workspace.dependencies]
grid-common.path = 'libs/grid-common'
itertools.path = 'libs/itertools'
testkit.path = 'libs/testkit'
";

#[test]
fn adds_judges_and_bundles_until_it_is_stopped() {
    let sandbox = contest();
    let mut watch = Watch::start(&sandbox, &["--in", "round"]);
    watch.post_problem();
    watch.until("Created a-double");

    // Editors write a draft, and rename it.
    let save = |expression: &str| {
        let main = format!(
            "fn main() {{
                let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
                eprintln!(\"read {{n}}\");
                println!(\"{{}}\", {expression});
            }}"
        );
        sandbox.write("round/a-double/src/.draft", main);
        fs::rename(
            sandbox.path("round/a-double/src/.draft"),
            sandbox.path(SOURCE),
        )
        .unwrap();
    };
    save("u32::from(n) * grid_common::TWO");
    // The first verdict is about the save, not about the template.
    assert_contains(&watch.until("Watching."), "2 of 2 samples passed");
    assert_contains(&sandbox.read(BUNDLE), "for Rust 2024");

    sandbox.write("libs/grid-common/src/lib.rs", "pub const TWO: u32 = 3;");
    let said = watch.until("Watching.");
    for part in ["WA", "sample-1", "200", "400", "600", "read 200"] {
        assert_contains(&said, part);
    }
    assert!(
        !said.contains("sample-2") && !sandbox.path(BUNDLE).exists(),
        "{said}"
    );

    save("n * 2");
    assert_contains(
        &watch.until("Watching."),
        "attempt to multiply with overflow",
    );
    // The first of these saves the second while it is judged, and neither may be bundled.
    sandbox.write("next.txt", sandbox.read(SOURCE));
    let (next, source) = (sandbox.path("next.txt"), sandbox.path(SOURCE));
    save(&format!(
        "{{ let _ = std::fs::rename({next:?}, {source:?}); u32::from(n) * 2 }}"
    ));
    let said = watch.until("overflow") + &watch.until("Watching.");
    assert!(
        said.contains("2 AC") && !said.contains("samples passed") && !said.contains("the bundle"),
        "{said}"
    );
    // That renamed file was dated anew, so one more round may come before these.
    save("missing");
    watch.until("cannot find value `missing`");
    save("u32::from(n) * 2");
    watch.until("2 of 2 samples passed");

    sandbox.write("round/a-double/Cargo.toml", "[package");
    watch.until("unclosed table");
    assert!(!sandbox.path(BUNDLE).exists());

    let kill = format!("kill -s INT {}", watch.child.id());
    Outcome::of(Command::new("sh").args(["-c", &kill])).assert(0, &[]);
    assert_eq!(watch.child.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(sandbox.path("target/tmp")).unwrap().count(), 0);
}

#[test]
fn an_unknown_name_ends_it_at_once() {
    contest()
        .xtask(&["watch", "zz", "--port", "0"])
        .assert(1, &["no problems"]);
}

/// A workspace whose libraries are stand-ins, so that little has to be built.
fn contest() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", WORKSPACE);
    for name in ["grid-common", "itertools", "testkit"] {
        let manifest = format!("[package]\nname = '{name}'\nedition = '2021'");
        sandbox.write(format!("libs/{name}/Cargo.toml"), manifest);
        sandbox.write(format!("libs/{name}/src/lib.rs"), "pub const TWO: u32 = 2;");
    }
    fs::create_dir_all(sandbox.path("target/tmp")).unwrap();
    sandbox
}

struct Watch {
    child: Child,
    lines: Receiver<String>,
}

impl Watch {
    fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let mut command = sandbox.xtask_command(&[&["watch", "--port", "0"], flags].concat());
        command.env("TMPDIR", sandbox.path("target/tmp"));
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = mpsc::channel();
        let mut printed = BufReader::new(reader).lines().map_while(Result::ok);
        thread::spawn(move || printed.try_for_each(|line| sender.send(line)));
        let child = command.spawn().unwrap();
        Self { child, lines }
    }

    /// All that it prints up to the line with `phrase`.
    #[track_caller]
    fn until(&self, phrase: &str) -> String {
        let mut said = String::new();
        while !said.contains(phrase) {
            match self.lines.recv_timeout(Duration::from_secs(120)) {
                Ok(line) => said += &(line + "\n"),
                Err(_) => panic!("no {phrase:?} in:\n{said}"),
            }
        }
        said
    }

    fn post_problem(&self) {
        let said = self.until("Listening on ");
        let mut stream = TcpStream::connect(said.split_whitespace().last().unwrap()).unwrap();
        let body = json!({
            "name": "A. Double",
            "url": "https://atcoder.jp/contests/abc1/tasks/abc1_a",
            "tests": [{"input": "200\n", "output": "400\n"}, {"input": "1\n", "output": "2\n"}],
            "timeLimit": 2000,
            "memoryLimit": 256,
            "batch": {"id": "one", "size": 1},
        });
        let (body, head) = (
            body.to_string(),
            "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json",
        );
        write!(
            stream,
            "{head}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
        assert_contains(&io::read_to_string(stream).unwrap(), " 200 ");
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
