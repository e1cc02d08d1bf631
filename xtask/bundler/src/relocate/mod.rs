//! Turns each library into a module of the binary, and mends the paths that this breaks.
//!
//! | In a library `lib` | Becomes | See |
//! |---|---|---|
//! | `crate::x`, `$crate::x` | `crate::lib::x`, `$crate::lib::x`, or `super::x` if that is the same | here |
//! | `dep::x`, `::dep::x` | `crate::dep::x` | here |
//! | `pub(crate)` | `pub(in crate::lib)`, or likewise `pub(super)` | here |
//! | `extern crate dep;` | `use crate::dep;` | [`imports`] |
//! | `#[macro_export] macro_rules! m` | `macro_rules! __lib_m`, imported into `lib` as `m` | [`macros`] |
//! | `m!()`, for an exported `m` | `crate::lib::m!()` | [`macros`] |

mod imports;
mod macros;
mod names;

use self::macros::{Body, MacroScope};
use self::names::{Names, assign_modules, bound_names};
use crate::crates::{Crate, root_of};
use crate::syntax::{ItemKind, Kind, MacroPart, Token, attributes_before, is_at, is_call};
use crate::syntax::{follows, is_leading_colons, is_std_macro, items, leaves, snippet};
use cargo_metadata::Edition;
use itertools::Itertools;
use std::collections::{BTreeSet, HashSet};
use std::mem::{replace, take};

pub fn relocate(crates: &mut [Crate], edition: Edition) {
    assign_modules(crates);
    let all_names: Vec<_> = (0..crates.len())
        .map(|index| Names::of(crates, index))
        .collect();
    for (krate, names) in crates.iter_mut().zip(&all_names) {
        let mut walker = Walker {
            names,
            module: &krate.module,
            is_from_2015: krate.edition == Edition::E2015,
            is_for_2015: edition == Edition::E2015,
            position: Position::default(),
            macros: MacroScope::default(),
            passed_crates: BTreeSet::new(),
        };
        walker.module_body(&mut krate.code);
        krate.code.inner.extend(snippet(&walker.macros.exports));
    }
}

/// Goes through one crate in the order of its text.
struct Walker<'a> {
    names: &'a Names,
    /// The crate's module in the bundle, or nothing for the binary.
    module: &'a str,
    /// Whether the crate is written in edition 2015.
    is_from_2015: bool,
    /// Whether the bundle is.
    is_for_2015: bool,
    position: Position,
    macros: MacroScope,
    /// Imports for the crates whose bare names this module passes to macros.
    passed_crates: BTreeSet<String>,
}

/// What surrounds the code that is being walked.
#[derive(Clone, Default)]
struct Position {
    /// How many modules below the crate's root this is.
    depth: usize,
    /// Names that have a meaning of their own here, and so hide a crate.
    shadowed: HashSet<String>,
    /// Names that the module imports one by one.
    imported: HashSet<String>,
    /// The `cfg` attributes of the modules around.
    conditions: String,
    /// Set in the body of a macro, whose code can be expanded anywhere.
    body: Option<Body>,
    /// Whether this is in the arguments of a macro other than std's.
    in_arguments: bool,
}

impl Walker<'_> {
    fn module_body(&mut self, body: &mut Token) {
        let uses = items(&body.inner).filter(|item| item.kind == ItemKind::Use);
        let imports: Vec<_> = uses.flat_map(|item| leaves(item.rest)).collect();
        let sees_parent = imports
            .iter()
            .any(|leaf| leaf.name == "*" && leaf.path == ["super"]);
        if !sees_parent {
            self.position.shadowed.clear();
        }
        self.position.shadowed.extend(bound_names(body));
        self.position.imported = imports.iter().map(|leaf| leaf.name.to_owned()).collect();

        let outer_callbacks = take(&mut self.macros.callbacks);
        let outer_passed = take(&mut self.passed_crates);
        self.walk(body);
        for path in replace(&mut self.macros.callbacks, outer_callbacks) {
            let import = format!("\n#[allow(unused_imports)] use {path};");
            body.inner.extend(snippet(&import));
        }
        // The crates are imported by a glob, because the module's own names hide a glob's, as they
        // hide a crate. A plain import would clash with a macro that re-exports the crate.
        let passed = replace(&mut self.passed_crates, outer_passed);
        if !passed.is_empty() {
            let passed = passed.iter().join(", ");
            let allow = "\n#[allow(unused_imports)]";
            let code = format!(
                "{allow} mod __crates {{ pub use {{{passed}}}; }}{allow} pub use self::__crates::*;"
            );
            body.inner.extend(snippet(&code));
        }
    }

    fn walk(&mut self, group: &mut Token) {
        let mut index = 0;
        while index < group.inner.len() {
            index = match group.inner[index].kind {
                Kind::Group => {
                    let (before, rest) = group.inner.split_at_mut(index);
                    self.descend(before, &mut rest[0]);
                    index + 1
                }
                Kind::Word => self.word(group, index),
                _ => index + 1,
            };
        }
    }

    fn descend(&mut self, before: &mut [Token], group: &mut Token) {
        match (MacroPart::after(before), &*before, &group.inner[..]) {
            (Some(MacroPart::Rules(_)), ..) => self.macro_definition(before, group),
            (Some(MacroPart::Arguments("stringify")), ..) => {}
            (Some(MacroPart::Arguments(name)), ..) => {
                let in_arguments = self.position.in_arguments || !is_std_macro(name);
                let outer = replace(&mut self.position.in_arguments, in_arguments);
                self.walk(group);
                self.position.in_arguments = outer;
            }
            (_, [head @ .., keyword, _], _) if keyword.is("mod") => self.submodule(head, group),
            (_, [.., keyword], [scope]) if keyword.is("pub") && scope.is("crate") => {
                self.narrow(group)
            }
            (_, [.., hash], _) if hash.is("#") => self.attribute(group),
            _ => self.block(group),
        }
    }

    /// `head` is what comes before the keyword `mod`.
    fn submodule(&mut self, head: &[Token], body: &mut Token) {
        let outer = self.position.clone();
        let defined = self.macros.defined.len();
        self.position.depth += 1;
        self.position.conditions += &conditions(head);
        self.module_body(body);
        self.position = outer;
        let is_macro_use = |attribute: &Token| is_at(&attribute.inner, 0, &["macro_use"]);
        // The attribute may also open the module, as `#![macro_use]`.
        let mut attributes = attributes_before(head).chain(body.inner.iter().take(3));
        if !attributes.any(is_macro_use) {
            self.macros.defined.truncate(defined);
        }
    }

    fn block(&mut self, group: &mut Token) {
        let defined = self.macros.defined.len();
        let mut local = if group.is("{") {
            bound_names(group)
        } else {
            HashSet::new()
        };
        local.retain(|name| self.position.shadowed.insert(name.clone()));
        self.walk(group);
        self.position.shadowed.retain(|name| !local.contains(name));
        // In a macro's arguments, braces need not make a block, so what they define may stay in
        // scope.
        if !self.position.in_arguments {
            self.macros.defined.truncate(defined);
        }
    }

    /// Left as it is, `pub(crate)` would show the item to the whole bundle.
    fn narrow(&self, restriction: &mut Token) {
        match self.crate_root(false).as_deref() {
            Some(near @ ("self" | "super")) => restriction.inner = snippet(near),
            Some(root) => restriction.inner = snippet(&format!("in {root}")),
            None => {}
        }
    }

    /// What `crate` must become, or `$crate` if `has_dollar`. The binary's stays as it is.
    fn crate_root(&self, has_dollar: bool) -> Option<String> {
        // In a macro, `$crate` is where it was defined, but `crate` is where it is called.
        let module = match &self.position.body {
            Some(body) if !has_dollar => &body.expander,
            _ => self.module,
        };
        let stays_here = self.position.body.is_none() && !self.position.in_arguments;
        match self.position.depth {
            _ if module.is_empty() => None,
            0 if stays_here => Some("self".to_owned()),
            1 if stays_here => Some("super".to_owned()),
            2 if stays_here => Some("super::super".to_owned()),
            _ => Some(root_of(module)),
        }
    }

    /// Mends what starts with the word at `index`, and returns where to go on.
    fn word(&mut self, group: &mut Token, index: usize) -> usize {
        let tokens = &group.inner;
        if tokens[index].is("use") && !is_at(tokens, index + 1, &["<"]) {
            return self.use_tree(group, index + 1).max(index + 1);
        }
        if is_at(tokens, index, &["extern", "crate"]) {
            return self.extern_crate(group, index);
        }
        let has_colons = follows(tokens, index, "::");
        if has_colons && !is_leading_colons(tokens, index - 1) {
            return index + 1;
        }
        let is_path = is_at(tokens, index + 1, &["::"]) && !is_at(tokens, index + 2, &["<"]);
        let path = if is_path || has_colons || follows(tokens, index, "$") {
            self.root_path(tokens, index, has_colons)
        } else if is_call(tokens, index + 1) {
            self.macro_path(tokens[index].name())
        } else {
            self.note_callback(tokens[index].name());
            self.note_passed_crate(tokens, index);
            None
        };
        let first = index - usize::from(has_colons);
        path.map_or(index + 1, |path| put(group, first, index, &path))
    }

    /// A crate's name in a macro's arguments must stay one word, so it needs an import.
    fn note_passed_crate(&mut self, tokens: &[Token], index: usize) {
        let name = tokens[index].name();
        if self.position.in_arguments
            && self.names.crates.contains_key(name)
            && let Some(mut import) = self.root_path(tokens, index, false)
        {
            if !import.ends_with(&format!("::{name}")) {
                import += &format!(" as {name}");
            }
            self.passed_crates.insert(import);
        }
    }

    /// What the first segment of a path, at `index`, must become.
    fn root_path(&self, tokens: &[Token], index: usize, is_absolute: bool) -> Option<String> {
        let name = tokens[index].name();
        if name == "crate" {
            return self.crate_root(follows(tokens, index, "$"));
        }
        let is_shadowed = self.position.shadowed.contains(name) && !is_absolute;
        match self.names.crates.get(name) {
            _ if is_shadowed || ["self", "super", "std", "core"].contains(&name) => None,
            Some(path) if !is_absolute && self.is_in_scope(name, path) => None,
            Some(path) => Some(path.clone()),
            // In 2015, an absolute path starts at the crate's own root.
            None if self.is_from_2015 && is_absolute => {
                Some(format!("{}::{}", root_of(self.module), tokens[index].text))
            }
            None => None,
        }
    }

    /// At the bundle's root the libraries are in scope, so the author's paths can stay as written.
    fn is_in_scope(&self, name: &str, path: &str) -> bool {
        let is_root =
            self.module.is_empty() && self.position.depth == 0 && self.position.body.is_none();
        is_root && path == root_of(name)
    }
}

/// The `cfg` attributes of the item whose keyword comes after `head`.
fn conditions(head: &[Token]) -> String {
    let cfgs = attributes_before(head).filter(|attribute| is_at(&attribute.inner, 0, &["cfg"]));
    cfgs.map(|attribute| format!("#{attribute} ")).collect()
}

/// Replaces the tokens from `first` to `last` by `code`, and returns where that ends.
fn put(group: &mut Token, first: usize, last: usize, code: &str) -> usize {
    let replacement = snippet(code);
    let end = first + replacement.len();
    group.replace(first..last + 1, replacement);
    end
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::crates::ExportedMacro;
    use crate::sample;

    #[test]
    fn paths_and_exported_macros_lead_where_they_did() {
        let library = "pub(crate) fn f() {}
            #[macro_export] macro_rules! m { () => { $crate::f() } }
            mod a { pub(crate) fn g() { crate::f(); m!() } }";
        let binary = "extern crate lib;
            mod inner { use lib::m; fn f() { ::lib::f() } }
            fn main() { lib::m!() }";
        let mut crates = sample::program(Edition::E2021, library, binary);
        let exported = &mut crates[0].exported_macros;
        exported.insert("m".to_owned(), ExportedMacro::default());
        relocate(&mut crates, Edition::E2021);
        insta::assert_snapshot!(sample::text(&crates), @r"
        pub(self) fn f() {}
        #[macro_export] macro_rules! __lib_m { () => { $crate::lib::f() } }
        mod a { pub(super) fn g() { super::f(); crate::lib::m!() } }
        pub use crate::__lib_m as m;
        ---

        mod inner { use crate::lib::m; fn f() { crate::lib::f() } }
        fn main() { lib::m!() }
        ");
    }
}
