//! What the contestant can submit from: the bundle's file, the clipboard, and the judge's page.

use super::Event;
use crate::files;
use crate::style::{print_error, print_note};
use crate::submission::{Submission, clipboard, file, send};
use anstream::println;
use anyhow::Result;
use problems::{Problem, Workspace};
use process::Cancel;
use std::process::Stdio;
use std::sync::mpsc::Sender;
use std::thread;

pub struct Handover {
    /// What was last put on the clipboard, unless the contestant is known to have replaced it.
    copied: Option<String>,
}

impl Handover {
    /// A bundle that is on the clipboard already is from an earlier run, and is withdrawn like our own.
    pub fn new() -> Self {
        Self {
            copied: clipboard::read_bundle(),
        }
    }

    pub fn publish(
        &mut self,
        problem: &Problem,
        submission: &Submission,
        copy: bool,
    ) -> Result<()> {
        let (path, source) = (file::default_path(problem), &submission.bundle.source);
        file::ensure_replaceable(&path, problem)?;
        files::replace(&path, source.as_bytes())?;
        submission.bundle.notes.iter().for_each(|it| print_note(it));
        let handover = copy.then(|| self.copy(submission));
        println!("{}\n{}", files::shown(&path), submission.summary(handover));
        Ok(())
    }

    /// Returns a line that says what is on the clipboard.
    pub fn copy(&mut self, submission: &Submission) -> String {
        self.copied = Some(submission.bundle.source.clone());
        submission.copy()
    }

    /// Takes back the problem's file, and whatever of ours is on the clipboard. `reason` follows
    /// the problem's name in the line that takes its place.
    pub fn withdraw(&mut self, problem: &Problem, reason: &str) {
        let line = clipboard::withdrawal(&problem.name, reason);
        // A clipboard that cannot be read may still hold our text.
        let is_still_there = |ours: &String| {
            *ours == line || clipboard::read().is_none_or(|it| clipboard::is_same(&it, ours))
        };
        self.copied = self.copied.take().filter(is_still_there);
        if self.copied.as_ref().is_some_and(|ours| *ours != line) {
            match clipboard::write(&line) {
                Ok(()) => self.copied = Some(line),
                Err(error) => print_error(&error.context("the clipboard may hold an older bundle")),
            }
        }
        if let Err(error) = file::remove_old_bundle(problem) {
            print_error(&error);
        }
    }
}

/// A client may wait for the verdict, so it runs beside the loop, on a copy that no save removes.
pub fn submit(
    problem: &Problem,
    submission: &Submission,
    workspace: &Workspace,
    events: &Sender<Event>,
    exit: &Cancel,
) -> Result<()> {
    let settings = &submission.settings;
    let Some(client) = send::configured_client(settings, workspace) else {
        println!("{}", send::open_page(settings)?);
        return Ok(());
    };
    let folder = tempfile::tempdir()?;
    let copy = folder.path().join(format!("{}.rs", problem.name));
    files::replace(&copy, submission.bundle.source.as_bytes())?;
    let mut command = send::client(&client, settings, &copy)?.command();
    let (events, exit, name) = (events.clone(), exit.clone(), problem.name.clone());
    thread::spawn(move || {
        let news = match process::status_of(command.stdin(Stdio::null()), &exit) {
            Ok(status) => format!("the client for {name} ended with {status}"),
            Err(error) => format!("{name} was not submitted: {error:#}"),
        };
        drop((folder, events.send(Event::ClientEnded(news))));
    });
    Ok(())
}
