//! Compiles the relocated crates in groups, so that each group can have its own edition, and
//! one that has not changed need not be compiled again.
//!
//! Each group is given the modules of those before it, so all its paths work as in the bundle.

use super::functions::{self, Function, Place};
use super::{Diagnostic, Report, Rustc};
use crate::crates::{CORE, Crate};
use crate::syntax::{Listing, Origin};
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use process::hash_of;
use std::fs;
use std::ops::Range;
use std::path::Path;

pub struct EditionGroups<'a> {
    rustc: &'a Rustc<'a>,
    /// What is being asked of rustc. Each question has its own files in the cache.
    question: &'a str,
    /// Whether each group gets code too, for [`Self::functions`].
    makes_code: bool,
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

pub struct Location<'a> {
    pub krate: &'a Crate<'a>,
    /// The line of the code, be it in a macro's body.
    pub origin: Option<&'a Origin>,
    /// The line of the outermost macro call that led there, or else the same line.
    pub call: Option<&'a Origin>,
}

impl<'a> EditionGroups<'a> {
    pub fn new(rustc: &'a Rustc, question: &'a str) -> Self {
        Self {
            rustc,
            question,
            makes_code: false,
            imports: Vec::new(),
            last_key: String::new(),
        }
    }

    pub fn with_code(self) -> Self {
        Self {
            makes_code: true,
            ..self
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
        let mut listing = Listing::default();
        let mut ranges = Vec::new();
        // A library's own limit has no effect once it is a module.
        listing.text += "#![recursion_limit = \"4096\"]\n";
        for krate in group.iter().rev() {
            if !krate.is_binary() {
                listing.text += &format!("pub mod {} {{", krate.module);
            }
            let start = listing.text.len();
            write(&mut listing, krate);
            ranges.insert(0, start..listing.text.len());
            listing.text += match (krate.is_binary(), self.makes_code) {
                (true, true) => functions::ENTRY,
                (true, false) => "\n",
                (false, _) => "\n}\n",
            };
        }
        listing.text += &(self.imports.concat() + CORE);
        GroupListing { listing, ranges }
    }

    /// Lints the next group, which may be done again until it is [added](Self::add).
    pub fn lint(&mut self, listing: &Listing, edition: Edition, lints: &[&str]) -> Result<Report> {
        self.last_key = hash_of((&listing.text, edition, lints)).to_string();
        let output: &[&str] = if self.makes_code {
            &functions::FLAGS
        } else {
            &["--emit=metadata"]
        };
        let mut flags = output.iter().map(|flag| flag.to_string()).collect_vec();
        flags.extend(lints.iter().map(|lint| format!("--force-warn={lint}")));
        let name = self.name(self.imports.len());
        let report = (self.rustc).compile_library(&name, &listing.text, edition, &flags)?;
        report.ensure_compiles(listing)
    }

    /// Lets later groups use `group`, which was linted last.
    pub fn add(&mut self, group: &[Crate]) {
        let name = self.name(self.imports.len());
        let modules = group.iter().map(|krate| &krate.module).join(", ");
        // With the key in their text, later groups are compiled again whenever this one changes.
        let key = &self.last_key;
        self.imports.push(format!(
            "extern crate {name}; pub use self::{name}::{{{modules}}}; // {key}\n"
        ));
    }

    /// The functions that `main` reaches, once all `groups` are added.
    pub fn functions(&self, groups: &[(&[Crate], GroupListing)]) -> Result<Vec<Function>> {
        let names = (0..groups.len())
            .map(|index| self.name(index))
            .collect_vec();
        let file_of = |name| self.rustc.folder.join(format!("{name}.ll"));
        let files = names
            .iter()
            .map(file_of)
            .chain(self.rustc.judges_ir.clone());
        let texts: Vec<String> = files.map(fs::read_to_string).try_collect()?;
        let line_ends = groups.iter().map(|(_, listed)| {
            let breaks = listed.listing.text.match_indices('\n');
            breaks.map(|(offset, _)| offset).collect_vec()
        });
        let line_ends = line_ends.collect_vec();
        functions::read(&texts, &names, |file, line| {
            let name = Path::new(file).file_stem()?;
            let index = names.iter().position(|known| name == known.as_str())?;
            let (crates, listed) = &groups[index];
            let offset = *line_ends[index].get(line.checked_sub(1)?)?;
            Some(Place {
                module: listed.crate_at(crates, offset)?.module.clone(),
                origin: listed.listing.origin_at(offset)?.clone(),
                listed_at: (index, offset),
            })
        })
    }

    fn name(&self, index: usize) -> String {
        format!("__{}{index}", self.question)
    }
}

impl GroupListing {
    /// What `finding` is about, if that is in `group`.
    pub fn locate<'l>(
        &'l self,
        group: &'l [Crate],
        report: &Report,
        finding: &Diagnostic,
    ) -> Option<Location<'l>> {
        let offset = report.offset_in_code(finding)?;
        let call = report.offset_of_call(finding);
        Some(Location {
            krate: self.crate_at(group, offset)?,
            origin: self.listing.origin_at(offset),
            call: call.and_then(|offset| self.listing.origin_at(offset)),
        })
    }

    fn crate_at<'g, 'c>(&self, group: &'g [Crate<'c>], offset: usize) -> Option<&'g Crate<'c>> {
        let holds_offset = |range: &Range<usize>| (range.start..=range.end).contains(&offset);
        group.get(self.ranges.iter().position(holds_offset)?)
    }
}
