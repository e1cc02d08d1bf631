//! Which problem is active, and what each save, result and typed line does to it.

use super::edits::Edits;
use super::fingerprint::Fingerprint;
use super::handover::{self, Handover};
use super::worker::{self, Message};
use super::{COMMANDS, Event};
use crate::files;
use crate::style::{bold, print_error, print_note};
use crate::submission::Submission;
use anstream::println;
use anyhow::{Context, Result, anyhow, bail};
use problems::{Problem, Workspace};
use process::Cancel;
use referee::Verdict;
use std::mem;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

const SAVED: &str = "was saved, and has not passed since";

pub struct Session {
    workspace: Workspace,
    manifests: Fingerprint,
    edits: Edits,
    active: Option<Active>,
    handover: Handover,
    /// Whether each bundle that passes goes to the clipboard.
    always_copies: bool,
    /// The number of the only worker that is listened to.
    generation: u64,
    threads: Vec<JoinHandle<()>>,
    events: Sender<Event>,
    /// Set by Ctrl-C.
    exit: Cancel,
}

struct Active {
    problem: Problem,
    inputs: Fingerprint,
    state: State,
}

enum State {
    /// A save was seen, and the next poll starts a worker unless it sees another.
    Saved,
    Running(Cancel, Request),
    Failed,
    Ready(Box<Submission>, Request),
}

/// What the contestant wants of a run.
#[derive(Clone, Copy, PartialEq)]
enum Request {
    Check,
    Submit,
    CopyUntested,
}

impl Session {
    pub fn new(
        workspace: Workspace,
        always_copies: bool,
        events: Sender<Event>,
        exit: &Cancel,
    ) -> Self {
        Self {
            manifests: Fingerprint::of_manifests(&workspace),
            edits: Edits::new(&workspace.problems),
            workspace,
            active: None,
            handover: Handover::default(),
            always_copies,
            generation: 0,
            threads: Vec::new(),
            events,
            exit: exit.clone(),
        }
    }

    /// Looks at the files, and acts on what has changed.
    pub fn poll(&mut self) {
        if self
            .manifests
            .update(|| Fingerprint::of_manifests(&self.workspace))
        {
            self.reload();
        }
        if let Some(active) = &mut self.active {
            if active
                .inputs
                .update(|| Fingerprint::of_inputs(&active.problem))
            {
                self.stop(State::Saved, SAVED);
            } else if let State::Saved = active.state {
                self.start(Request::Check);
            }
        }
        let active = self.active.as_ref().map(|it| &it.problem);
        if let Some(problem) = self.edits.poll(&self.workspace.problems, active) {
            self.turn_to(problem);
        }
    }

    fn reload(&mut self) {
        match Workspace::load(None, &self.exit) {
            Ok(workspace) => self.workspace = workspace,
            Err(_) if self.exit.check().is_err() => return,
            Err(error) => return print_error(&error),
        }
        self.manifests = Fingerprint::of_manifests(&self.workspace);
        if let Some(active) = &mut self.active
            && let Some(problem) = self
                .workspace
                .problems
                .iter()
                .find(|it| it.source() == active.problem.source())
        {
            active.problem = problem.clone();
        }
    }

    pub fn turn_to(&mut self, problem: Problem) {
        self.cancel_worker();
        let inputs = Fingerprint::of_inputs(&problem);
        self.active = Some(Active {
            problem,
            inputs,
            state: State::Saved,
        });
        self.stop(
            State::Saved,
            "is now the active problem, and has not passed yet",
        );
    }

    fn cancel_worker(&mut self) {
        if let Some(State::Running(cancel, _)) = self.active.as_ref().map(|it| &it.state) {
            cancel.cancel();
        }
        self.generation += 1;
    }

    /// Cancels the run in progress, and withdraws what has been handed over.
    fn stop(&mut self, state: State, reason: &str) {
        self.cancel_worker();
        if let Some(active) = &mut self.active {
            active.state = state;
            self.handover.withdraw(&active.problem, reason);
        }
    }

    fn start(&mut self, request: Request) {
        let Some(active) = &mut self.active else {
            return;
        };
        println!();
        if active.problem.is_template() {
            println!(
                "{} is still the template: write the solution there",
                files::shown(active.problem.source())
            );
            return self.stop(State::Failed, "is still the template");
        }
        let (cancel, problem) = (Cancel::default(), active.problem.clone());
        active.state = State::Running(cancel.clone(), request);
        let (events, number) = (self.events.clone(), self.generation);
        let send = move |message| drop(events.send(Event::Worker(number, message)));
        self.threads.retain(|it| !it.is_finished());
        self.threads.push(thread::spawn(move || match request {
            Request::CopyUntested => worker::bundle_untested(&problem, &cancel, send),
            Request::Check | Request::Submit => worker::check(&problem, &cancel, send),
        }));
    }

    pub fn receive(&mut self, number: u64, message: Message) -> Result<()> {
        let Some(Active {
            state: State::Running(_, request),
            ..
        }) = self.active
        else {
            return Ok(());
        };
        match message {
            _ if number != self.generation => return Ok(()),
            Message::Said(text) => println!("{text}"),
            Message::Failed(verdict, case) => {
                self.stop(State::Failed, &format!("gets {verdict} on {case}"));
                if verdict == Verdict::WrongAnswer {
                    println!("If several answers are right, type c to copy it all the same.");
                }
            }
            Message::Ended(Err(error)) => {
                print_error(&error);
                self.stop(State::Failed, "has an error: see the terminal");
            }
            Message::Ended(Ok(submission)) => {
                submission
                    .bundle
                    .notes
                    .iter()
                    .for_each(|note| print_note(note));
                self.hand_over(
                    submission,
                    request,
                    self.always_copies || request != Request::Check,
                )?;
            }
        }
        if matches!(
            self.active,
            Some(Active {
                state: State::Failed | State::Ready(..),
                ..
            })
        ) {
            println!("{}", bold("Watching."));
        }
        Ok(())
    }

    /// Publishes the submission, if the files still are as they were when its run started.
    fn hand_over(
        &mut self,
        submission: Box<Submission>,
        request: Request,
        copy: bool,
    ) -> Result<()> {
        let active = self.active.as_mut().context("no problem is active")?;
        let old = mem::replace(&mut active.inputs, Fingerprint::of_inputs(&active.problem));
        if old.contents != active.inputs.contents {
            self.stop(State::Saved, SAVED);
            return Ok(());
        }
        let mut outcome = self.handover.publish(&active.problem, &submission, copy);
        if outcome.is_ok() && request == Request::Submit {
            outcome = handover::submit(
                &active.problem,
                &submission,
                &self.workspace,
                &self.events,
                &self.exit,
            );
        }
        active.state = State::Ready(submission, request);
        outcome
    }

    pub fn obey(&mut self, line: &str) -> Result<()> {
        if !matches!(line, "" | "c" | "s") {
            let problem = self
                .workspace
                .problem(line)
                .map_err(|error| anyhow!("{error}\n{COMMANDS}"))?;
            self.turn_to(problem.clone());
            return Ok(());
        }
        // The contestant means the problem that was just saved, which may be another.
        if let Some(problem) = self
            .edits
            .end_burst(self.active.as_ref().map(|it| &it.problem))
        {
            self.turn_to(problem);
        }
        let active = self
            .active
            .as_mut()
            .context("no problem is active: save one, or type its name")?;
        match (line, mem::replace(&mut active.state, State::Failed)) {
            ("c", State::Ready(submission, Request::CopyUntested)) => {
                self.hand_over(submission, Request::CopyUntested, true)?
            }
            ("c", State::Ready(submission, _)) => {
                self.hand_over(submission, Request::Check, true)?
            }
            ("s", State::Ready(submission, Request::Check | Request::Submit)) => {
                self.hand_over(submission, Request::Submit, true)?
            }
            ("s", State::Running(cancel, Request::Check | Request::Submit)) => {
                active.state = State::Running(cancel, Request::Submit);
                println!(
                    "{} will be submitted if this run passes",
                    active.problem.name
                );
            }
            ("s", State::Saved) => self.start(Request::Submit),
            ("s", state) => {
                active.state = state;
                bail!(
                    "{} has not passed, so it is not submitted. Type c to copy it.",
                    active.problem.name
                );
            }
            (_, state) => {
                active.state = state;
                self.stop(State::Saved, "is being run again");
                self.start(if line == "c" {
                    Request::CopyUntested
                } else {
                    Request::Check
                });
            }
        }
        Ok(())
    }
}

/// Each worker clears up its processes and folders as it ends.
impl Drop for Session {
    fn drop(&mut self) {
        self.cancel_worker();
        self.threads.drain(..).for_each(|it| drop(it.join()));
    }
}
