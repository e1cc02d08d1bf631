//! The crate attributes that the code needs only because it is now one crate.

use crate::crates::Crate;
use crate::syntax::{Token, is_at, occurs};
use cargo_metadata::Edition;

pub fn for_bundle(crates: &[Crate], edition: Edition) -> String {
    let Some((binary, libraries)) = crates.split_last() else {
        return String::new();
    };
    let mut attributes = String::new();

    // Pruning the solution's dead code can leave an import or a field unused. Also, rustc reports
    // nothing unused in another crate's macro, or in a match on another crate's `non_exhaustive`
    // enum.
    let may_cause_warnings = |library: &Crate| {
        library.code.mentions("macro_export") || library.code.mentions("non_exhaustive")
    };
    if binary.admits_dead_code || libraries.iter().any(may_cause_warnings) {
        attributes += "#![allow(unused)]\n";
    }
    // Edition 2024 makes an error of this lint, which has no fix.
    let is_upgraded = |krate: &Crate| krate.edition < edition && edition == Edition::E2024;
    if crates.iter().any(is_upgraded) && crates.iter().any(|it| has_static_mut(&it.code)) {
        attributes += "#![allow(static_mut_refs)]\n";
    }
    let highest = crates.iter().filter_map(recursion_limit).max();
    if let Some(limit) = highest.filter(|_| highest > recursion_limit(binary)) {
        attributes += &format!("#![recursion_limit = \"{limit}\"]\n");
    }
    attributes
}

fn has_static_mut(code: &Token) -> bool {
    occurs(&code.inner, &|tokens| is_at(tokens, 0, &["static", "mut"]))
}

fn recursion_limit(krate: &Crate) -> Option<usize> {
    let is_limit = |attribute: &&Token| is_at(&attribute.inner, 0, &["recursion_limit"]);
    let attribute = krate.code.inner.iter().find(is_limit)?;
    attribute.inner.last()?.string_value()?.parse().ok()
}
