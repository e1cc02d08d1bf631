//! `cargo xtask watch`: adds the problems that the browser posts, and judges and bundles on each save.

mod saves;

use self::saves::Saves;
use crate::style::{bold, print_error};
use crate::workspace::{Problem, Workspace};
use crate::{bundle, judge, new};
use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, iter};

/// Saves that are closer together than this are one.
const QUIET: Duration = Duration::from_millis(50);
/// A program that never stops writing must not put off the verdict for ever.
const LONGEST_BURST: Duration = Duration::from_secs(2);

/// The extensions of a solution's sources, and of its checker's or interactor's.
const SOURCES: [&str; 7] = ["rs", "py", "c", "cc", "cpp", "h", "sh"];

/// Add problems from the browser, and judge and bundle each on every save
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo xtask watch --in contests/abc400 --copy")]
pub struct Args {
    /// A problem to judge at once [default: the current folder's, if any]
    name: Option<String>,
    /// The port to listen on [default: the first free one that the extension posts to]
    #[arg(long)]
    port: Option<u16>,
    /// Put new problems in this folder of the workspace [default: its root]
    #[arg(long = "in", value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Put each bundle on the clipboard too
    #[arg(long)]
    copy: bool,
}

enum Event {
    Posted(Box<new::Post>),
    Saved(PathBuf),
}

struct Watch {
    workspace: Workspace,
    saves: Saves,
    folder: new::Folder,
    bundling: bundle::Options,
    /// The source of the problem that was judged last, which a library's save is about.
    current: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::load(None)?;
    let first = match workspace.problem_or_current(args.name.as_deref()) {
        Err(error) if args.name.is_some() => return Err(error),
        found => found.ok().map(|it| it.source.clone()),
    };
    let (sender, events) = mpsc::channel();
    let saved = sender.clone();
    let mut watch = Watch {
        saves: Saves::start(move |path| drop(saved.send(Event::Saved(path))))?,
        folder: new::Folder::of(&workspace, args.folder.as_deref())?,
        bundling: bundle::Options::copying(args.copy),
        current: first.clone(),
        workspace,
    };
    watch.saves.cover(&watch.workspace, &[])?;
    let posted = move |post| drop(sender.send(Event::Posted(Box::new(post))));
    let _listener = new::Listener::start(args.port, posted)?;
    println!(
        "Click Competitive Companion's plus to add a problem, and save one to judge it. Ctrl-C stops."
    );

    watch.handle(first.map(Event::Saved).into_iter().collect());
    loop {
        watch.handle(next_burst(&events)?);
    }
}

/// Sleeps until something happens, and returns all that comes with it.
fn next_burst(events: &Receiver<Event>) -> Result<Vec<Event>> {
    let (first, start) = (events.recv()?, Instant::now());
    let more = || events.recv_timeout(QUIET).ok();
    let rest = iter::from_fn(|| (start.elapsed() < LONGEST_BURST).then(more).flatten());
    Ok(iter::once(first).chain(rest).collect())
}

impl Watch {
    /// Shows each error, and goes on.
    fn handle(&mut self, events: Vec<Event>) {
        let mut saved = Vec::new();
        for event in events {
            match event {
                Event::Saved(path) => saved.push(path),
                Event::Posted(post) => report(new::add_post(*post, &self.folder).map(drop)),
            }
        }
        let reloaded = Workspace::load(None).map(|it| self.workspace = it);
        // A save in a new folder may have come before that was watched.
        match self.saves.cover(&self.workspace, &saved) {
            Ok(sources) => saved.extend(sources),
            Err(error) => print_error(&error),
        }

        let edited = saved.iter().filter_map(|path| self.problem_of(path));
        let edited = edited
            .filter(|it| !is_unwritten(it))
            .unique_by(|it| &it.source)
            .collect_vec();
        for problem in &edited {
            report(bundle::clear(&self.workspace, problem));
        }
        if let Err(error) = reloaded {
            // Any file can end a sleep, such as a log of this very message.
            if !edited.is_empty() || saved.iter().any(|it| it.ends_with("Cargo.toml")) {
                print_error(&error);
            }
            return;
        }
        for problem in &edited {
            println!();
            report(self.judge_and_bundle(problem));
            println!("{}", bold("Watching."));
        }
        self.current = edited
            .last()
            .map(|it| it.source.clone())
            .or(self.current.take());
    }

    fn judge_and_bundle(&self, problem: &Problem) -> Result<()> {
        let options = judge::Options {
            overflow_checks: true,
            fail_fast: true,
            verbose: true,
            ..judge::Options::default()
        };
        let source = || fs::read(&problem.source).ok();
        let judged = source();
        // With nobody to talk to, no case can be run, and the contestant still needs a file.
        let has_passed =
            problem.settings()?.lacks_interactor() || judge::judge_problem(problem, &options)?;
        // A save that came meanwhile has not been judged, and its own round follows.
        if has_passed && source() == judged {
            bundle::write(&self.workspace, problem, &self.bundling)?;
        }
        Ok(())
    }

    /// The problem that a change at `path` calls for judging.
    fn problem_of(&self, path: &Path) -> Option<&Problem> {
        let problems = || self.workspace.problems.iter();
        let is_current = |it: &Problem| Some(&it.source) == self.current.as_ref();
        let is_in_src = |it: &Path| it.iter().any(|part| part == "src");
        let is_code = path.extension().is_some_and(|it| SOURCES.iter().any(|ending| it == *ending))
            || path.strip_prefix(&self.workspace.root).is_ok_and(is_in_src)
            // The workspace's own manifest changes with every new problem.
            || (path.ends_with("Cargo.toml") && path.parent() != Some(&self.workspace.root));
        let around = problems().filter(|it| is_code && path.starts_with(&it.dir));
        (problems().find(|it| path == it.source || path.starts_with(&it.testdata)))
            .or_else(|| around.max_by_key(|it| (it.dir.components().count(), is_current(it))))
            .or_else(|| problems().find(|it| is_code && is_current(it)))
    }
}

/// Whether the solution is still as `new` made it.
fn is_unwritten(problem: &Problem) -> bool {
    fs::read(&problem.source).is_ok_and(|it| it == new::MAIN_TEMPLATE.as_bytes())
}

fn report(outcome: Result<()>) {
    if let Err(error) = outcome {
        print_error(&error);
    }
}
