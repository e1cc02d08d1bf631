//! Which names a new problem may have.

use super::folder::Folder;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail};
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::fs;
use std::ops::Deref;
use std::path::Path;
use toml_edit::DocumentMut;

const MAX_LENGTH: usize = 64;
/// A name that is made from a title still has to be typed.
const MAX_SLUG_LENGTH: usize = 40;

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

/// A name that is free, and fit to be a package and a folder.
pub struct Name(String);

/// Why each name that is not free cannot be used, by its [`fold`].
pub struct Names(HashMap<String, String>);

impl Names {
    pub fn of(workspace: &Workspace, folder: &Folder) -> Result<Self> {
        // Of two reasons the later one is told, so the plainest come last.
        let mut taken = HashMap::new();
        if let Ok(lockfile) = fs::read_to_string(workspace.root.join("Cargo.lock")) {
            let lockfile: DocumentMut = lockfile.parse().context("cannot read Cargo.lock")?;
            let packages = lockfile
                .get("package")
                .and_then(|item| item.as_array_of_tables());
            let packages = packages.into_iter().flatten();
            for name in packages.filter_map(|package| package.get("name")?.as_str()) {
                taken.insert(fold(name), format!("Cargo.lock has a package `{name}`"));
            }
        }
        for folder in [Path::new("testdata"), folder.path()] {
            // Should a folder be missing or unreadable, creating the problem still overwrites nothing.
            for entry in fs::read_dir(workspace.root.join(folder))
                .into_iter()
                .flatten()
                .flatten()
            {
                let name = entry.file_name().to_string_lossy().into_owned();
                let path = folder.join(&name);
                taken.insert(fold(&name), format!("{} already exists", path.display()));
            }
        }
        for problem in &workspace.problems {
            for name in [&problem.name, &*problem.package.name] {
                taken.insert(fold(name), format!("there is already a problem `{name}`"));
            }
        }
        for (kind, names) in RESERVED {
            taken.extend(
                names
                    .split(' ')
                    .map(|name| (fold(name), format!("it is {kind}"))),
            );
        }
        Ok(Self(taken))
    }

    pub fn check(&self, name: &str) -> Result<Name> {
        let allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_');
        let reason = if name.contains(['/', '\\', '.']) {
            "give a name, not a path"
        } else if !name.starts_with(|c: char| c.is_ascii_lowercase()) {
            "a name starts with a lower-case letter, from a to z"
        } else if !name.chars().all(allowed) {
            "a name has only lower-case a to z, digits, - and _"
        } else if name.len() > MAX_LENGTH {
            &format!("a name has at most {MAX_LENGTH} characters")
        } else if let Some(reason) = self.0.get(&fold(name)) {
            reason
        } else {
            return Ok(Name(name.to_string()));
        };
        bail!("cannot name a problem `{}`: {reason}", name.escape_debug())
    }

    /// A free name that resembles `title`, whatever that holds.
    pub fn for_title(&self, title: &str) -> Name {
        let slug = slug(title);
        let (mut name, mut number) = (slug.clone(), 1);
        while self.0.contains_key(&fold(&name)) {
            number += 1;
            name = format!("{slug}-{number}");
        }
        Name(name)
    }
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
        words if words.starts_with(|c: char| c.is_ascii_digit()) => format!("p{words}"),
        words => words,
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

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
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
        let names = Names(HashMap::new());
        for title in ('\0'..'\u{20000}').map(String::from) {
            assert!(names.check(&names.for_title(&title)).is_ok(), "{title:?}");
        }
    }
}
