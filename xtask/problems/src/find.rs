//! Finds the problem that the user means.

use crate::{Problem, Workspace};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::fs;
use std::path::{self, Path};

/// How many names an error lists.
const MAX_LISTED: usize = 5;

/// Whether every round may have a problem of this name, as with `a` and `c1`.
pub fn is_short_name(name: &str) -> bool {
    name.len() <= 2 && !name.contains('.')
}

impl Workspace {
    /// Finds a problem by its source file, its name, its folder or the start of one of these.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.problem_in_round(name, self.round_around(&self.here))
    }

    /// The nearest folder, from `dir` upwards, that holds problems and is not just one's own.
    pub fn round_around<'a>(&'a self, dir: &'a Path) -> &'a Path {
        let is_round = |folder: &&Path| {
            let dirs = self.problems.iter().map(|problem| &problem.dir);
            let inside = dirs.filter(|dir| dir.starts_with(folder)).collect_vec();
            !inside.is_empty() && inside != [folder]
        };
        dir.ancestors().find(is_round).unwrap_or(&self.root)
    }

    /// The problems of the folder `round` come first, and a short name means no other.
    pub fn problem_in_round(&self, name: &str, round: &Path) -> Result<&Problem> {
        ensure!(!self.problems.is_empty(), "this workspace has no problems");
        let path = fs::canonicalize(name).ok();
        let is_path = |other: &Path| path.is_some() && fs::canonicalize(other).ok() == path;
        let is_short = is_short_name(name);
        // A shell completes the name as a folder.
        let name = name.trim_end_matches(path::is_separator);
        // A contest calls its problems `A` and `B`.
        let start = name.to_lowercase();
        let is_named = |binary: &&Problem| binary.name == name || is_path(binary.source());
        let extra_binaries = self.extra_binaries.iter().filter(is_named).collect_vec();
        let rank = |problem: &Problem| {
            let folder = problem.dir.file_name().unwrap_or_default();
            let folder = folder.to_string_lossy().to_lowercase();
            let is_below = problem.dir.starts_with(round);
            let is_in_round = problem.dir == round || problem.dir.parent() == Some(round);
            // The title "A. Sum" gave the folder `a-sum`.
            let has_letter = folder.starts_with(&format!("{start}-"));
            // The problem `abc400-b` is called `b`, so `a` is not the start of its name.
            let starts_name = problem.name.to_lowercase().starts_with(&start)
                && !(is_short && is_short_name(&folder));
            let is_start = (starts_name || folder.starts_with(&start))
                && !start.is_empty()
                && extra_binaries.is_empty();
            let meanings = [
                (problem.name == name || name == ".") && self.is_current(problem),
                problem.name == name && is_in_round,
                is_path(&problem.dir) || is_path(problem.source()),
                problem.name == name || problem.package.name == name,
                folder == start && is_in_round,
                has_letter && is_in_round,
                folder == start || has_letter,
                is_start && is_below && problem.dir.starts_with(&self.here),
                is_start && is_below,
                is_start,
            ];
            meanings.iter().position(|&fits| fits)
        };
        let is_candidate = |problem: &&Problem| !is_short || problem.dir.starts_with(round);
        let candidates = || self.problems.iter().filter(is_candidate);
        let ranked = candidates().filter_map(|problem| Some((rank(problem)?, problem)));
        let best = ranked.min_set_by_key(|&(rank, _)| rank);
        let best = best.into_iter().map(|(_, problem)| problem).collect_vec();
        if let Some(found) = [best, extra_binaries].iter().find(|list| !list.is_empty()) {
            return Self::only(found, &format!("`{name}`"));
        }
        let similarity = |other: &str| strsim::jaro_winkler(name, other);
        let names = candidates().map(|problem| &problem.name).unique();
        let names = names.sorted_by(|a, b| similarity(b).total_cmp(&similarity(a)));
        let nearest = names.take(MAX_LISTED).join(", ");
        if nearest.is_empty() {
            bail!("this round has no problem `{name}`, nor any other");
        } else if is_short && round != self.root {
            bail!("this round has no problem `{name}`; the nearest are: {nearest}");
        }
        bail!("no problem is named `{name}`; the nearest are: {nearest}")
    }

    /// The problem called `name`, or else the one whose folder the user is in.
    pub fn problem_or_current(&self, name: Option<&str>) -> Result<&Problem> {
        if let Some(name) = name {
            return self.problem(name);
        }
        let is_current = |problem: &&Problem| self.is_current(problem);
        let found = self.problems.iter().filter(is_current).collect_vec();
        Self::only(&found, "this folder")
    }

    /// The one problem that `what` has been found to fit.
    fn only<'a>(found: &[&'a Problem], what: &str) -> Result<&'a Problem> {
        let count = match found {
            [] => bail!("name a problem, or run this in its folder"),
            [problem] => return Ok(problem),
            _ => found.len(),
        };
        let has_one_name = found.iter().map(|problem| &problem.name).all_equal();
        let label = |problem: &&Problem| match has_one_name {
            true => referee::shown(problem.source()),
            false => problem.name.clone(),
        };
        let labels = found.iter().take(MAX_LISTED).map(label).join(", ");
        let more = if count > MAX_LISTED { ", ..." } else { "" };
        bail!("{what} fits {count} problems; name one of: {labels}{more}")
    }

    /// Whether the user is in the problem's package, and in no other problem's below it.
    fn is_current(&self, problem: &Problem) -> bool {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let here = real(&self.here);
        let is_around = |other: &Problem| here.starts_with(real(&other.dir));
        let is_below =
            |other: &&Problem| other.dir != problem.dir && other.dir.starts_with(&problem.dir);
        is_around(problem) && !self.problems.iter().filter(is_below).any(is_around)
    }
}
