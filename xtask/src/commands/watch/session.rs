//! Which problem is active, and what each save, result and typed line does to it.

use super::edits::Edits;
use super::fingerprint::Fingerprint;
use super::handover::{self, Handover};
use super::worker::{self, Message};
use super::{COMMANDS, Event};
use crate::files;
use crate::style::{bold, print_error};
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
            edits: Edits::new(&workspace),
            workspace,
            active: None,
            handover: Handover::new(),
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
        if let Some(problem) = self.edits.poll(&self.workspace, active) {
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
            // The workspace's manifest may have changed what the problem inherits.
            if mem::replace(&mut active.problem, problem.clone()).package != problem.package {
                self.stop(State::Saved, SAVED);
            }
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
        if request == Request::CopyUntested {
            println!("bundling {} without running its cases", active.problem.name);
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
        if let Message::Ended(Ok(_)) = message {
            self.reread_inputs();
        }
        let Some(active) = self.active.as_mut().filter(|_| number == self.generation) else {
            return Ok(());
        };
        match message {
            Message::Said(text) => {
                println!("{text}");
                return Ok(());
            }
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
                let State::Running(_, request) = mem::replace(&mut active.state, State::Failed)
                else {
                    return Ok(());
                };
                let copy = self.always_copies || request != Request::Check;
                self.handover.publish(&active.problem, &submission, copy)?;
                active.state = State::Ready(submission, request);
                if request == Request::Submit {
                    self.submit()?;
                }
            }
        }
        println!("{}", bold("Watching."));
        Ok(())
    }

    /// Before anything is handed over, this finds even a save that no date shows.
    fn reread_inputs(&mut self) {
        let Some(active) = &mut self.active else {
            return;
        };
        let old = mem::replace(&mut active.inputs, Fingerprint::of_inputs(&active.problem));
        if old.contents != active.inputs.contents {
            self.stop(State::Saved, SAVED);
        }
    }

    pub fn obey(&mut self, line: &str) -> Result<()> {
        if !matches!(line, "" | "c" | "s") {
            let found = self.workspace.problem(line);
            self.turn_to(found.map_err(|it| anyhow!("{it}\n{COMMANDS}"))?.clone());
            return Ok(());
        }
        // The contestant means the problem that was just saved, which may be another.
        let active = self.active.as_ref().map(|it| &it.problem);
        if let Some(problem) = self.edits.end_burst(active) {
            self.turn_to(problem);
        }
        self.reread_inputs();
        let active = self
            .active
            .as_mut()
            .context("no problem is active: save one, or type its name")?;
        let name = &active.problem.name;
        match (line, &mut active.state) {
            ("c", State::Ready(submission, _)) => println!("{}", self.handover.copy(submission)),
            ("c", _) => self.restart(Request::CopyUntested),
            ("s", State::Ready(submission, Request::Check | Request::Submit)) => {
                println!("{}", self.handover.copy(submission));
                self.submit()?;
            }
            ("s", State::Running(_, request @ (Request::Check | Request::Submit))) => {
                *request = Request::Submit;
                println!("{name} will be submitted if this run passes");
            }
            ("s", State::Saved) => self.start(Request::Submit),
            ("s", _) => bail!("{name} has not passed, so it is not submitted. Type c to copy it."),
            _ => self.restart(Request::Check),
        }
        Ok(())
    }

    fn restart(&mut self, request: Request) {
        self.stop(State::Saved, "is being run again");
        self.start(request);
    }

    fn submit(&self) -> Result<()> {
        if let Some(active) = &self.active
            && let State::Ready(submission, _) = &active.state
        {
            handover::submit(
                &active.problem,
                submission,
                &self.workspace,
                &self.events,
                &self.exit,
            )?;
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
