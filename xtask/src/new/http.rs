//! Just enough HTTP to take one post from a browser extension, and none from a web page.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

const MAX_HEAD_BYTES: usize = 16 << 10;
const MAX_BODY_BYTES: usize = 16 << 20;
/// For a whole connection, so that one that drips bytes ends too.
const PATIENCE: Duration = Duration::from_secs(5);

const EXTENSION_SCHEMES: &[&str] = &["chrome-extension", "moz-extension", "safari-web-extension"];
const LOOPBACK_HOSTS: &[&str] = &["localhost", "127.0.0.1", "[::1]"];

pub struct Connection {
    stream: TcpStream,
    deadline: Instant,
}

pub struct Refusal {
    status: &'static str,
    pub reason: String,
}

impl Connection {
    pub fn new(stream: TcpStream) -> Self {
        let deadline = Instant::now() + PATIENCE;
        Self { stream, deadline }
    }

    /// Whether nothing comes at all. Browsers open spare connections, which are no mistake.
    pub fn is_unused(&self) -> bool {
        let first = self.arm().and_then(|()| self.stream.peek(&mut [0]));
        !matches!(first, Ok(1))
    }

    /// The body of the request, if it may be trusted.
    pub fn read_post(&mut self) -> Result<Vec<u8>, Refusal> {
        let mut received = Vec::new();
        let (head, length) = loop {
            let mut chunk = [0; 1024];
            match self.read(&mut chunk)? {
                0 => return Err(Refusal::malformed("it ends within its headers")),
                count => received.extend_from_slice(&chunk[..count]),
            }
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&received).map_err(Refusal::malformed)? {
                httparse::Status::Complete(head) => break (head, admit(&request)?),
                _ => require(
                    received.len() < MAX_HEAD_BYTES,
                    "431 Request Header Fields Too Large",
                    "its headers are too long",
                )?,
            }
        };
        let mut body = Vec::new();
        (received[head..].chain(self).take(length as u64)).read_to_end(&mut body)?;
        match body.len() == length {
            true => Ok(body),
            false => Err(Refusal::malformed("it ends within its body")),
        }
    }

    /// The extension does not wait long, and a client that has left needs no reply.
    pub fn accept(self) {
        let _ = self.reply("200 OK", "");
    }

    pub fn refuse(mut self, refusal: &Refusal) {
        let _ = self.reply(refusal.status, &refusal.reason);
        // Closing with bytes unread resets the connection, which can lose the reply.
        let _ = io::copy(&mut self, &mut io::sink());
    }

    fn reply(&self, status: &str, body: &str) -> io::Result<()> {
        let reply = format!(
            "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
             Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        self.stream.set_write_timeout(Some(PATIENCE))?;
        (&self.stream).write_all(reply.as_bytes())?;
        self.stream.shutdown(Shutdown::Write)
    }

    /// Makes the next read give up at the deadline.
    fn arm(&self) -> io::Result<()> {
        match self.deadline.saturating_duration_since(Instant::now()) {
            Duration::ZERO => Err(io::ErrorKind::TimedOut.into()),
            left => self.stream.set_read_timeout(Some(left)),
        }
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.arm()?;
        self.stream.read(buffer)
    }
}

/// Checks the head of a request, and gives the length of its body.
///
/// A page on another site can post JSON only after an `OPTIONS` request, which fails here.
/// One that points its own domain at this machine shows in `Host`. Both show in `Origin`.
fn admit(request: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        let mut found = request
            .headers
            .iter()
            .filter(|it| it.name.eq_ignore_ascii_case(name));
        match (found.next(), found.next()) {
            (first, None) => Ok(first.map(|it| String::from_utf8_lossy(it.value).to_lowercase())),
            _ => Err(Refusal::malformed(format!("it repeats {name}"))),
        }
    };
    let is_post = request.method == Some("POST");
    require(is_post, "405 Method Not Allowed", "it is not a POST")?;

    let host = header("Host")?.unwrap_or_default();
    let host = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => &host,
    };
    require(
        LOOPBACK_HOSTS.contains(&host),
        "403 Forbidden",
        "its Host is not localhost",
    )?;

    let from_extension = header("Origin")?.is_none_or(|origin| {
        (origin.split_once("://")).is_some_and(|(scheme, _)| EXTENSION_SCHEMES.contains(&scheme))
    });
    require(from_extension, "403 Forbidden", "it comes from a web page")?;

    let kind = header("Content-Type")?.unwrap_or_default();
    let is_json = kind.split(';').next().map(str::trim) == Some("application/json");
    require(
        is_json,
        "415 Unsupported Media Type",
        "it is not application/json",
    )?;

    let length = header("Content-Length")?.and_then(|length| length.parse().ok());
    let length = length.ok_or_else(|| Refusal::new("411 Length Required", "it gives no length"))?;
    let too_large = format!("it is larger than {} MiB", MAX_BODY_BYTES >> 20);
    require(
        length <= MAX_BODY_BYTES,
        "413 Content Too Large",
        &too_large,
    )?;
    Ok(length)
}

fn require(holds: bool, status: &'static str, otherwise: &str) -> Result<(), Refusal> {
    holds
        .then_some(())
        .ok_or_else(|| Refusal::new(status, otherwise))
}

impl Refusal {
    pub fn new(status: &'static str, reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self { status, reason }
    }

    pub fn malformed(reason: impl ToString) -> Self {
        Self::new("400 Bad Request", reason)
    }
}

impl From<io::Error> for Refusal {
    fn from(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => {
                Self::new("408 Request Timeout", "it is too slow")
            }
            _ => Self::malformed(cause),
        }
    }
}
