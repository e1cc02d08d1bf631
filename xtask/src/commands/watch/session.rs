//! Which problem is active, and what each save, result and typed line does to it.

use super::edits::Edits;
use super::fingerprint::Fingerprint;
use super::handover::Handover;
use super::worker::{self, Message, Request};
use super::{COMMANDS, Event};
use crate::files::shown;
use crate::style::{print_error, print_note};
use crate::submission::{Submission, file};
use anstream::println;
use anyhow::{Context, Result, anyhow, bail};
use problems::{Problem, Workspace};
use process::Cancel;
use referee::Verdict;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

const SAVED: &str = "was saved, and has not passed since";

pub struct Session {
    workspace: Workspace,
    /// The folder that `--in` names.
    round: Option<PathBuf>,
    manifests: Fingerprint,
    edits: Edits,
    active: Option<Active>,
    handover: Handover,
    /// Whether each bundle that passes goes to the clipboard.
    always_copies: bool,
    /// Cancels the current run: its worker, its messages and its jobs for the clipboard.
    run: Cancel,
    workers: Vec<JoinHandle<()>>,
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
    Running(Request),
    Failed,
    Ready(Arc<Submission>, Request),
}

impl Session {
    pub fn new(
        workspace: Workspace,
        round: Option<PathBuf>,
        always_copies: bool,
        events: Sender<Event>,
        exit: &Cancel,
    ) -> Self {
        Self {
            manifests: Fingerprint::of_manifests(&workspace),
            edits: Edits::new(&workspace),
            workspace,
            round,
            active: None,
            handover: Handover::new(exit),
            always_copies,
            run: Cancel::default(),
            workers: Vec::new(),
            events,
            exit: exit.clone(),
        }
    }

    /// A short name means a problem of the round that `--in` names, or else of the active problem's.
    pub fn find(&self, name: &str) -> Result<Problem> {
        let found = match (&self.round, &self.active) {
            (Some(round), _) => self.workspace.problem_in_round(name, round),
            (None, Some(active)) => {
                let round = self.workspace.round_around(&active.problem.dir);
                self.workspace.problem_in_round(name, round)
            }
            (None, None) => self.workspace.problem(name),
        };
        found.cloned()
    }

    /// Looks at the files, and acts on what has changed.
    pub fn poll(&mut self) {
        if self.manifests.has_new_dates() {
            self.reload();
        }
        if let Some(active) = &self.active {
            if active.inputs.has_new_dates() {
                self.reread_inputs();
            } else if let State::Saved = active.state {
                self.start(Request::Check);
            }
        }
        if self.edits.poll(&self.workspace) {
            self.follow_edits();
        }
    }

    fn reload(&mut self) {
        self.manifests = Fingerprint::of_manifests(&self.workspace);
        let workspace = match Workspace::load(None, &self.exit) {
            Ok(workspace) => workspace,
            Err(_) if self.exit.check().is_err() => return,
            Err(error) => return print_error(&error),
        };
        if workspace.members.len() != self.workspace.members.len() {
            // The next poll then takes in the new members' manifests.
            self.manifests = Fingerprint::default();
        }
        self.workspace = workspace;
        let Some(active) = &mut self.active else {
            return;
        };
        let is_active = |problem: &&Problem| problem.source() == active.problem.source();
        let Some(problem) = self.workspace.problems.iter().find(is_active) else {
            self.stop(State::Failed, "is no longer a problem");
            self.active = None;
            return;
        };
        // The workspace's manifest may have changed what the problem inherits.
        if mem::replace(&mut active.problem, problem.clone()).package != problem.package {
            self.stop(State::Saved, SAVED);
        }
    }

    fn reread_inputs(&mut self) {
        if let Some(active) = &mut self.active
            && (active.inputs).update(Fingerprint::of_inputs(&active.problem))
        {
            self.stop(State::Saved, SAVED);
        }
    }

    fn follow_edits(&mut self) {
        let active = self.active.as_ref().map(|active| &active.problem);
        if let Some(problem) = self.edits.end_burst(active) {
            self.turn_to(problem);
        }
    }

    pub fn turn_to(&mut self, problem: Problem) {
        self.active = Some(Active {
            inputs: Fingerprint::of_inputs(&problem),
            problem,
            state: State::Saved,
        });
        self.stop(State::Saved, "is now active, and has not passed yet");
    }

    /// Cancels the current run, and withdraws what has been handed over. The `reason` follows the
    /// problem's name on the clipboard.
    fn stop(&mut self, state: State, reason: &str) {
        mem::take(&mut self.run).cancel();
        if let Some(active) = &mut self.active {
            active.state = state;
            let reason = format!("{} {reason}", active.problem.name);
            self.handover.withdraw(reason, &self.run);
            let _ = file::remove_old_bundle(&active.problem).inspect_err(print_error);
        }
    }

    fn start(&mut self, request: Request) {
        let Some(active) = &mut self.active else {
            return;
        };
        println!();
        if active.problem.is_template() {
            let source = shown(active.problem.source());
            println!("{source} is still the template: write the solution there");
            return self.stop(State::Failed, "is still the template");
        }
        active.state = State::Running(request);
        let problem = active.problem.clone();
        let events = self.events.clone();
        let run = self.run.clone();
        self.workers.retain(|worker| !worker.is_finished());
        self.workers.push(thread::spawn(move || {
            let send = |message| drop(events.send(Event::Worker(run.clone(), message)));
            worker::work(&problem, request, &run, send);
        }));
    }

    pub fn receive(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Said(text) => {
                println!("{text}");
                return Ok(());
            }
            Message::Failed(verdict, case) => {
                self.stop(State::Failed, &format!("gets {verdict} on {case}"));
                if verdict == Verdict::WrongAnswer {
                    println!("If it is right all the same, type `copy`.");
                }
            }
            Message::Error(error) => {
                print_error(&error);
                self.stop(State::Failed, "has an error: see the terminal");
            }
            Message::Bundled(submission) => {
                // This finds even a save that no date shows.
                self.reread_inputs();
                let Some(active) = &mut self.active else {
                    return Ok(());
                };
                let State::Running(request) = active.state else {
                    return Ok(());
                };
                active.state = State::Failed;
                for note in &submission.bundle.notes {
                    print_note(note);
                }
                let path = file::default_path(&active.problem);
                file::write(&path, &active.problem, &submission)?;
                active.state = State::Ready(submission, request);
                self.hand_over(request)?;
            }
        }
        self.handover.end_run(&self.run);
        Ok(())
    }

    fn hand_over(&self, request: Request) -> Result<()> {
        if let Some(active) = &self.active
            && let State::Ready(submission, _) = &active.state
        {
            if self.always_copies || request != Request::Check {
                self.handover.copy(submission.clone(), &self.run);
            }
            if request == Request::Submit {
                let name = active.problem.name.clone();
                (self.handover).submit(name, submission.clone(), &self.workspace, &self.run)?;
            }
        }
        Ok(())
    }

    pub fn obey(&mut self, line: &str) -> Result<()> {
        // The contestant means the problem or the round that was just saved, which may be another.
        self.follow_edits();
        let request = match line {
            "" => Request::Check,
            "copy" => Request::Copy,
            "submit" => Request::Submit,
            name => {
                let found = self.find(name);
                self.turn_to(found.map_err(|error| anyhow!("{error}\n{COMMANDS}"))?);
                return Ok(());
            }
        };
        self.reread_inputs();
        let active = self.active.as_mut();
        let active = active.context("no problem is active: save one, or type its name")?;
        let name = &active.problem.name;
        match (request, &active.state) {
            (
                Request::Submit,
                State::Failed | State::Running(Request::Copy) | State::Ready(_, Request::Copy),
            ) => bail!("{name} has not passed, so it is not submitted; `copy` copies it"),
            (Request::Submit, State::Running(_)) => {
                println!("{name} will be submitted if this run passes");
                active.state = State::Running(request);
            }
            (Request::Copy | Request::Submit, State::Ready(..)) => self.hand_over(request)?,
            _ => {
                self.stop(State::Saved, "is being run again");
                self.start(request);
            }
        }
        Ok(())
    }
}

/// Each worker clears up its processes and folders as it ends.
impl Drop for Session {
    fn drop(&mut self) {
        self.run.cancel();
        for worker in self.workers.drain(..) {
            let _ = worker.join();
        }
    }
}
