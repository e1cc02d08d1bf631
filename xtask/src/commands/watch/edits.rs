//! Which problem the contestant has turned to. Only an edit of exactly one problem's source says
//! that, and what rustfmt or git writes is no edit.

use super::fingerprint::Fingerprint;
use crate::style::print_note;
use crate::submission::file;
use anyhow::{Result, ensure};
use itertools::Itertools;
use problems::{Problem, Workspace};
use process::{Cancel, Limits, MEGABYTE, Program};
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, mem};

/// Saves that are closer together than this are one burst, as those of an editor's save-all are.
const BURST_GAP: Duration = Duration::from_millis(250);
/// git and rustfmt answer at once, so these limits only keep a broken one from stopping the loop.
const TOOL_LIMITS: Limits = Limits::new(Duration::from_secs(2), 1024 * MEGABYTE);

pub struct Edits {
    /// Each problem's source, by the path of its `main.rs`.
    sources: HashMap<PathBuf, Source>,
    /// The problems that have changed in this burst, likewise.
    burst: BTreeMap<PathBuf, Problem>,
    last_change: Instant,
}

#[derive(Default)]
struct Source {
    fingerprint: Fingerprint,
    /// The text of each module before this burst.
    texts: HashMap<PathBuf, Vec<u8>>,
}

impl Edits {
    pub fn new(workspace: &Workspace) -> Self {
        let source_of = |problem: &Problem| {
            let fingerprint = Fingerprint::of(problem.module_files());
            let texts = read_modules(problem);
            (problem.source().to_owned(), Source { fingerprint, texts })
        };
        Self {
            sources: workspace.problems.iter().map(source_of).collect(),
            burst: BTreeMap::new(),
            last_change: Instant::now(),
        }
    }

    /// Looks at every source, and returns whether they have been quiet long enough to end a burst.
    pub fn poll(&mut self, workspace: &Workspace) -> bool {
        for problem in &workspace.problems {
            let source = self.sources.entry(problem.source().into()).or_default();
            if source.fingerprint.has_new_dates()
                && (source.fingerprint).update(Fingerprint::of(problem.module_files()))
            {
                let _ = file::remove_old_bundle(problem);
                self.burst.insert(problem.source().into(), problem.clone());
                self.last_change = Instant::now();
            }
        }
        self.last_change.elapsed() >= BURST_GAP
    }

    /// Returns the problem to turn to. If others have changed and none is turned to, it says why.
    pub fn end_burst(&mut self, active: Option<&Problem>) -> Option<Problem> {
        let is_active = |problem: &Problem| active.map(Problem::source) == Some(problem.source());
        let has_others = !self.burst.values().all(is_active);
        let mut edited = Vec::new();
        let mut restored = Vec::new();
        for (main, problem) in mem::take(&mut self.burst) {
            let texts = &mut self.sources.entry(main).or_default().texts;
            let old = mem::replace(texts, read_modules(&problem));
            if !has_others || (old.is_empty() && problem.is_template()) {
                continue;
            }
            let is_changed = |path: &&PathBuf| match old.get(*path) {
                Some(old_text) => !is_same_code(old_text, &texts[*path], &problem),
                None => true,
            };
            let changed = texts.keys().filter(is_changed).collect_vec();
            if !changed
                .iter()
                .all(|path| ensure_stored_by_git(path).is_ok())
            {
                edited.push(problem);
            } else if !changed.is_empty() {
                restored.push(problem);
            }
        }
        let (cause, changed) = match &edited[..] {
            [problem] if !is_active(problem) => return edited.pop(),
            [] | [_] => ("git changed the sources", restored),
            _ => ("several problems changed at once", edited),
        };
        if !changed.iter().all(is_active) {
            let stays = active.map_or("none", |problem| &problem.name);
            let names = changed.iter().map(|problem| &problem.name).join(", ");
            print_note(&format!(
                "{cause}, so {stays} stays active. To turn to one, type its name: {names}"
            ));
        }
        None
    }
}

fn read_modules(problem: &Problem) -> HashMap<PathBuf, Vec<u8>> {
    let read = |path: PathBuf| Some((path.clone(), fs::read(path).ok()?));
    HashMap::from_iter(problem.module_files().into_iter().filter_map(read))
}

/// Whether `new` is the `old` text, or what rustfmt makes of that.
fn is_same_code(old: &[u8], new: &[u8], problem: &Problem) -> bool {
    let rustfmt = Program::new("rustfmt").with_args(["--edition", problem.target.edition.as_str()]);
    old == new || output(&rustfmt.in_dir(&problem.dir), old).is_ok_and(|formatted| formatted == new)
}

/// Fails unless git has stored this text, as it has after a checkout, restore, stash, reset or merge.
fn ensure_stored_by_git(file: &Path) -> Result<()> {
    let git = Program::new("git").in_dir(&file.with_file_name(""));
    let hash_object = git.clone().with_args(["hash-object".as_ref(), file]);
    let hash = String::from_utf8(output(&hash_object, b"")?)?;
    output(&git.with_args(["cat-file", "-e", hash.trim()]), b"")?;
    Ok(())
}

fn output(program: &Program, input: &[u8]) -> Result<Vec<u8>> {
    let stdin = process::input_file(input)?;
    let run = process::run(program, stdin, TOOL_LIMITS, &Cancel::default())?;
    ensure!(run.ending.is_success(), "`{program}` failed");
    Ok(run.stdout)
}
