//! Receives the problems that Competitive Companion posts.

use super::companion::{PORTS, Post, printable};
use super::http::{Connection, Refusal};
use crate::style::print_warning;
use anstream::println;
use anyhow::{Context, Result, bail};
use std::io::ErrorKind::{AddrInUse, PermissionDenied};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// Accepts posts until it is dropped, and refuses them from then on.
pub struct Listener(Inbox);

type Deliver = Box<dyn FnMut(Post) + Send>;

/// Where the posts go, or `None` once nobody takes them.
#[derive(Clone)]
struct Inbox(Arc<Mutex<Option<Deliver>>>);

impl Listener {
    /// Listens on `port`, or else on a free one that the extension posts to, and says where.
    /// Every accepted post goes to `deliver`, on another thread, which should only queue it.
    pub fn start(port: Option<u16>, deliver: impl FnMut(Post) + Send + 'static) -> Result<Self> {
        let inbox = Inbox(Arc::new(Mutex::new(Some(Box::new(deliver)))));
        for socket in bind(port.as_ref().map_or(PORTS, std::slice::from_ref))? {
            println!("Listening on {}", socket.local_addr()?);
            let inbox = inbox.clone();
            thread::spawn(move || serve(&socket, &inbox));
        }
        Ok(Self(inbox))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.lock().take();
    }
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, Option<Deliver>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Takes the first of `ports` that is free on both addresses that `localhost` can mean.
fn bind(ports: &[u16]) -> Result<Vec<TcpListener>> {
    for &port in ports {
        let v4 = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            // Windows denies the ports that it has set aside.
            Err(cause) if matches!(cause.kind(), AddrInUse | PermissionDenied) => continue,
            bound => bound.with_context(|| format!("cannot listen on port {port}"))?,
        };
        match TcpListener::bind((Ipv6Addr::LOCALHOST, v4.local_addr()?.port())) {
            Ok(v6) => return Ok(vec![v4, v6]),
            Err(cause) if cause.kind() == AddrInUse => continue,
            // The machine has no IPv6.
            Err(_) => return Ok(vec![v4]),
        }
    }
    bail!(
        "no port of {ports:?} is free: give another with --port, and add it in the extension's options"
    )
}

/// Gives each connection a thread, so that an idle one holds up no other.
fn serve(socket: &TcpListener, inbox: &Inbox) {
    for stream in socket.incoming() {
        let inbox = inbox.clone();
        let started = stream.and_then(|stream| {
            thread::Builder::new().spawn(move || receive(Connection::new(stream), &inbox))
        });
        if started.is_err() {
            // Out of files or threads, until some connections reach their deadline.
            thread::sleep(Duration::from_millis(100));
        }
    }
}

fn receive(mut connection: Connection, inbox: &Inbox) {
    if connection.is_unused() {
        return;
    }
    let post = connection.read_post().and_then(|body| {
        let malformed =
            |cause| Refusal::malformed(printable(&format!("it is not a problem: {cause}")));
        serde_json::from_slice(&body).map_err(malformed)
    });
    // The lock spans the reply and the delivery, so that no post gets one without the other.
    let refusal = match post.map(|post| (post, inbox.lock())) {
        Ok((post, mut inbox)) => match inbox.as_mut() {
            Some(deliver) => {
                connection.accept();
                return deliver(post);
            }
            None => Refusal::new("503 Service Unavailable", "listening has ended"),
        },
        Err(refusal) => refusal,
    };
    print_warning(&format!("refused a request: {}", refusal.reason));
    connection.refuse(&refusal);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_that_is_busy_on_either_address_is_passed_over() {
        for kept in 0..bind(&[0]).unwrap().len() {
            let holder = bind(&[0]).unwrap().swap_remove(kept);
            let busy = holder.local_addr().unwrap().port();
            assert!(bind(&[busy]).unwrap_err().to_string().contains("--port"));
            for listener in bind(&[busy, 0]).unwrap() {
                let address = listener.local_addr().unwrap();
                assert!(address.ip().is_loopback() && address.port() != busy);
            }
        }
    }
}
