//! Compiles the relocated crates in groups, so that each group can have its own edition, and
//! one that has not changed need not be compiled again.
//!
//! Each group is given the modules of those before it, so all its paths work as in the bundle.

use crate::cache;
use crate::crates::{CORE, Crate};
use crate::rustc::{Diagnostic, Report, Rustc};
use crate::syntax::{Listing, Origin};
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use std::ops::Range;

pub struct EditionGroups<'a> {
    rustc: &'a Rustc<'a>,
    /// What is being asked of rustc. Each question has its own files in the cache.
    question: &'a str,
    /// For each group that is compiled already, the code that imports its modules.
    imports: Vec<String>,
    /// Stands for all that went into the group that was linted last.
    last_key: String,
}

/// The text of a group as one crate.
pub struct GroupListing {
    pub listing: Listing,
    /// Where the code of each crate is in it.
    pub ranges: Vec<Range<usize>>,
}

impl<'a> EditionGroups<'a> {
    pub fn new(rustc: &'a Rustc, question: &'a str) -> Self {
        Self {
            rustc,
            question,
            imports: Vec::new(),
            last_key: String::new(),
        }
    }

    /// The next `group`, with its code as it is.
    pub fn list(&self, group: &[Crate]) -> GroupListing {
        self.list_with(group, |listing, krate| listing.write(&krate.code))
    }

    /// The next `group`, with the code of each crate as `write` appends it.
    pub fn list_with(
        &self,
        group: &[Crate],
        mut write: impl FnMut(&mut Listing, &Crate),
    ) -> GroupListing {
        let (mut listing, mut ranges) = (Listing::default(), Vec::new());
        // A library's own limit has no effect once it is a module.
        listing.text += "#![recursion_limit = \"4096\"]\n";
        for krate in group.iter().rev() {
            if !krate.is_binary() {
                listing.text += &format!("pub mod {} {{", krate.module);
            }
            let start = listing.text.len();
            write(&mut listing, krate);
            ranges.insert(0, start..listing.text.len());
            listing.text += if krate.is_binary() { "\n" } else { "\n}\n" };
        }
        listing.text += &(self.imports.concat() + CORE);
        GroupListing { listing, ranges }
    }

    /// Lints the next group, which may be done again until it is [added](Self::add).
    pub fn lint(&mut self, listing: &Listing, edition: Edition, lints: &[&str]) -> Result<Report> {
        self.last_key = cache::key((&listing.text, edition, lints));
        let report = self
            .rustc
            .lint(&self.next_name(), listing, edition, lints)?;
        report.ensure_compiles(listing)
    }

    /// Lets later groups use `group`, which was linted last.
    pub fn add(&mut self, group: &[Crate]) {
        let (name, modules) = (
            self.next_name(),
            group.iter().map(|it| &it.module).join(", "),
        );
        // With the key in their text, later groups are compiled again whenever this one changes.
        let key = &self.last_key;
        self.imports.push(format!(
            "extern crate {name}; pub use self::{name}::{{{modules}}}; // {key}\n"
        ));
    }

    fn next_name(&self) -> String {
        format!("__{}{}", self.question, self.imports.len())
    }
}

impl GroupListing {
    /// The crate of `group` and the line that `finding` is about, be it in a macro's body.
    pub fn locate<'g, 'c>(
        &self,
        group: &'g [Crate<'c>],
        report: &Report,
        finding: &Diagnostic,
    ) -> Option<(&'g Crate<'c>, Option<&Origin>)> {
        let offset = report.offset_in_code(finding)?;
        let index = self.ranges.iter().position(|it| it.contains(&offset))?;
        Some((&group[index], self.listing.origin_at(offset)))
    }
}
