//! Which folder and which package name a new problem gets.

use super::Folder;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use problems::Workspace;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use toml_edit::DocumentMut;

const MAX_LENGTH: usize = 64;
/// A name that is made from a title still has to be typed.
const MAX_SLUG_LENGTH: usize = 40;
/// Every contest has problems with names this short, such as `a` and `c1`.
const MAX_LETTER_LENGTH: usize = 2;

const RESERVED: &[(&str, &str)] = &[
    (
        "a Rust keyword",
        "abstract as async await become box break const continue crate do dyn else enum extern \
         false final fn for gen if impl in let loop macro match mod move mut override priv pub \
         ref return self static struct super trait true try type typeof unsafe unsized use \
         virtual where while yield",
    ),
    ("one of Rust's own crates", "alloc core proc_macro std test"),
    (
        "a folder that cargo builds in",
        "build deps examples incremental",
    ),
    ("a folder of the workspace", "docs target testdata"),
    (
        "a device on Windows",
        "aux con nul prn com0 com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt0 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
];

/// Where a problem goes.
pub struct Place {
    /// The name of its package, its binary and its test data folder.
    pub name: String,
    /// The path of its folder, as `workspace.members` spells it on every system.
    pub member: String,
    /// Whether the crate is there already.
    pub is_adopted: bool,
}

pub struct Names<'a> {
    workspace: &'a Workspace,
    parent: &'a Path,
    /// Why a package cannot have a name, by its [`fold`].
    packages: HashMap<String, String>,
    /// Why a folder in `parent` cannot have a name, likewise.
    folders: HashMap<String, String>,
}

impl<'a> Names<'a> {
    pub fn of(workspace: &'a Workspace, parent: &'a Folder) -> Result<Self> {
        let existing = |folder: &Path| {
            let entries = fs::read_dir(workspace.root.join(folder))
                .into_iter()
                .flatten()
                .flatten();
            let paths = entries.map(|it| {
                (
                    fold(&it.file_name().to_string_lossy()),
                    folder.join(it.file_name()),
                )
            });
            HashMap::from_iter(
                paths.map(|(name, path)| (name, format!("{} already exists", path.display()))),
            )
        };
        // Of two reasons the later one is told, so the plainest come last.
        let (mut packages, mut folders) = (existing("testdata".as_ref()), existing(parent.path()));
        if let Ok(lockfile) = fs::read_to_string(workspace.root.join("Cargo.lock")) {
            let lockfile: DocumentMut = lockfile.parse().context("cannot read Cargo.lock")?;
            let locked = lockfile
                .get("package")
                .and_then(|it| it.as_array_of_tables());
            for name in locked
                .into_iter()
                .flatten()
                .filter_map(|it| it.get("name")?.as_str())
            {
                packages.insert(fold(name), format!("Cargo.lock has a package `{name}`"));
            }
        }
        for problem in &workspace.problems {
            for name in [&problem.name, &*problem.package.name] {
                packages.insert(fold(name), format!("there is already a problem `{name}`"));
            }
        }
        for (kind, names) in RESERVED {
            let reserved = names
                .split(' ')
                .map(|name| (fold(name), format!("it is {kind}")));
            packages.extend(reserved.clone());
            folders.extend(reserved.filter(|_| kind.contains("Windows")));
        }
        Ok(Self {
            workspace,
            parent: parent.path(),
            packages,
            folders,
        })
    }

    /// The place of a problem whose folder the user calls `given`. No later call gets the same.
    pub fn for_given(&mut self, given: &str) -> Result<Place> {
        let refuse =
            |reason: &str| bail!("cannot name a problem `{}`: {reason}", given.escape_debug());
        if given.contains(['/', '\\', '.']) {
            return refuse("give a name, not a path");
        } else if !given
            .chars()
            .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
        {
            return refuse("a name has only lower-case a to z, digits, - and _");
        } else if !given.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            return refuse("a name starts with a letter or a digit");
        } else if given.len() > MAX_LENGTH {
            return refuse(&format!("a name has at most {MAX_LENGTH} characters"));
        } else if let Some(place) = self.adoptable(given) {
            return Ok(place);
        }

        let (own, contest) = (package_name(given), self.parent.file_name());
        let own_is_taken = self.packages.get(&fold(&own));
        if let Some(reason) = own_is_taken
            .filter(|_| contest.is_none())
            .or(self.folders.get(&fold(given)))
        {
            return refuse(reason);
        }
        let name = match contest {
            Some(contest) if own_is_taken.is_some() || given.len() <= MAX_LETTER_LENGTH => {
                let stem = format!("{}-{given}", slug(&contest.to_string_lossy()));
                numbered(&stem, |it| self.packages.contains_key(it))
            }
            _ => own,
        };
        self.packages
            .insert(fold(&name), "it is given twice".to_owned());
        self.folders
            .insert(fold(given), "it is given twice".to_owned());
        Ok(Place {
            name,
            member: member(&self.parent.join(given)),
            is_adopted: false,
        })
    }

    /// A free place that resembles `title`, whatever that holds.
    pub fn for_title(&self, title: &str) -> Place {
        let name = numbered(&slug(title), |it| {
            self.packages.contains_key(it) || self.folders.contains_key(it)
        });
        Place {
            member: member(&self.parent.join(&name)),
            name,
            is_adopted: false,
        }
    }

    /// A binary crate that is not a whole problem: `cargo new` made it, or a `new` that was killed.
    fn adoptable(&self, given: &str) -> Option<Place> {
        let Workspace {
            root,
            problems,
            members,
            ..
        } = self.workspace;
        let by_name = problems
            .iter()
            .find(|it| it.name == given && self.parent.file_name().is_none());
        let dir = by_name.map_or(root.join(self.parent).join(given), |it| it.dir.clone());
        let manifest: DocumentMut = fs::read_to_string(dir.join("Cargo.toml"))
            .ok()?
            .parse()
            .ok()?;
        let name = manifest.get("package")?.get("name")?.as_str()?;
        let is_incomplete = match problems.iter().find(|it| it.dir == dir && it.name == name) {
            Some(problem) => !problem.has_snapshot_test() || !problem.testdata.exists(),
            None => dir.join("src/main.rs").exists() && !members.iter().any(|it| it.name == name),
        };
        let member = member(dir.strip_prefix(root).ok()?);
        is_incomplete.then(|| Place {
            name: name.to_owned(),
            member,
            is_adopted: true,
        })
    }
}

fn member(path: &Path) -> String {
    path.iter().map(|part| part.display()).join("/")
}

/// `stem`, or else the first of `stem-2`, `stem-3` and so on whose [`fold`] is not taken.
fn numbered(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut name, mut number) = (stem.to_owned(), 1);
    while is_taken(&fold(&name)) {
        number += 1;
        name = format!("{stem}-{number}");
    }
    name
}

/// A package's name cannot start with a digit.
fn package_name(name: &str) -> String {
    let prefix = if name.starts_with(|c: char| c.is_ascii_digit()) {
        "p"
    } else {
        ""
    };
    format!("{prefix}{name}")
}

/// Cargo confuses `-` with `_`, and some file systems ignore case.
fn fold(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}

fn slug(title: &str) -> String {
    let ascii = deunicode::deunicode(title).to_lowercase().replace('\'', "");
    let mut words: Vec<_> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    words.retain(|word| !word.is_empty());
    let mut slug = match words.join("-") {
        words if words.is_empty() => "problem".to_string(),
        words => package_name(&words),
    };
    if slug.len() > MAX_SLUG_LENGTH {
        slug.truncate(
            slug[..=MAX_SLUG_LENGTH]
                .rfind('-')
                .unwrap_or(MAX_SLUG_LENGTH),
        );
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
