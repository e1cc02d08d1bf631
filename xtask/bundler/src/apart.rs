//! Compiles the relocated crates in groups, so that each group can have its own edition.
//!
//! Each is given the modules that the bundle's root has, so all its paths work.

use super::load::Crate;
use super::rustc::{Report, Rustc};
use anyhow::Result;
use cargo_metadata::Edition;

/// Edition 2015 has no `core` without this.
pub const CORE: &str = "\n#[allow(warnings)]\nextern crate core;\n";

pub struct Apart<'a> {
    rustc: &'a Rustc,
    /// The modules of each group that is compiled already.
    compiled: Vec<Vec<String>>,
}

impl<'a> Apart<'a> {
    pub fn new(rustc: &'a Rustc) -> Self {
        let compiled = Vec::new();
        Self { rustc, compiled }
    }

    /// The source of `group` as one crate, with the code of each as `write` appends it.
    pub fn source(&self, group: &[Crate], mut write: impl FnMut(&mut String, &Crate)) -> String {
        // A library's own limit has no effect once it is a module.
        let mut source = "#![recursion_limit = \"4096\"]\n".to_owned();
        for krate in group.iter().rev() {
            let is_library = !krate.is_binary();
            source.extend(is_library.then(|| format!("\npub mod {} {{", krate.module)));
            write(&mut source, krate);
            source.extend(is_library.then_some("\n}"));
        }
        for (number, modules) in self.compiled.iter().enumerate() {
            let (name, modules) = (format!("__crate{number}"), modules.join(", "));
            source += &format!("\nextern crate {name}; pub use self::{name}::{{{modules}}};");
        }
        source + CORE
    }

    /// Lints the `source` of the next group, which may be done again until it is [added](Self::add).
    pub fn lint(&self, source: &str, edition: Edition, lints: &[String]) -> Result<Report> {
        let name = format!("__crate{}", self.compiled.len());
        self.rustc.lint(&name, source, edition, lints)
    }

    pub fn add(&mut self, group: &[Crate]) {
        self.compiled
            .push(group.iter().map(|it| it.module.clone()).collect());
    }
}
