//! Finds the problem that the user means.

use super::{Problem, Workspace};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::fs;
use std::path::{self, Path};

/// How many names an error lists.
const MAX_LISTED: usize = 5;

impl Workspace {
    /// Finds a problem by its name, its package's name, its folder, its source file or the start
    /// of its name, in that order.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        ensure!(!self.problems.is_empty(), "this workspace has no problems");
        let path = fs::canonicalize(name).ok();
        let is_path = |other: &Path| path.is_some() && fs::canonicalize(other).ok() == path;
        // A shell completes the name as a folder.
        let name = name.trim_end_matches(path::is_separator);
        // A contest calls its problems `A` and `B`.
        let start = name.to_lowercase();
        let is_prefix =
            |it: &Problem| !start.is_empty() && it.name.to_lowercase().starts_with(&start);
        let meanings: [&dyn Fn(&Problem) -> bool; 6] = [
            &|it| it.name == name,
            &|it| it.package.name == name,
            &|it| is_path(&it.dir) || is_path(&it.source),
            &|it| name == "." && self.is_current(it),
            &|it| is_prefix(it) && it.dir.starts_with(&self.here),
            &is_prefix,
        ];
        for means in meanings {
            let found = self.problems.iter().filter(|it| means(it)).collect_vec();
            if !found.is_empty() {
                return self.only(&found, &format!("`{name}`"));
            }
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
        let label = |it: &&Problem| match has_one_name {
            true => (it.source.strip_prefix(&self.here))
                .unwrap_or(&it.source)
                .display()
                .to_string(),
            false => it.name.clone(),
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
