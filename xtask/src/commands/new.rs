//! `cargo xtask new`: adds problems to the workspace.

use crate::adding::{self, Draft, Names, import, install};
use crate::limit_flags::LimitFlags;
use crate::style::print_error;
use crate::submission::judge_names;
use crate::transaction::Transaction;
use anstream::println;
use anyhow::{Result, ensure};
use problems::Workspace;
use process::Cancel;
use referee::OnlineJudge;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;
use std::time::Duration;

/// Add problems: a crate to write each solution in, and a folder for its test data
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cargo xtask new dungeon --samples ~/Downloads/dungeon --time-limit 2 --memory-limit 256
  cargo xtask new a b c --in contests/abc400 --judge atcoder
  cargo xtask new coast --package ~/Downloads/coast
  cargo xtask new --listen --in contests/abc400

A limit that is not given is assumed to be 5 s or 2048 MB. Nothing is overwritten.
To start from a crate of your own, set `template = \"FOLDER\"` in [workspace.metadata.judge].")]
pub struct Args {
    /// Each problem's folder: lower-case letters, digits, - and _. A crate that `cargo new` made
    /// there is adopted, with its source
    #[arg(value_name = "NAME", required_unless_present_any = ["listen", "port"])]
    names: Vec<String>,
    /// Import each input under DIR that has an answer, or the package that DIR is
    #[arg(long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Import a Kattis or ICPC package: its cases, limits, comparison and validator
    #[arg(long, value_name = "DIR", conflicts_with = "samples")]
    package: Option<PathBuf>,
    /// Put the crates in this folder of the workspace. A name of one or two characters, or one
    /// that is taken, gets the folder's name before it: abc400-a [default: the root]
    #[arg(long = "in", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Where the statement is
    #[arg(long)]
    url: Option<String>,
    /// The judge whose rules hold [default: the one that the URL is on]
    #[arg(long, ignore_case = true, value_parser = judge_names())]
    judge: Option<String>,
    #[command(flatten)]
    limits: LimitFlags,
    /// Take a problem or a contest from the Competitive Companion browser extension
    #[arg(long, conflicts_with_all = ["names", "samples", "package", "url", "judge", "time_limit", "memory_limit"])]
    listen: bool,
    /// The port to listen on [default: the first free one that the extension posts to]
    #[arg(long, requires = "listen", conflicts_with = "names")]
    port: Option<u16>,
}

pub fn run(args: Args, cancel: &Cancel) -> Result<ExitCode> {
    let workspace = Workspace::load(None, cancel)?;
    let folder = adding::checked_folder(&workspace, args.folder.as_deref())?;
    if args.listen {
        return listen(args.port, &folder, cancel);
    }
    let transaction = Transaction::begin(&workspace, cancel)?;
    let mut names = Names::of(&transaction.workspace, &folder)?;
    let places = args.names.iter().map(|name| names.for_given(name));
    let places = places.collect::<Result<Vec<_>>>()?;
    let draft = draft(&args, &transaction)?;
    ensure!(
        places.len() == 1 || draft.case_count == 0,
        "cases belong to one problem, so give one name"
    );
    install(transaction, &places, &draft)?;
    println!("To judge each save: cargo xtask watch {}", places[0].name);
    Ok(ExitCode::SUCCESS)
}

/// A flag wins over what is imported.
fn draft(args: &Args, transaction: &Transaction) -> Result<Draft> {
    let mut draft = match (&args.samples, &args.package) {
        (Some(dir), _) => import::samples(dir, transaction)?,
        (_, Some(dir)) => import::package(dir, transaction)?,
        (None, None) => Draft::default(),
    };
    let keys = &mut draft.keys;
    keys.url.clone_from(&args.url);
    keys.time_limit = args.limits.time_limit.or(keys.time_limit);
    keys.memory_limit = args.limits.memory_limit.or(keys.memory_limit);
    keys.judge = match &args.judge {
        Some(name) => Some(name.to_lowercase()),
        None => OnlineJudge::of_page(args.url.as_deref().unwrap_or_default(), ""),
    };
    Ok(draft)
}

/// Waits for one problem or contest, and for any that overlaps it.
fn listen(port: Option<u16>, folder: &Path, cancel: &Cancel) -> Result<ExitCode> {
    const QUIET: Duration = Duration::from_millis(100);
    let (sender, posts) = mpsc::channel();
    adding::listen(port, move |post| drop(sender.send(post)))?;

    let mut batches = BTreeMap::new();
    let mut status = ExitCode::SUCCESS;
    loop {
        cancel.check()?;
        let Ok(post) = posts.recv_timeout(QUIET) else {
            if !batches.is_empty() && batches.values().all(|(received, size)| received >= size) {
                println!("To judge each save: cargo xtask watch");
                return Ok(status);
            }
            continue;
        };
        if let Err(error) = adding::add_post(&post, folder, cancel) {
            cancel.check()?;
            print_error(&error);
            status = ExitCode::FAILURE;
        }
        let (received, size) = batches.entry(post.batch.id).or_insert((0, post.batch.size));
        *received += 1;
        if received < size {
            println!("Received {received} of {size}; waiting for the rest. Ctrl-C stops.");
        }
    }
}
