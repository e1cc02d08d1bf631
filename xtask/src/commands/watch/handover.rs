//! What the contestant can submit from: the bundle's file, the clipboard, the judge's page and a client.
//!
//! A clipboard can take seconds to answer, so one thread works through its jobs in order, and the
//! loop never waits for it. Each job belongs to a run, and is skipped once that run is out of date.

use super::Event;
use super::worker::Request;
use crate::style::{bold, print_error};
use crate::submission::{Clipboard, Submission, file, send};
use anstream::println;
use anyhow::Result;
use problems::Problem;
use process::Cancel;
use referee::write_file;
use std::process::Stdio;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

type Job = Box<dyn FnOnce(&mut Clipboard) + Send>;

pub struct Handover {
    /// Whether each bundle that passes goes to the clipboard.
    always_copies: bool,
    jobs: Sender<Job>,
    pub events: Sender<Event>,
    /// Set by Ctrl-C.
    pub exit: Cancel,
}

impl Handover {
    /// Withdraws any bundle that is on the clipboard already, as its source may have changed since.
    pub fn new(always_copies: bool, events: Sender<Event>, exit: Cancel) -> Self {
        let mut clipboard = Clipboard::Unread;
        clipboard.withdraw("nothing has passed since `watch` started", &exit);
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || queue.iter().for_each(|job| job(&mut clipboard)));
        Self {
            always_copies,
            jobs,
            events,
            exit,
        }
    }

    /// The `reason` follows the problem's name in the line that takes the bundle's place.
    pub fn withdraw(&self, problem: &Problem, reason: &str, run: &Cancel) {
        let _ = file::remove_old_bundle(problem).inspect_err(print_error);
        let reason = format!("{} {reason}", problem.name);
        let run = run.clone();
        let exit = self.exit.clone();
        let _ = self.jobs.send(Box::new(move |clipboard| {
            // A later run withdraws the bundle itself, but none comes after Ctrl-C.
            if run.check().is_ok() || exit.check().is_err() {
                clipboard.withdraw(&reason, &exit);
            }
        }));
    }

    /// Says that the run is over, once the clipboard has caught up with it.
    pub fn end_run(&self, run: &Cancel) {
        self.enqueue(run, |_, _| println!("{}", bold("Watching.")));
    }

    pub fn deliver(&self, ready: Arc<Submission>, request: Request, run: &Cancel) -> Result<()> {
        if self.always_copies || request != Request::Check {
            let ready = ready.clone();
            self.enqueue(run, move |clipboard, run| {
                if let Ok(news) = ready.copy(clipboard, run) {
                    println!("{news}");
                }
            });
        }
        if request != Request::Submit {
            return Ok(());
        }
        let Some(client) = &ready.settings.keys.submit_with else {
            self.enqueue(run, move |_, _| {
                let _ = send::open_page(&ready.settings).inspect_err(print_error);
            });
            return Ok(());
        };
        // A client may wait for the verdict, so it gets a thread, and a file that no save removes.
        let name = ready.problem.name.clone();
        let folder = tempfile::tempdir()?;
        let file = folder.path().join(format!("{name}.rs"));
        write_file(&file, &ready.bundle.source)?;
        let mut command = send::client_command(client, &ready.settings, &file)?;
        command.stdin(Stdio::null());
        let exit = self.exit.clone();
        thread::spawn(move || {
            let _ = send::run_client(&mut command, &name, &exit).inspect_err(print_error);
            drop(folder);
        });
        Ok(())
    }

    fn enqueue(&self, run: &Cancel, job: impl FnOnce(&mut Clipboard, &Cancel) + Send + 'static) {
        let run = run.clone();
        let _ = self.jobs.send(Box::new(move |clipboard| {
            if run.check().is_ok() {
                job(clipboard, &run);
            }
        }));
    }
}

/// Waits for the queue, so that a save just before Ctrl-C still withdraws the bundle.
impl Drop for Handover {
    fn drop(&mut self) {
        let (last_job, finished) = mpsc::channel::<()>();
        let _ = self.jobs.send(Box::new(|_| drop(last_job)));
        let _ = finished.recv();
    }
}
