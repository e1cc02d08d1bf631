//! `cargo xtask new --listen`, over a real loopback socket on a port that the system picks.

use super::{Sandbox, assert_contains, entries};
use crate::common::{DEADLINE, wait_until};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::{Child, ChildStdout, Stdio};
use std::{io, thread};

#[test]
fn a_problem_arrives_with_its_samples_and_limits() {
    let sandbox = Sandbox::with_old_problem();
    let listener = Listener::start(&sandbox);
    assert_eq!(listener.send(&post(&problem("A. Frozen Pond", 1))), 200);

    assert_contains(&listener.finish(0), "a-frozen-pond/src/main.rs");
    assert_contains(&sandbox.read("Cargo.toml"), "\"a-frozen-pond\",");
    assert_contains(
        &sandbox.read("a-frozen-pond/Cargo.toml"),
        "url = \"https://example.com/14\"\ntime-limit = 2.5\nmemory-limit = 256\n",
    );
    assert_eq!(sandbox.read("testdata/a-frozen-pond/sample-1.in"), "1 2\n");
    assert_eq!(sandbox.read("testdata/a-frozen-pond/sample-2.ans"), "9\n");
}

#[test]
fn a_contest_arrives_on_every_address_and_each_title_gets_a_name() {
    let sandbox = Sandbox::with_old_problem();
    let listener = Listener::start(&sandbox);
    let titles = ["迷宫", "迷宫", "Old One", "Loop", "???"];
    thread::scope(|scope| {
        for (index, address) in (0..titles.len()).zip(listener.addresses.iter().cycle()) {
            assert!(address.ip().is_loopback());
            let mut problem = problem(titles[index], titles.len());
            problem["url"] = json!(format!("https://example.com/{index}"));
            problem["tests"][0]["input"] = json!(index.to_string());
            let request = post(&problem);
            scope.spawn(move || assert_eq!(send(address, &request), 200));
        }
    });

    listener.finish(0);
    for name in ["mi-gong", "mi-gong-2", "old-one-2", "loop-2", "problem"] {
        assert_contains(&sandbox.read("Cargo.toml"), &format!("\"{name}\","));
        assert_eq!(entries(&sandbox.path("testdata").join(name)).count(), 4);
    }
}

#[test]
fn posted_text_stays_text() {
    let sandbox = Sandbox::with_old_problem();
    let mut problem = problem("../x\"\nbuild = \"y\" \x1b]0;\x07\u{9b}\u{202e}", 1);
    problem["url"] = json!("\"\nchecker = \"z\"");
    let said = add(&sandbox, &problem, 0);
    assert_contains(&said, "from \"../x\"build = \"y\" ]0;\": ");
    let name = said.split(' ').nth(1).unwrap();
    assert!(name.starts_with("x-build-y"), "{name}");
    let manifest: toml_edit::DocumentMut =
        sandbox.read(format!("{name}/Cargo.toml")).parse().unwrap();
    assert!(manifest["package"].get("build").is_none());
    assert_eq!(
        sandbox.settings(name).keys.url.unwrap(),
        "\"checker = \"z\""
    );
    let template = include_str!("../../templates/main.rs");
    assert_eq!(sandbox.read(format!("{name}/src/main.rs")), template);
}

#[test]
fn an_unusual_problem_is_added_with_warnings() {
    let sandbox = Sandbox::with_old_problem();
    let mut problem = problem("Odd", 1);
    problem["interactive"] = json!(true);
    problem["timeLimit"] = json!(0);
    problem["memoryLimit"] = json!(null);
    let said = add(&sandbox, &problem, 0);
    assert_contains(&said, "odd is interactive");
    assert_eq!(
        sandbox.read("odd/Cargo.toml").matches("# assumed").count(),
        2
    );
    assert!(!sandbox.path("testdata/odd/sample-1.in").exists());
    assert!(sandbox.settings("odd").ensure_runnable().is_err());
    assert_contains(&sandbox.read("testdata/odd/sample-2.interaction"), "4 5\n");
}

#[test]
fn a_page_that_was_misread_is_mended_or_doubted() {
    let sandbox = Sandbox::with_old_problem();
    let mut problem = problem("Pond", 1);
    problem["tests"] = json!([{"input": "1\u{2009}2\u{200b}\n", "output": "3\u{a0}4&nbsp;5\n"}]);
    problem["memoryLimit"] = json!(2);
    problem["timeLimit"] = json!(3);
    let said = add(&sandbox, &problem, 0);
    assert_contains(&said, "warning: pond has a memory-limit of 2 MB");
    assert_contains(&said, "warning: pond has a time-limit of 3 ms");
    assert_eq!(sandbox.read("testdata/pond/sample-1.in"), "1 2\n");
    assert_eq!(sandbox.read("testdata/pond/sample-1.ans"), "3 4 5\n");
}

#[test]
fn a_problem_that_is_posted_again_is_kept_as_it_is() {
    let sandbox = Sandbox::with_old_problem();
    // Titles of one length get one URL, as a contest on a single page does.
    let listener = Listener::start(&sandbox);
    for title in ["Pond", "Lake", "Pond"] {
        listener.send(&post(&problem(title, 3)));
    }
    assert_contains(&listener.finish(0), "Kept pond");
    assert_eq!(entries(&sandbox.path("testdata")).count(), 3);

    sandbox.write("lake/src/main.rs", "// Half solved.");
    let before = sandbox.contents();
    let listener = Listener::start(&sandbox);
    listener.send(&post(&problem("Lake", 1)));
    assert_contains(&listener.finish(0), "Kept lake");
    assert_eq!(sandbox.contents(), before);

    let mut again = problem("Lake", 1);
    again["url"] = json!("https://example.com/4?locale=en");
    again["tests"]
        .as_array_mut()
        .unwrap()
        .insert(0, json!({"input": "7\n", "output": "8\n"}));
    assert_contains(
        &add(&sandbox, &again, 0),
        "Kept lake, which is \"Lake\" already, and added 1 sample",
    );
    assert_eq!(sandbox.read("testdata/lake/sample-3.ans"), "8\n");
    assert_contains(&add(&sandbox, &problem("Mere", 1), 0), "Created mere");
}

#[test]
fn a_post_that_reaches_two_listeners_is_added_once() {
    let sandbox = Sandbox::with_old_problem();
    let listeners = [(); 2].map(|()| Listener::start(&sandbox));
    for listener in &listeners {
        listener.send(&post(&problem("Pond", 1)));
    }
    let said = listeners.map(|listener| listener.finish(0)).concat();
    assert_contains(&said, "Kept pond");
}

#[test]
fn the_group_tells_the_judge_and_decimals_get_no_tolerance() {
    let sandbox = Sandbox::with_old_problem();
    for (title, group, keys) in [
        ("a", "DOMjudge", "judge = \"domjudge\""),
        ("b", "Virtual Judge - CodeForces", "judge = \"codeforces\""),
    ] {
        let mut problem = problem(title, 1);
        problem["group"] = json!(group);
        problem["tests"][0]["output"] = json!("3.1415926535\n");
        assert!(!add(&sandbox, &problem, 0).contains("warning"));
        assert_contains(&sandbox.read(format!("{title}/Cargo.toml")), keys);
        assert_eq!(sandbox.settings(title).keys.float_tolerance, None);
    }
    assert_contains(&add(&sandbox, &problem("c", 1), 0), "set `judge`");
}

#[test]
fn a_russian_page_of_a_whole_contest_gives_the_problems_own_page_and_no_files() {
    let sandbox = Sandbox::with_old_problem();
    let mut problem = problem("D. Listed", 1);
    problem["url"] = json!("https://codeforces.com/contest/7/problems?locale=ru");
    problem["input"] = json!({"type": "file", "fileName": "стандартный ввод"});
    problem["output"] = json!({"type": "file", "fileName": " Стандартный вывод"});
    add(&sandbox, &problem, 0);
    let keys = sandbox.settings("d-listed").keys;
    assert_eq!(
        keys.url.unwrap(),
        "https://codeforces.com/contest/7/problem/D"
    );
    assert!(keys.input_file.is_none() && keys.output_file.is_none());
}

#[test]
fn named_files_reach_the_manifest_and_the_template_and_are_never_paths() {
    let sandbox = Sandbox::with_old_problem();
    let mut problem = problem("Cows", 1);
    problem["input"] = json!({"type": "file", "fileName": "cows.in"});
    problem["output"] = json!({"type": "file", "fileName": "../cows.out"});
    assert_contains(
        &add(&sandbox, &problem, 1),
        "`../cows.out` is not a plain file name",
    );
    problem["output"]["fileName"] = json!("cows.out");
    add(&sandbox, &problem, 0);
    assert_contains(
        &sandbox.read("cows/Cargo.toml"),
        "input-file = \"cows.in\"\noutput-file = \"cows.out\"",
    );
    assert_contains(
        &sandbox.read("cows/src/main.rs"),
        "run_on_files(\"cows.in\", \"cows.out\", solve)",
    );
    sandbox
        .xtask(&["bundle", "cows"])
        .assert(1, &["still the template"]);
}

#[test]
fn bad_requests_are_refused_and_the_next_good_one_is_taken() {
    let sandbox = Sandbox::with_old_problem();
    let before = sandbox.contents();
    let listener = Listener::start(&sandbox);
    let good = post(&problem("Pond", 1));
    let with = |from, to: &str| good.replacen(from, to, 1);
    let origin = "chrome-extension://abc";
    for (status, request) in [
        (403, with(origin, "https://example.com")),
        (403, with(origin, "http://localhost:8000")),
        (403, with(origin, "null")),
        (403, with("localhost", "example.com")),
        (403, with("localhost", "localhost.example.com")),
        (400, with("Host", "Guest")),
        (405, with("POST", "OPTIONS")),
        (405, with("POST", "GET")),
        (415, with("application/json", "text/plain")),
        (
            415,
            with("application/json", "text/plain; application/json"),
        ),
        (403, with("Host", "Origin: https://example.com\r\nHost")),
        (400, with("Content-Length", "Length")),
        (400, with("\"tests\"", "\"toast\"")),
        (400, with("{", "[")),
        (413, post(&json!("x".repeat(16 << 20)))),
    ] {
        assert_eq!(listener.send(&request), status, "{request}");
    }
    assert_eq!(sandbox.contents(), before);

    assert_eq!(
        listener.send(&with("Origin: chrome-extension://abc\r\n", "")),
        200
    );
    assert_contains(
        &listener.finish(0),
        "refused a request: it comes from a web page",
    );
}

#[test]
fn a_stalled_connection_holds_up_no_other_and_is_dropped() {
    let sandbox = Sandbox::with_old_problem();
    let listener = Listener::start(&sandbox);
    let _silent = connect(&listener.addresses[0]);
    let mut stalled = connect(&listener.addresses[0]);
    stalled.write_all(b"POST / HT").unwrap();

    assert_eq!(listener.send(&post(&problem("First", 2))), 200);
    assert_ne!(status_of(stalled), 200);

    assert_eq!(listener.send(&post(&problem("Second", 2))), 200);
    let said = listener.finish(0);
    assert_contains(&said, "Received 1 of 2; waiting");
    assert!(!said.contains("2 of 2"), "{said}");
}

#[test]
fn posts_are_accepted_while_an_earlier_one_is_written() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.write("target/new.lock", "");
    let lock = std::fs::File::open(sandbox.path("target/new.lock")).unwrap();
    lock.lock().unwrap();
    let listener = Listener::start(&sandbox);

    assert_eq!(listener.send(&post(&problem("Pond", 1))), 200);
    assert_eq!(listener.send(&post(&problem("River", 1))), 200);
    assert!(!sandbox.path("pond").exists());
    lock.unlock().unwrap();
    let said = listener.finish(0);
    assert_contains(&said, "Created pond");
    assert_contains(&said, "Created river");
}

#[test]
fn a_problem_that_cannot_be_added_fails_the_run() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.make_read_only("Cargo.toml");
    let before = sandbox.contents();
    let listener = Listener::start(&sandbox);
    listener.send(&post(&problem("Pond", 1)));

    assert_contains(&listener.finish(1), "cannot add \"Pond\"");
    assert_eq!(sandbox.contents(), before);
}

/// What `new --listen` says of one post, given that it exits with `status`.
fn add(sandbox: &Sandbox, problem: &Value, status: i32) -> String {
    let listener = Listener::start(sandbox);
    listener.send(&post(problem));
    listener.finish(status)
}

fn problem(title: &str, batch_size: usize) -> Value {
    json!({
        "name": title,
        "group": "Practice",
        "url": format!("https://example.com/{}", title.len()),
        "memoryLimit": 256,
        "timeLimit": 2500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "4 5\n", "output": "9\n"}],
        "testType": "single",
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "languages": {},
        "batch": {"id": "one", "size": batch_size},
    })
}

fn post(problem: &Value) -> String {
    let body = problem.to_string();
    format!(
        "POST / HTTP/1.1\r\nHost: localhost:1327\r\nOrigin: chrome-extension://abc\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

struct Listener {
    child: Child,
    stdout: BufReader<ChildStdout>,
    addresses: Vec<SocketAddr>,
}

impl Listener {
    fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.xtask_command(&["new", "--listen", "--port", "0"]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let addresses = (stdout.by_ref().lines())
            .map_while(|line| line.ok()?.strip_prefix("Listening on ")?.parse().ok())
            .collect();
        Self {
            child,
            stdout,
            addresses,
        }
    }

    fn send(&self, request: &str) -> u16 {
        send(&self.addresses[0], request)
    }

    /// What it has printed, given that it exits by itself with `status`.
    fn finish(mut self, status: i32) -> String {
        wait_until("the listener exits", || {
            self.child.try_wait().unwrap().is_some()
        });
        let exit = self.child.wait().unwrap();
        let stderr = self.child.stderr.take().unwrap();
        let said = io::read_to_string(self.stdout.by_ref().chain(stderr)).unwrap();
        assert_eq!(exit.code(), Some(status), "{said}");
        said
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn send(address: &SocketAddr, request: &str) -> u16 {
    let mut stream = connect(address);
    stream.write_all(request.as_bytes()).unwrap();
    // A listener that has its batch may have left already.
    let _ = stream.shutdown(Shutdown::Write);
    status_of(stream)
}

fn connect(address: &SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(DEADLINE)).unwrap();
    stream
}

fn status_of(stream: TcpStream) -> u16 {
    let reply = io::read_to_string(stream).unwrap();
    reply.split(' ').nth(1).expect("a reply").parse().unwrap()
}
