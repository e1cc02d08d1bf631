//! Which folder and which package name a new problem gets.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use problems::{Workspace, is_short_name};
use std::fs::{self, DirEntry};
use std::iter;
use std::path::Path;
use toml_edit::{DocumentMut, Item};

const MAX_LENGTH: usize = 64;
/// A name that is made from a title still has to be typed.
const MAX_SLUG_LENGTH: usize = 40;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";
const DEVICES: &str = "aux con nul prn com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";
const BUILD_FOLDERS: &str = "build deps examples incremental";
const RESERVED: [(&str, &str); 5] = [
    (KEYWORDS, "a Rust keyword"),
    ("alloc core proc_macro std test", "one of Rust's own crates"),
    (BUILD_FOLDERS, "a folder that cargo builds in"),
    ("docs target testdata", "a folder of the workspace"),
    (DEVICES, "a device on Windows"),
];

/// Where a problem goes.
pub struct Place {
    /// The name of its package, its binary and its test data folder.
    pub name: String,
    /// The path of its folder, as `workspace.members` spells it.
    pub member: String,
    /// Whether the crate is there already.
    pub is_adopted: bool,
}

/// Names that cannot be had, each with the reason. Of two reasons, the later one is told.
type Refusals = Vec<(String, String)>;

pub struct Names<'a> {
    workspace: &'a Workspace,
    /// The folder for the new crates, from the root.
    parent: &'a Path,
    packages: Refusals,
    folders: Refusals,
}

impl<'a> Names<'a> {
    pub fn of(workspace: &'a Workspace, parent: &'a Path) -> Result<Self> {
        let mut packages = existing_entries(workspace, Path::new("testdata"));
        let mut folders = existing_entries(workspace, parent);
        let lockfile = fs::read_to_string(workspace.root.join("Cargo.lock")).unwrap_or_default();
        let lockfile: DocumentMut = lockfile.parse().context("cannot read Cargo.lock")?;
        let locked = lockfile.get("package").and_then(Item::as_array_of_tables);
        let locked = locked.into_iter().flatten();
        for name in locked.filter_map(|package| package.get("name")?.as_str()) {
            packages.push((name.into(), format!("Cargo.lock has a package `{name}`")));
        }
        for problem in &workspace.problems {
            for name in [&problem.name, &*problem.package.name] {
                packages.push((name.into(), format!("there is already a problem `{name}`")));
            }
        }
        for (names, kind) in RESERVED {
            let reserve = |name: &str| (name.to_owned(), format!("it is {kind}"));
            packages.extend(names.split(' ').map(reserve));
            if names == DEVICES {
                folders.extend(names.split(' ').map(reserve));
            }
        }
        Ok(Self {
            workspace,
            parent,
            packages,
            folders,
        })
    }

    /// The place of a problem whose folder the user calls `given`. No later call gets the same.
    pub fn for_given(&mut self, given: &str) -> Result<Place> {
        let refuse =
            |reason: &str| bail!("cannot name a problem `{}`: {reason}", given.escape_debug());
        let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
        if given.contains(['/', '\\']) || given.starts_with('.') {
            return refuse("give a name, not a path");
        } else if !given.chars().all(is_allowed) {
            return refuse("a name has only lower-case a to z, digits, - and _");
        } else if !given.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return refuse("a name starts with a letter or a digit");
        } else if given.len() > MAX_LENGTH {
            return refuse(&format!("a name has at most {MAX_LENGTH} characters"));
        } else if let Some(place) = self.adoptable(given) {
            return Ok(place);
        }

        let mut name = package_name(given);
        let round = self.parent.file_name();
        let taken = refusal(&self.packages, &name);
        if let Some(reason) = taken.filter(|_| round.is_none()) {
            return refuse(reason);
        } else if let Some(reason) = refusal(&self.folders, given) {
            return refuse(reason);
        } else if let Some(round) = round.filter(|_| taken.is_some() || is_short_name(given)) {
            let stem = format!("{}-{given}", slug(&round.to_string_lossy()));
            name = first_free(&stem, &self.packages);
        }
        let repeated = "it is given twice";
        self.packages.push((name.clone(), repeated.into()));
        self.folders.push((given.into(), repeated.into()));
        Ok(self.new_place(name, given))
    }

    /// A free place that resembles `title`, whatever that holds.
    pub fn for_title(&self, title: &str) -> Place {
        let name = first_free(&slug(title), &[&self.packages[..], &self.folders].concat());
        self.new_place(name.clone(), &name)
    }

    fn new_place(&self, name: String, folder: &str) -> Place {
        Place {
            name,
            member: with_slashes(&self.parent.join(folder)),
            is_adopted: false,
        }
    }

    /// A binary crate that is not a whole problem: `cargo new` made it, or a `new` that was killed.
    fn adoptable(&self, given: &str) -> Option<Place> {
        let workspace = self.workspace;
        let problems = || workspace.problems.iter();
        let dir = match problems().find(|problem| problem.name == given) {
            Some(problem) if self.parent.file_name().is_none() => problem.dir.clone(),
            _ => workspace.root.join(self.parent).join(given),
        };
        let manifest = fs::read_to_string(dir.join("Cargo.toml")).ok()?;
        let manifest: DocumentMut = manifest.parse().ok()?;
        let name = manifest.get("package")?.get("name")?.as_str()?;
        let is_incomplete = match problems().find(|it| it.dir == dir && it.name == name) {
            Some(problem) => !problem.has_snapshot_test() || !problem.testdata.exists(),
            None if workspace.template.as_ref() == Some(&dir) => false,
            None if workspace.members.iter().any(|it| it.name == name) => false,
            None => dir.join("src/main.rs").exists(),
        };
        is_incomplete.then_some(Place {
            name: name.to_owned(),
            member: with_slashes(dir.strip_prefix(&workspace.root).ok()?),
            is_adopted: true,
        })
    }
}

/// A relative path as a manifest spells it on every system.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.display()).join("/")
}

fn existing_entries(workspace: &Workspace, folder: &Path) -> Refusals {
    let refuse = |entry: DirEntry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let reason = format!("{} already exists", folder.join(&name).display());
        (name, reason)
    };
    let entries = fs::read_dir(workspace.root.join(folder)).into_iter();
    entries.flatten().flatten().map(refuse).collect()
}

/// Cargo confuses `-` with `_`, and some file systems ignore case, so such names are the same.
fn refusal<'a>(refusals: &'a Refusals, name: &str) -> Option<&'a String> {
    let normalized = |name: &str| name.to_lowercase().replace('_', "-");
    let is_same = |(other, _): &&(String, String)| normalized(other) == normalized(name);
    refusals.iter().rfind(is_same).map(|(_, reason)| reason)
}

/// `stem`, or else the first of `stem-2`, `stem-3` and so on that is not refused.
fn first_free(stem: &str, refusals: &Refusals) -> String {
    let numbered = (2..).map(|number: u64| format!("{stem}-{number}"));
    let mut names = iter::once(stem.to_owned()).chain(numbered);
    let free = names.find(|name| refusal(refusals, name).is_none());
    free.expect("the numbers never run out")
}

/// A package's name cannot start with a digit.
fn package_name(name: &str) -> String {
    match name.starts_with(|c: char| c.is_ascii_digit()) {
        true => format!("p{name}"),
        false => name.to_owned(),
    }
}

fn slug(title: &str) -> String {
    let ascii = deunicode::deunicode(title).to_lowercase().replace('\'', "");
    let words = ascii.split(|c: char| !c.is_ascii_alphanumeric());
    let mut slug = package_name(&words.filter(|word| !word.is_empty()).join("-"));
    if slug.is_empty() {
        slug += "problem";
    } else if slug.len() > MAX_SLUG_LENGTH {
        let end_of_word = slug[..=MAX_SLUG_LENGTH].rfind('-');
        slug.truncate(end_of_word.unwrap_or(MAX_SLUG_LENGTH));
    }
    slug
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_resembles_its_title() {
        for (title, expected) in [
            ("A. Theatre Square", "a-theatre-square"),
            ("Isaac’s Bomb", "isaacs-bomb"),
            ("打怪救公主", "da-guai-jiu-gong-zhu"),
            ("Лабиринт", "labirint"),
            ("1001: A+B", "p1001-a-b"),
            ("../..", "problem"),
            (&"x".repeat(99), &"x".repeat(40)),
            (&"seventy ".repeat(9), &["seventy"; 5].join("-")),
        ] {
            assert_eq!(slug(title), expected);
        }
    }

    #[test]
    fn every_character_gives_a_valid_name() {
        for title in ('\0'..'\u{20000}').map(String::from) {
            let slug = slug(&title);
            assert!(
                slug.starts_with(|c: char| c.is_ascii_lowercase()),
                "{title:?}"
            );
            assert!(
                slug.chars()
                    .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-')),
                "{title:?}"
            );
        }
    }
}
