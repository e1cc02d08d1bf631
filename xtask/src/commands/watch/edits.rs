//! Which problem the contestant has turned to. Only an edit of exactly one problem's source says that.

use super::fingerprint::Fingerprint;
use crate::style::print_note;
use crate::submission::file;
use itertools::Itertools;
use problems::{Problem, Workspace};
use process::{Cancel, Limits, MEGABYTE, Program};
use std::collections::HashMap;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, mem};

/// Saves that are closer together than this are one, as those of an editor's save-all are.
const BURST_GAP: Duration = Duration::from_millis(250);

pub struct Edits {
    /// Each problem's, by the path of its `main.rs`.
    sources: HashMap<PathBuf, Source>,
    git: Fingerprint,
    /// The problems that have changed since the last quiet moment, and whether git has been at work.
    burst: Vec<Problem>,
    is_gits_work: bool,
    last_change: Instant,
}

struct Source {
    fingerprint: Fingerprint,
    /// Its modules as they were at the last quiet moment.
    texts: Vec<Vec<u8>>,
}

impl Edits {
    pub fn new(workspace: &Workspace) -> Self {
        let source = |it| Source {
            fingerprint: Fingerprint::of_own_source(it),
            texts: read_modules(it),
        };
        Self {
            sources: workspace
                .problems
                .iter()
                .map(|it| (it.source().to_owned(), source(it)))
                .collect(),
            git: Fingerprint::of_git(workspace),
            burst: Vec::new(),
            is_gits_work: false,
            last_change: Instant::now(),
        }
    }

    /// Looks at every source. Returns the problem to turn to, once a burst of saves has ended.
    pub fn poll(&mut self, workspace: &Workspace, active: Option<&Problem>) -> Option<Problem> {
        if self.git.update(|| Fingerprint::of_git(workspace)) {
            (self.is_gits_work, self.last_change) = (true, Instant::now());
        }
        for problem in &workspace.problems {
            let take = || Fingerprint::of_own_source(problem);
            let has_changed = match self.sources.get_mut(problem.source()) {
                Some(source) => source.fingerprint.update(take),
                // A new problem may have been edited before it was first seen.
                None => {
                    let (fingerprint, is_template) = (take(), problem.is_template());
                    let texts = if is_template {
                        read_modules(problem)
                    } else {
                        Vec::new()
                    };
                    let source = Source { fingerprint, texts };
                    self.sources.insert(problem.source().to_owned(), source);
                    !is_template
                }
            };
            if has_changed {
                let _ = file::remove_old_bundle(problem);
                self.burst.push(problem.clone());
                self.last_change = Instant::now();
            }
        }
        if self.last_change.elapsed() < BURST_GAP {
            return None;
        }
        self.end_burst(active)
    }

    pub fn end_burst(&mut self, active: Option<&Problem>) -> Option<Problem> {
        let is_active =
            |problem: &Problem| active.is_some_and(|it| it.source() == problem.source());
        let is_gits_work = mem::take(&mut self.is_gits_work);
        let mut edited = self
            .burst
            .drain(..)
            .unique_by(|it| it.source().to_owned())
            .collect_vec();
        let has_others = !edited.iter().all(is_active);
        edited.retain(|problem| {
            let Some(source) = self.sources.get_mut(problem.source()) else {
                return false;
            };
            let old = mem::replace(&mut source.texts, read_modules(problem));
            has_others && !is_same_code(&old, &source.texts, problem)
        });
        if edited.iter().all(is_active) {
            return None;
        }
        if edited.len() == 1 && !is_gits_work {
            return edited.pop();
        }
        let cause = if is_gits_work {
            "git changed the sources"
        } else {
            "several problems changed at once"
        };
        let stays = active.map_or("none is active".to_owned(), |it| {
            format!("{} stays active", it.name)
        });
        let names = edited.iter().map(|it| &it.name).join(", ");
        print_note(&format!(
            "{cause}, so {stays}. To turn to one, type its name: {names}"
        ));
        None
    }
}

fn read_modules(problem: &Problem) -> Vec<Vec<u8>> {
    problem.module_files().flat_map(fs::read).collect()
}

/// Whether each `new` text is the `old` one, or what rustfmt makes of that.
fn is_same_code(old: &[Vec<u8>], new: &[Vec<u8>], problem: &Problem) -> bool {
    let formatted = |text: &[u8]| {
        let mut input = tempfile::tempfile().ok()?;
        input.write_all(text).and_then(|()| input.rewind()).ok()?;
        let rustfmt =
            Program::new("rustfmt").with_args(["--edition", problem.target.edition.as_str()]);
        let limits = Limits::new(Duration::from_secs(1), 1024 * MEGABYTE);
        let run = process::run(
            &rustfmt.in_dir(&problem.dir),
            input,
            limits,
            &Cancel::default(),
        )
        .ok()?;
        run.ending.is_success().then_some(run.stdout)
    };
    old.len() == new.len()
        && old
            .iter()
            .zip(new)
            .all(|(old, new)| old == new || formatted(old).as_ref() == Some(new))
}
