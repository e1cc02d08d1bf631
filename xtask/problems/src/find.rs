//! Finds the problem that the user means.

use crate::{Problem, Workspace};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::fs;
use std::path::{self, Path};

/// How many names an error lists.
const MAX_LISTED: usize = 5;

impl Workspace {
    /// Finds a problem by its source file, its name, its folder or the start of one of these.
    /// Those below the current folder come first, because every contest has a problem `a`.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        ensure!(!self.problems.is_empty(), "this workspace has no problems");
        let path = fs::canonicalize(name).ok();
        let is_path = |other: &Path| path.is_some() && fs::canonicalize(other).ok() == path;
        // A shell completes the name as a folder.
        let name = name.trim_end_matches(path::is_separator);
        // A contest calls its problems `A` and `B`.
        let start = name.to_lowercase();
        let folder = |it: &Problem| {
            it.dir
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase()
        };
        let is_start = |it: &Problem| {
            !start.is_empty()
                && (it.name.to_lowercase().starts_with(&start) || folder(it).starts_with(&start))
        };
        let is_near = |it: &Problem| it.dir.starts_with(&self.here);
        let twin = self
            .twins
            .iter()
            .filter(|it| it.name == name || is_path(it.source()))
            .collect_vec();
        let meanings: [&dyn Fn(&Problem) -> bool; 9] = [
            &|it| it.name == name && (is_near(it) || self.is_current(it)),
            &|it| is_path(&it.dir) || is_path(it.source()),
            &|it| it.name == name || it.package.name == name,
            &|it| name == "." && self.is_current(it),
            &|it| folder(it) == start && is_near(it),
            &|it| folder(it) == start,
            // A title such as "A. Sum" gave the name `a-sum`, which `abc400-b` must not hide.
            &|it| folder(it).starts_with(&format!("{start}-")) && is_near(it),
            &|it| twin.is_empty() && is_start(it) && is_near(it),
            &|it| twin.is_empty() && is_start(it),
        ];
        let candidates =
            meanings.map(|means| self.problems.iter().filter(|it| means(it)).collect_vec());
        if let Some(found) = candidates.iter().chain([&twin]).find(|it| !it.is_empty()) {
            return self.only(found, &format!("`{name}`"));
        }
        let similarity = |it: &&Problem| strsim::jaro_winkler(name, &it.name);
        let nearest = (self.problems.iter())
            .sorted_by(|a, b| similarity(b).total_cmp(&similarity(a)))
            .map(|it| &it.name);
        let nearest = nearest.unique().take(MAX_LISTED).join(", ");
        bail!("no problem is named `{name}`; the nearest are: {nearest}")
    }

    /// The problem called `name`, or else the one whose folder the user is in.
    pub fn problem_or_current(&self, name: Option<&str>) -> Result<&Problem> {
        if let Some(name) = name {
            return self.problem(name);
        }
        let found = (self.problems.iter().filter(|it| self.is_current(it))).collect_vec();
        ensure!(
            !found.is_empty(),
            "name a problem, or run this in its folder"
        );
        self.only(&found, "this folder")
    }

    /// The one problem in `found`, or the one among them that is in the current package.
    fn only<'a>(&self, found: &[&'a Problem], what: &str) -> Result<&'a Problem> {
        let has_one_name = found.iter().map(|it| &it.name).all_equal();
        let is_meant = |it: &&&Problem| found.len() == 1 || (has_one_name && self.is_current(it));
        if let Some(problem) = found.iter().find(is_meant) {
            return Ok(problem);
        }
        let label = |it: &&Problem| {
            if !has_one_name {
                return it.name.clone();
            }
            it.source()
                .strip_prefix(&self.here)
                .unwrap_or(it.source())
                .display()
                .to_string()
        };
        let labels = found.iter().take(MAX_LISTED).map(label).join(", ");
        let more = if found.len() > MAX_LISTED {
            ", ..."
        } else {
            ""
        };
        bail!(
            "{what} fits {} problems; name one of: {labels}{more}",
            found.len()
        )
    }

    /// Whether the user is in the problem's package, and in no other problem's below it.
    fn is_current(&self, problem: &Problem) -> bool {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let here = real(&self.here);
        let is_around = |it: &Problem| here.starts_with(real(&it.dir));
        let is_below = |it: &&Problem| it.dir != problem.dir && it.dir.starts_with(&problem.dir);
        is_around(problem) && !self.problems.iter().filter(is_below).any(is_around)
    }
}
