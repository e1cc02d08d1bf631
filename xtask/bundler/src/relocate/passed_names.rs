//! Imports the macros and crates whose bare names a module passes to a macro.
//!
//! Such a name may be matched as an `ident`, so it cannot be rewritten as a path.

use super::Walker;
use crate::syntax::Token;
use itertools::Itertools;
use std::collections::BTreeSet;

/// What one module must import, each as a branch of a `use`.
#[derive(Default)]
pub struct PassedNames {
    macros: BTreeSet<String>,
    crates: BTreeSet<String>,
}

impl PassedNames {
    pub fn imports(&self) -> String {
        let allow = "\n#[allow(unused_imports)]";
        let import = |path| format!("{allow} use {path};");
        let mut code: String = self.macros.iter().map(import).collect();
        // The crates are imported by a glob, because the module's own names hide a glob's, as they
        // hide a crate. A plain import would clash with a macro that re-exports the crate.
        if !self.crates.is_empty() {
            let crates = self.crates.iter().join(", ");
            code += &format!("{allow} mod __crates {{ pub use {{{crates}}}; }}");
            code += &format!("{allow} pub use self::__crates::*;");
        }
        code
    }
}

impl Walker<'_> {
    /// Takes note of the bare word at `index`, if it needs an import.
    pub(super) fn note_passed_name(&mut self, tokens: &[Token], index: usize) {
        if !self.position.in_arguments {
            return;
        }
        let name = tokens[index].name();
        let is_own_export = self.position.depth == 0 && self.names.expanders.contains_key(name);
        let is_in_scope = is_own_export || self.position.imported.contains(name);
        if !is_in_scope && self.position.body.is_none() {
            let path = self.macro_path(name).filter(|it| it.starts_with("crate"));
            self.passed.macros.extend(path);
        }
        if self.names.crates.contains_key(name)
            && let Some(mut import) = self.root_path(tokens, index, false)
        {
            if !import.ends_with(&format!("::{name}")) {
                import += &format!(" as {name}");
            }
            self.passed.crates.insert(import);
        }
    }
}
