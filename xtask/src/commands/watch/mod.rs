//! `cargo xtask watch`: adds the problems that the browser posts, and judges and bundles on each save.
//!
//! One loop owns the state, the terminal, the bundle's file and the clipboard. A [`worker`] checks
//! the active problem and only reports back. Its result is handed over if no save has come since,
//! by the dates that [`fingerprint`] polls and then by the contents.

mod edits;
mod fingerprint;
mod handover;
mod session;
mod worker;

use crate::adding::{self, Folder, Post};
use crate::style::print_error;
use anstream::println;
use anyhow::Result;
use problems::Workspace;
use process::Cancel;
use session::Session;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

/// How often the files are looked at, unless there are so many that this would keep a CPU busy.
const POLL_INTERVAL: Duration = Duration::from_millis(40);
const IDLE_TO_POLLING_RATIO: u32 = 50;

const COMMANDS: &str = "Type a line: Enter runs again, c copies although a case fails, s submits, and a problem's name, such as C, turns to it.";

/// Add problems from the browser, and judge and bundle the active one on every save
#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  cargo xtask watch --in contests/abc400 --copy\n\n{COMMANDS}"))]
pub struct Args {
    /// The problem to start with [default: this folder's, if any]
    name: Option<String>,
    /// The port to listen on [default: the first free one that the extension posts to]
    #[arg(long)]
    port: Option<u16>,
    /// Put new problems in this folder of the workspace [default: its root]
    #[arg(long = "in", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Keep the active problem's bundle on the clipboard
    #[arg(long)]
    copy: bool,
}

enum Event {
    Posted(Box<Post>),
    Typed(String),
    /// From the worker with this number.
    Worker(u64, worker::Message),
    /// What became of a submit client.
    ClientEnded(String),
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    let first = match workspace.problem_or_current(args.name.as_deref()) {
        Err(error) if args.name.is_some() => return Err(error),
        found => found.ok().cloned(),
    };
    let folder = Folder::of(&workspace, args.folder.as_deref())?;
    let (sender, events) = mpsc::channel();
    let (posts, lines) = (sender.clone(), sender.clone());
    let mut session = Session::new(workspace, args.copy, sender, cancel);
    adding::listen(args.port, move |post| {
        drop(posts.send(Event::Posted(Box::new(post))))
    })?;
    thread::spawn(move || {
        io::stdin()
            .lines()
            .map_while(Result::ok)
            .try_for_each(|it| lines.send(Event::Typed(it)).ok())
    });
    println!(
        "Click Competitive Companion's plus to add a problem, and save one to judge it. Ctrl-C stops."
    );
    println!("{COMMANDS}");
    if let Some(problem) = first {
        session.turn_to(problem);
    }

    let (mut interval, mut last_cost) = (POLL_INTERVAL, Duration::ZERO);
    loop {
        let event = events.recv_timeout(interval);
        // Polling comes first, so that neither an event nor the exit acts on what has been replaced.
        let start = Instant::now();
        session.poll();
        // One slow poll has found a save, and the next must not wait longer for that.
        let cost = start.elapsed();
        interval =
            (cost.min(last_cost) * IDLE_TO_POLLING_RATIO).clamp(POLL_INTERVAL, POLL_INTERVAL * 10);
        last_cost = cost;
        cancel.check()?;
        let outcome = match event {
            Ok(Event::Posted(post)) => adding::add_post(&post, &folder, cancel),
            Ok(Event::Typed(line)) => session.obey(line.trim()),
            Ok(Event::Worker(number, message)) => session.receive(number, message),
            Ok(Event::ClientEnded(news)) => {
                println!("{news}");
                Ok(())
            }
            Err(_) => Ok(()),
        };
        if let Err(error) = outcome {
            print_error(&error);
        }
    }
}
