//! Compiles the relocated crates in groups, so that each group can have its own edition, and
//! one that has not changed need not be compiled again.
//!
//! Each group is given the modules of those before it, so all its paths work as in the bundle.

use super::functions::{self, Function, Place};
use super::{Diagnostic, Report, Rustc};
use crate::crates::{Crate, EXTERN_CORE};
use crate::syntax::{Listing, Origin, Token};
use anyhow::Result;
use cargo_metadata::Edition;
use itertools::Itertools;
use process::hash_of;
use std::fs;
use std::ops::Range;
use std::path::Path;

pub struct GroupCompiler<'a> {
    rustc: &'a Rustc<'a>,
    /// Tells its files in the cache from those that other stages have.
    cache_name: String,
    /// Whether each group gets LLVM IR too, which [`Self::functions`] needs.
    pub emits_ir: bool,
    added: Vec<Group>,
}

/// Some crates that were compiled as one.
pub struct Group {
    /// The name of that one crate.
    name: String,
    pub listing: Listing,
    /// The module of each crate, and where its code is in the listing.
    pub modules: Vec<(String, Range<usize>)>,
    pub report: Report,
    /// A hash of all that went into it.
    key: u64,
}

/// The code that a diagnostic is about.
pub struct Location<'a> {
    pub krate: &'a Crate<'a>,
    /// The line of the code, even if that is in a macro's body.
    pub origin: Option<&'a Origin>,
    /// The line of the outermost macro call that led there, or else the same line.
    pub call: Option<&'a Origin>,
}

impl<'a> GroupCompiler<'a> {
    pub fn new(rustc: &'a Rustc, cache_name: String) -> Self {
        Self {
            rustc,
            cache_name,
            emits_ir: false,
            added: Vec::new(),
        }
    }

    /// Compiles `crates` as the next group. That may be done again until the group is
    /// [added](Self::add).
    pub fn compile(&self, crates: &[Crate], edition: Edition, lints: &[String]) -> Result<Group> {
        self.compile_with(crates, edition, lints, &mut |_, _| {})
    }

    /// Like [`Self::compile`], but `before_token` may add to the text in front of each token.
    pub fn compile_with(
        &self,
        crates: &[Crate],
        edition: Edition,
        lints: &[String],
        before_token: &mut impl FnMut(&mut String, &Token),
    ) -> Result<Group> {
        let mut listing = Listing::default();
        let mut modules = Vec::new();
        // A library's own limit has no effect once it is a module.
        listing.text += "#![recursion_limit = \"4096\"]\n";
        for krate in crates.iter().rev() {
            if !krate.is_binary() {
                listing.text += &format!("pub mod {} {{", krate.module);
            }
            let start = listing.text.len();
            listing.write_with(&krate.code, before_token);
            modules.insert(0, (krate.module.clone(), start..listing.text.len()));
            listing.text += match (krate.is_binary(), self.emits_ir) {
                (true, true) => functions::ENTRY,
                (true, false) => "\n",
                (false, _) => "\n}\n",
            };
        }
        for earlier in &self.added {
            let Group { name, key, .. } = earlier;
            let modules = earlier.modules.iter().map(|(module, _)| module).join(", ");
            // With the key in its text, this group is compiled again whenever the earlier one
            // changes.
            listing.text +=
                &format!("extern crate {name}; pub use self::{name}::{{{modules}}}; // {key}\n");
        }
        listing.text += EXTERN_CORE;

        let mut flags = Vec::from_iter(lints.iter().map(|lint| format!("--force-warn={lint}")));
        flags.push("--emit=metadata".to_owned());
        if self.emits_ir {
            flags.extend(functions::FLAGS.map(String::from));
        }
        let name = format!("__{}{}", self.cache_name, self.added.len());
        let report = (self.rustc).compile_library(&name, &listing.text, edition, flags)?;
        report.ensure_compiles(&listing)?;
        Ok(Group {
            name,
            key: hash_of((&listing.text, edition, lints)),
            listing,
            modules,
            report,
        })
    }

    /// Lets later groups use `group`, which must be the one that was compiled last.
    pub fn add(&mut self, group: Group) {
        self.added.push(group);
    }

    /// The functions that `main` reaches, once all groups are added.
    pub fn functions(&self) -> Result<Vec<Function>> {
        let names = self.added.iter().map(|group| &*group.name).collect_vec();
        let file_of = |name| self.rustc.folder.join(format!("{name}.ll"));
        let mut files = names.iter().map(file_of).collect_vec();
        files.extend_from_slice(&self.rustc.judges_ir);
        let texts: Vec<String> = files.iter().map(fs::read_to_string).try_collect()?;
        let line_ends = self.added.iter().map(Group::line_ends).collect_vec();
        functions::read(&texts, &names, |file, line| {
            let stem = Path::new(file).file_stem()?;
            let index = names.iter().position(|&name| stem == name)?;
            let group = &self.added[index];
            let offset = *line_ends[index].get(line.checked_sub(1)?)?;
            Some(Place {
                module: group.modules[group.crate_at(offset)?].0.clone(),
                origin: group.listing.origin_at(offset)?.clone(),
                group: index,
                offset,
            })
        })
    }
}

impl Group {
    /// What `diagnostic` is about, if that is in one of `crates`, of which this group was made.
    pub fn locate<'a>(
        &'a self,
        crates: &'a [Crate],
        diagnostic: &Diagnostic,
    ) -> Option<Location<'a>> {
        let offset = self.report.offset_in_code(diagnostic)?;
        let call = self.report.offset_of_call(diagnostic);
        Some(Location {
            krate: &crates[self.crate_at(offset)?],
            origin: self.listing.origin_at(offset),
            call: call.and_then(|offset| self.listing.origin_at(offset)),
        })
    }

    fn crate_at(&self, offset: usize) -> Option<usize> {
        let mut ranges = self.modules.iter().map(|(_, range)| range);
        ranges.position(|range| range.start <= offset && offset <= range.end)
    }

    fn line_ends(&self) -> Vec<usize> {
        let breaks = self.listing.text.match_indices('\n');
        breaks.map(|(offset, _)| offset).collect()
    }
}
