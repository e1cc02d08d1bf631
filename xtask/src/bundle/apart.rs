//! Compiles the relocated crates one by one, so that each can have its own edition.
//!
//! Each is given the modules that the bundle's root has, so all its paths work.

use super::edition::Edition;
use super::load::Crate;
use super::rustc::{Report, Rustc};
use anyhow::Result;

/// A library's own limit has no effect once it is a module.
pub const RECURSION_LIMIT: &str = "#![recursion_limit = \"4096\"]\n";
/// Edition 2015 has no `core` without this.
pub const CORE: &str = "\n#[allow(warnings)]\nextern crate core;\n";

pub struct Apart<'a> {
    rustc: &'a Rustc,
    /// The modules of the crates compiled so far.
    compiled: Vec<String>,
}

impl<'a> Apart<'a> {
    pub fn new(rustc: &'a Rustc) -> Self {
        let compiled = Vec::new();
        Self { rustc, compiled }
    }

    /// What goes before the code of `krate`.
    pub fn opening(&self, krate: &Crate) -> String {
        match krate.is_binary() {
            true => RECURSION_LIMIT.to_owned(),
            false => format!("{RECURSION_LIMIT}pub mod {} {{", krate.module),
        }
    }

    /// What goes after the code of `krate`.
    pub fn closing(&self, krate: &Crate) -> String {
        let import = |(number, module)| {
            format!("extern crate __crate{number}; pub use self::__crate{number}::{module};\n")
        };
        let imports: String = self.compiled.iter().enumerate().map(import).collect();
        let brace = if krate.is_binary() { "" } else { "}" };
        format!("\n{brace}{CORE}{imports}")
    }

    /// Lints the `source` of the next crate, which may be done again until it is [added](Self::add).
    pub fn lint(&self, source: &str, edition: Edition, lints: &[String]) -> Result<Report> {
        let name = format!("__crate{}", self.compiled.len());
        self.rustc.lint(&name, source, edition, lints)
    }

    pub fn add(&mut self, krate: &Crate) {
        self.compiled.push(krate.module.clone());
    }
}
