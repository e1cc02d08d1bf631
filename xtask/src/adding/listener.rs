//! Receives the problems that Competitive Companion posts.

use super::companion::{Post, printable};
use crate::style::print_warning;
use anstream::println;
use anyhow::{Context, Result, bail};
use oxhttp::Server;
use oxhttp::model::header::{CONNECTION, CONTENT_TYPE, HOST, HeaderValue, ORIGIN};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use std::io::ErrorKind::{AddrInUse, PermissionDenied};
use std::io::{BufReader, Read};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::time::Duration;

/// The extension posts to all of these.
const PORTS: &[u16] = &[1327, 4244, 6174, 10042, 10043, 10045, 27121];
const MAX_BODY_BYTES: u64 = 16 << 20;
const READ_TIMEOUT: Duration = Duration::from_secs(5);
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension", "moz-extension", "safari-web-extension"];
const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];

/// Listens on `port`, or else on a free one that the extension posts to, and says where.
/// Every post goes to `deliver`, on another thread, which should only queue it.
pub fn listen(port: Option<u16>, deliver: impl Fn(Post) + Send + Sync + 'static) -> Result<()> {
    let addresses = free_addresses(port.as_ref().map_or(PORTS, std::slice::from_ref))?;
    let mut server = Server::new(move |request| {
        let mut response = Response::new(Body::empty());
        let close = HeaderValue::from_static("close");
        response.headers_mut().insert(CONNECTION, close);
        match read_post(request) {
            Ok(post) => deliver(post),
            Err((status, reason)) => {
                print_warning(&format!("refused a request: {}", printable(&reason)));
                *response.status_mut() = status;
            }
        }
        response
    });
    for &address in &addresses {
        server = server.bind(address);
    }
    let server = server.with_global_timeout(READ_TIMEOUT);
    server.spawn().context("cannot listen")?;
    for address in addresses {
        println!("Listening on {address}");
    }
    println!("Click Competitive Companion's plus on a problem or a contest. Ctrl-C stops.");
    Ok(())
}

/// A page on another site can post JSON only after an `OPTIONS` request, which fails here.
/// One that points its own domain at this machine shows in `Host`. Both show in `Origin`.
fn read_post(request: &mut Request<Body>) -> Result<Post, (StatusCode, String)> {
    let values = |name| {
        let headers = request.headers().get_all(name).iter();
        headers.map(|header| header.to_str().unwrap_or_default().to_lowercase())
    };
    let is_local = |host: String| {
        let without_port = host.trim_end_matches(char::is_numeric).strip_suffix(':');
        LOOPBACK_HOSTS.contains(&without_port.unwrap_or(&host))
    };
    let is_extension = |origin: String| {
        let scheme = origin.split("://").next().unwrap_or_default();
        EXTENSION_SCHEMES.contains(&scheme)
    };
    let is_json = |kind: String| kind.split(';').next().map(str::trim) == Some("application/json");
    let (status, reason) = if request.method() != Method::POST {
        (StatusCode::METHOD_NOT_ALLOWED, "it is not a POST")
    } else if !values(HOST).any(is_local) {
        (StatusCode::FORBIDDEN, "its Host is not localhost")
    } else if !values(ORIGIN).all(is_extension) {
        (StatusCode::FORBIDDEN, "it comes from a web page")
    } else if !values(CONTENT_TYPE).any(is_json) {
        (StatusCode::UNSUPPORTED_MEDIA_TYPE, "it is not JSON")
    } else if request.body().len() > Some(MAX_BODY_BYTES) {
        (StatusCode::PAYLOAD_TOO_LARGE, "it is larger than 16 MiB")
    } else {
        let body = BufReader::new(request.body_mut().take(MAX_BODY_BYTES));
        let complaint = |cause| format!("it is not a problem: {cause}");
        return serde_json::from_reader(body)
            .map_err(|cause| (StatusCode::BAD_REQUEST, complaint(cause)));
    };
    Err((status, reason.to_owned()))
}

/// The first of `ports` that is free on both addresses that `localhost` can mean.
fn free_addresses(ports: &[u16]) -> Result<Vec<SocketAddr>> {
    for &port in ports {
        let v4 = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            // Windows denies the ports that it has set aside.
            Err(cause) if matches!(cause.kind(), AddrInUse | PermissionDenied) => continue,
            bound => bound
                .with_context(|| format!("cannot listen on port {port}"))?
                .local_addr()?,
        };
        match TcpListener::bind((Ipv6Addr::LOCALHOST, v4.port())) {
            Ok(v6) => return Ok(vec![v4, v6.local_addr()?]),
            Err(cause) if cause.kind() == AddrInUse => continue,
            // The machine has no IPv6.
            Err(_) => return Ok(vec![v4]),
        }
    }
    bail!(
        "no port of {ports:?} is free: give another with --port, and add it in the extension's options"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_busy_on_either_address_is_passed_over() {
        for address in free_addresses(&[0]).unwrap() {
            let holder = TcpListener::bind((address.ip(), 0)).unwrap();
            let busy = holder.local_addr().unwrap().port();
            assert!(
                free_addresses(&[busy])
                    .unwrap_err()
                    .to_string()
                    .contains("--port")
            );
            for address in free_addresses(&[busy, 0]).unwrap() {
                assert!(address.ip().is_loopback() && address.port() != busy);
            }
        }
    }
}
