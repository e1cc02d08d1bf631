//! The crate attributes that the code needs only because it is now one crate.

use crate::crates::Crate;
use crate::syntax::{Token, is_at, occurs, string_value};
use cargo_metadata::Edition;

pub fn for_bundle(crates: &[Crate], edition: Edition) -> String {
    let Some((binary, libraries)) = crates.split_last() else {
        return String::new();
    };
    let mut attributes = String::new();

    // Pruning the solution's dead code can leave an import or a field unused, and rustc
    // spares macros and `non_exhaustive` matches from these lints only across crates.
    let was_spared = |library: &Crate| {
        library.code.mentions("macro_export") || library.code.mentions("non_exhaustive")
    };
    if binary.admits_dead_code || libraries.iter().any(was_spared) {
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
    let attribute = krate
        .code
        .inner
        .iter()
        .find(|it| is_at(&it.inner, 0, &["recursion_limit"]))?;
    string_value(attribute.inner.last()?)?.parse().ok()
}
