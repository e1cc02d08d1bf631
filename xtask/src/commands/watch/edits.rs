//! Which problem the contestant has turned to. Only an edit of exactly one problem's source says that.

use super::fingerprint::Fingerprint;
use crate::style::print_note;
use crate::submission::file;
use itertools::Itertools;
use problems::Problem;
use process::{Cancel, Limits, MEGABYTE, Program};
use std::collections::HashMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Saves that are closer together than this are one, as those of an editor's save-all are.
const BURST_GAP: Duration = Duration::from_millis(250);

pub struct Edits {
    /// Each problem's, by the path of its `main.rs`.
    sources: HashMap<PathBuf, OwnSource>,
    /// The problems that have been edited since the last quiet moment.
    burst: Vec<Problem>,
    last_edit: Instant,
}

impl Edits {
    pub fn new(problems: &[Problem]) -> Self {
        Self {
            sources: problems
                .iter()
                .map(|it| (it.source().to_owned(), OwnSource::of(it)))
                .collect(),
            burst: Vec::new(),
            last_edit: Instant::now(),
        }
    }

    /// Looks at every source. Returns the problem to turn to, once a burst of saves has ended.
    pub fn poll(&mut self, problems: &[Problem], active: Option<&Problem>) -> Option<Problem> {
        for problem in problems {
            let is_active = active.is_some_and(|it| it.source() == problem.source());
            // A formatter's work is no edit, and nor is the arrival of a template.
            let is_edited = match self.sources.get_mut(problem.source()) {
                Some(source) => source.update(problem).is_some_and(|old| {
                    let _ = file::remove_old_bundle(problem);
                    is_active || !source.is_reformatted(&old, problem)
                }),
                None => {
                    self.sources
                        .insert(problem.source().to_owned(), OwnSource::of(problem));
                    !problem.is_template()
                }
            };
            if is_edited {
                self.burst.push(problem.clone());
                self.last_edit = Instant::now();
            }
        }
        if self.last_edit.elapsed() < BURST_GAP {
            return None;
        }
        self.end_burst(active)
    }

    pub fn end_burst(&mut self, active: Option<&Problem>) -> Option<Problem> {
        let mut edited = self
            .burst
            .drain(..)
            .unique_by(|it| it.source().to_owned())
            .collect_vec();
        if edited.len() > 1 {
            let stays = active.map_or("none is active".to_owned(), |it| {
                format!("{} stays active", it.name)
            });
            let names = edited.iter().map(|it| &it.name).join(", ");
            print_note(&format!(
                "several problems changed at once, so {stays}. To turn to one, type its name: {names}"
            ));
            return None;
        }
        edited
            .pop()
            .filter(|problem| active.is_none_or(|it| it.source() != problem.source()))
    }
}

/// A problem's own source, with the text of its modules to tell an edit from a formatter's work.
struct OwnSource {
    fingerprint: Fingerprint,
    texts: Vec<Vec<u8>>,
}

impl OwnSource {
    fn of(problem: &Problem) -> Self {
        Self {
            fingerprint: Fingerprint::of_own_source(problem),
            texts: problem.module_files().flat_map(fs::read).collect(),
        }
    }

    /// The texts that it had before, if any byte has changed.
    fn update(&mut self, problem: &Problem) -> Option<Vec<Vec<u8>>> {
        if !self
            .fingerprint
            .update(|| Fingerprint::of_own_source(problem))
        {
            return None;
        }
        let texts = problem.module_files().flat_map(fs::read).collect();
        Some(std::mem::replace(&mut self.texts, texts))
    }

    /// Whether rustfmt makes its present texts of the `old` ones.
    fn is_reformatted(&self, old: &[Vec<u8>], problem: &Problem) -> bool {
        let formatted = |text: &[u8]| {
            let mut input = tempfile::tempfile().ok()?;
            input.write_all(text).and_then(|()| input.rewind()).ok()?;
            let rustfmt =
                Program::new("rustfmt").with_args(["--edition", problem.target.edition.as_str()]);
            let limits = Limits::new(Duration::from_secs(1), 1024 * MEGABYTE);
            Some(
                process::run(
                    &rustfmt.in_dir(&problem.dir),
                    input,
                    limits,
                    &Cancel::default(),
                )
                .ok()?
                .stdout,
            )
        };
        let is_same_code =
            |(old, new): (&Vec<u8>, &Vec<u8>)| old == new || formatted(old).as_ref() == Some(new);
        old.len() == self.texts.len() && old.iter().zip(&self.texts).all(is_same_code)
    }
}
