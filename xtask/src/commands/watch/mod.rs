//! `cargo xtask watch`: adds the problems that the browser posts, and judges and bundles on each save.
//!
//! One loop owns the state and the bundle's file. A [`worker`] checks the active problem and only
//! reports back. Its result is handed over if no save has come since, by the dates that
//! [`fingerprint`] polls and then by the contents.

mod active;
mod edits;
mod fingerprint;
mod handover;
mod session;
mod worker;

use crate::adding::{self, Post};
use crate::style::print_error;
use anstream::println;
use anyhow::Result;
use handover::Handover;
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

const COMMANDS: &str = "Type a line: Enter runs again, `copy` copies although a case fails, `submit` submits, and a problem's letter or name turns to it.";

/// Add problems from the browser, and judge and bundle the active one on every save
#[derive(clap::Args)]
#[command(after_help = format!("Example:\n  cargo xtask watch --in contests/abc400 --copy\n\n{COMMANDS}"))]
pub struct Args {
    /// The problem to start with [default: this folder's, if any]
    name: Option<String>,
    /// The port to listen on [default: the first free one that the extension posts to]
    #[arg(long)]
    port: Option<u16>,
    /// The round's folder: new problems go there, and a letter means one of its own [default: the root]
    #[arg(long = "in", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Keep the active problem's bundle on the clipboard
    #[arg(long)]
    copy: bool,
}

enum Event {
    Posted(Box<Post>),
    Typed(String),
    /// A worker's message, with the flag that is set once its run is out of date.
    Worker(Cancel, worker::Message),
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    let folder = adding::checked_folder(&workspace, args.folder.as_deref())?;
    let round = args.folder.map(|_| workspace.root.join(&folder));
    let current = workspace.problem_or_current(None).ok().cloned();
    let (sender, events) = mpsc::channel();
    let handover = Handover::new(args.copy, sender.clone(), cancel.clone());
    let mut session = Session::new(workspace, round, &handover);
    let named = args.name.map(|name| session.find(&name)).transpose()?;

    let posts = sender.clone();
    adding::listen(args.port, move |post| {
        drop(posts.send(Event::Posted(Box::new(post))))
    })?;
    thread::spawn(move || {
        for line in io::stdin().lines().map_while(Result::ok) {
            let _ = sender.send(Event::Typed(line));
        }
    });
    println!("Save a problem to judge it. {COMMANDS}");
    if let Some(problem) = named.or(current) {
        session.turn_to(problem);
    }

    let mut interval = POLL_INTERVAL;
    let mut last_cost = Duration::ZERO;
    loop {
        let event = events.recv_timeout(interval);
        // Polling comes first, so that neither an event nor the exit acts on what has been replaced.
        let start = Instant::now();
        session.poll();
        // A poll that finds a save is slow, so only two slow ones in a row lengthen the interval.
        let cost = start.elapsed();
        let idle_time = cost.min(last_cost) * IDLE_TO_POLLING_RATIO;
        interval = idle_time.clamp(POLL_INTERVAL, POLL_INTERVAL * 10);
        last_cost = cost;
        cancel.check()?;
        let outcome = match (event, &mut session.active) {
            (Ok(Event::Posted(post)), _) => adding::add_post(&post, &folder, cancel),
            (Ok(Event::Typed(line)), _) => session.obey(line.trim()),
            (Ok(Event::Worker(run, news)), Some(active)) if run.check().is_ok() => {
                active.receive(news)
            }
            _ => Ok(()),
        };
        let _ = outcome.inspect_err(print_error);
    }
}
