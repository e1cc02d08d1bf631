//! What each save, result and request does to the active problem.

use super::Event;
use super::fingerprint::Fingerprint;
use super::handover::Handover;
use super::worker::{self, Message, Request};
use crate::style::{print_error, print_note};
use crate::submission::{Submission, file};
use anstream::println;
use anyhow::{Result, bail};
use problems::Problem;
use process::Cancel;
use referee::shown;
use std::mem;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

pub const SAVED: &str = "was saved, and has not passed since";

pub struct Active<'a> {
    pub problem: Problem,
    inputs: Fingerprint,
    state: State,
    request: Request,
    /// Cancels the current run: its worker, its messages and its jobs for the clipboard.
    run: Cancel,
    workers: Vec<JoinHandle<()>>,
    handover: &'a Handover,
}

enum State {
    /// The next poll starts a worker, unless it sees another save.
    Due,
    Running,
    Failed,
    Ready(Arc<Submission>),
}

impl<'a> Active<'a> {
    pub fn new(problem: Problem, handover: &'a Handover) -> Self {
        let run = Cancel::default();
        handover.withdraw(&problem, "is now active, and has not passed yet", &run);
        Self {
            inputs: Fingerprint::of_inputs(&problem),
            problem,
            state: State::Due,
            request: Request::Check,
            run,
            workers: Vec::new(),
            handover,
        }
    }

    pub fn poll(&mut self) {
        if self.inputs.has_new_dates() {
            self.reread_inputs();
        } else if let State::Due = self.state {
            self.start();
        }
    }

    fn reread_inputs(&mut self) {
        if self.inputs.update(Fingerprint::of_inputs(&self.problem)) {
            self.restart(SAVED);
        }
    }

    /// Cancels the current run, and withdraws what has been handed over. The `reason` follows the
    /// problem's name on the clipboard.
    pub fn restart(&mut self, reason: &str) {
        mem::take(&mut self.run).cancel();
        self.handover.withdraw(&self.problem, reason, &self.run);
        self.state = State::Due;
        self.request = Request::Check;
    }

    fn fail(&mut self, reason: &str) {
        self.restart(reason);
        self.state = State::Failed;
    }

    fn start(&mut self) {
        println!();
        if self.problem.is_template() {
            let source = shown(self.problem.source());
            println!("{source} is still the template: write the solution there");
            return self.fail("is still the template");
        }
        self.state = State::Running;
        let problem = self.problem.clone();
        let request = self.request;
        let events = self.handover.events.clone();
        let run = self.run.clone();
        self.workers.retain(|worker| !worker.is_finished());
        self.workers.push(thread::spawn(move || {
            let send = |message| drop(events.send(Event::Worker(run.clone(), message)));
            let say = &mut |text: &str| send(Message::Said(text.to_owned()));
            let last_message = worker::judge_and_bundle(&problem, request, &run, say);
            send(last_message.unwrap_or_else(Message::Error));
        }));
    }

    pub fn receive(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Said(text) => {
                println!("{text}");
                return Ok(());
            }
            Message::Failed(reason) => self.fail(&reason),
            Message::Error(error) => {
                print_error(&error);
                self.fail("has an error: see the terminal");
            }
            Message::Bundled(submission) => {
                // This finds even a save that no date shows.
                self.reread_inputs();
                if let State::Due = self.state {
                    return Ok(());
                }
                self.state = State::Failed;
                for note in &submission.bundle.notes {
                    print_note(note);
                }
                let path = file::default_path(&self.problem);
                file::write(&path, &submission)?;
                self.state = State::Ready(submission.clone());
                self.handover.deliver(submission, self.request, &self.run)?;
            }
        }
        self.handover.end_run(&self.run);
        Ok(())
    }

    pub fn obey(&mut self, request: Request) -> Result<()> {
        self.reread_inputs();
        let name = &self.problem.name;
        let cannot_pass = matches!(self.state, State::Failed) || self.request == Request::Copy;
        match (request, &self.state) {
            (Request::Submit, _) if cannot_pass => {
                bail!("{name} has not passed, so it is not submitted; `copy` copies it")
            }
            (Request::Submit, State::Running) => println!("{name} is submitted if this run passes"),
            (Request::Copy | Request::Submit, State::Ready(submission)) => {
                return self
                    .handover
                    .deliver(submission.clone(), request, &self.run);
            }
            _ => self.restart("is being run again"),
        }
        self.request = request;
        Ok(())
    }
}

/// Each worker clears up its processes and folders as it ends.
impl Drop for Active<'_> {
    fn drop(&mut self) {
        self.run.cancel();
        for worker in self.workers.drain(..) {
            let _ = worker.join();
        }
    }
}
