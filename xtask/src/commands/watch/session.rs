//! Which problem is the active one.

use super::COMMANDS;
use super::active::{Active, SAVED};
use super::edits::Edits;
use super::fingerprint::Fingerprint;
use super::handover::Handover;
use super::worker::Request;
use crate::style::print_error;
use anyhow::{Result, anyhow, bail};
use problems::{Problem, Workspace};
use process::Cancel;
use std::mem;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Cargo also fails for a missing source, whose arrival changes no manifest. So it is asked again.
const RETRY_INTERVAL: Duration = Duration::from_secs(1);

pub struct Session<'a> {
    workspace: Workspace,
    /// The folder that `--in` names.
    round: Option<PathBuf>,
    manifests: Fingerprint,
    /// When cargo last failed to read the workspace, unless it has succeeded since.
    failed_at: Option<Instant>,
    edits: Edits,
    pub active: Option<Active<'a>>,
    handover: &'a Handover,
}

impl<'a> Session<'a> {
    pub fn new(workspace: Workspace, round: Option<PathBuf>, handover: &'a Handover) -> Self {
        Self {
            manifests: Fingerprint::of_manifests(&workspace),
            failed_at: None,
            edits: Edits::new(&workspace),
            workspace,
            round,
            active: None,
            handover,
        }
    }

    /// A short name means a problem of the round that `--in` names, or else of the active problem's.
    pub fn find(&self, name: &str) -> Result<Problem> {
        let round = match (&self.round, &self.active) {
            (Some(round), _) => round,
            (None, Some(active)) => self.workspace.round_around(&active.problem.dir),
            (None, None) => return self.workspace.problem(name).cloned(),
        };
        self.workspace.problem_in_round(name, round).cloned()
    }

    pub fn turn_to(&mut self, problem: Problem) {
        self.active = Some(Active::new(problem, self.handover));
    }

    /// Looks at the files, and acts on what has changed.
    pub fn poll(&mut self) {
        let has_changed = self.manifests.has_new_dates();
        let is_due = |failed_at: Instant| failed_at.elapsed() > RETRY_INTERVAL;
        if has_changed || self.failed_at.is_some_and(is_due) {
            let reloaded = self.reload();
            self.failed_at = reloaded.is_err().then(Instant::now);
            if has_changed && self.handover.exit.check().is_ok() {
                let _ = reloaded.inspect_err(print_error);
            }
        }
        if let Some(active) = &mut self.active {
            active.poll();
        }
        if self.edits.poll(&self.workspace) {
            self.follow_edits();
        }
    }

    fn reload(&mut self) -> Result<()> {
        self.manifests = Fingerprint::of_manifests(&self.workspace);
        let workspace = Workspace::load(None, &self.handover.exit)?;
        let old = mem::replace(&mut self.workspace, workspace);
        if old.members.len() != self.workspace.members.len() {
            // The next poll then takes in the new members' manifests.
            self.manifests = Fingerprint::default();
        }
        let Some(mut active) = self.active.take() else {
            return Ok(());
        };
        let is_active = |problem: &&Problem| problem.source() == active.problem.source();
        let Some(problem) = self.workspace.problems.iter().find(is_active) else {
            let reason = "is no longer a problem";
            (self.handover).withdraw(&active.problem, reason, &Cancel::default());
            return Ok(());
        };
        // The workspace's manifest may have changed what the problem inherits.
        if mem::replace(&mut active.problem, problem.clone()).package != problem.package {
            active.restart(SAVED);
        }
        self.active = Some(active);
        Ok(())
    }

    fn follow_edits(&mut self) {
        let active = self.active.as_ref().map(|active| &active.problem);
        if let Some(problem) = self.edits.end_burst(active) {
            self.turn_to(problem);
        }
    }

    pub fn obey(&mut self, line: &str) -> Result<()> {
        // The contestant means the problem or the round that was just saved, which may be another.
        self.follow_edits();
        match (line, &mut self.active) {
            ("" | "copy" | "submit", None) => bail!("no problem is active: save one, or name it"),
            ("", Some(active)) => active.obey(Request::Check),
            ("copy", Some(active)) => active.obey(Request::Copy),
            ("submit", Some(active)) => active.obey(Request::Submit),
            (name, _) => {
                let found = self.find(name);
                self.turn_to(found.map_err(|error| anyhow!("{error}\n{COMMANDS}"))?);
                Ok(())
            }
        }
    }
}
