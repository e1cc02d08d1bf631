//! Turns each library into a module of the binary, and mends the paths that this breaks.
//!
//! | In a library `lib` | Becomes | See |
//! |---|---|---|
//! | `crate::x`, `$crate::x` | `crate::lib::x`, `$crate::lib::x`, or `super::x` if that is the same | [`paths`] |
//! | `dep::x`, `::dep::x` | `crate::dep::x` | [`paths`] |
//! | `pub(crate)` | `pub(in crate::lib)`, or likewise `pub(super)` | [`paths`] |
//! | `extern crate dep;` | `use crate::dep;` | [`imports`] |
//! | `#[macro_export] macro_rules! m` | `macro_rules! __lib_m`, imported into `lib` as `m` | [`macros`] |
//! | `m!()`, for an exported `m` | `crate::lib::m!()` | [`macros`] |
//! | `call!(m)`, `call!(dep)` | the same, with an import of `m` or `dep` | [`passed_names`] |

mod imports;
mod macros;
mod names;
mod passed_names;
mod paths;

use self::macros::{Body, MacroScope};
use self::names::{Names, assign_modules, bound_names};
use self::passed_names::PassedNames;
use crate::crates::Crate;
use crate::syntax::{ItemKind, Kind, MacroPart, Token, attributes_before, is_at};
use crate::syntax::{is_std_macro, items, leaves, snippet};
use cargo_metadata::Edition;
use std::collections::HashSet;
use std::mem::{replace, take};

pub fn relocate(crates: &mut [Crate], edition: Edition) {
    assign_modules(crates);
    let all_names = Vec::from_iter(crates.iter().map(|krate| Names::of(krate, crates)));
    for (krate, names) in crates.iter_mut().zip(&all_names) {
        let mut walker = Walker {
            names,
            module: &krate.module,
            is_from_2015: krate.edition == Edition::E2015,
            is_for_2015: edition == Edition::E2015,
            position: Position::default(),
            macros: MacroScope::default(),
            passed: PassedNames::default(),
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
    /// What the current module passes to macros.
    passed: PassedNames,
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
        let mut globs = imports.iter().filter(|leaf| leaf.name == "*");
        if !globs.any(|glob| glob.path == ["super"]) {
            self.position.shadowed.clear();
        }
        self.position.shadowed.extend(bound_names(body));
        self.position.imported = imports.iter().map(|leaf| leaf.name.to_owned()).collect();

        let outer = take(&mut self.passed);
        self.walk(body);
        let passed = replace(&mut self.passed, outer);
        body.inner.extend(snippet(&passed.imports()));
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
                self.narrow_visibility(group)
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
        // In a macro's arguments braces need not make a block, so their macros stay in scope.
        if !self.position.in_arguments {
            self.macros.defined.truncate(defined);
        }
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
    use crate::test_crates;

    #[test]
    fn paths_and_exported_macros_lead_where_they_did() {
        let library = "pub(crate) fn f() {}
            #[macro_export] macro_rules! m { () => { $crate::f() } }
            mod a { pub(crate) fn g() { crate::f(); m!() } }";
        let binary = "extern crate lib;
            mod inner { use lib::m; fn f() { ::lib::f() } }
            fn main() { lib::m!() }";
        let mut crates = test_crates::program(Edition::E2021, library, binary);
        let exported = &mut crates[0].exported_macros;
        exported.insert("m".to_owned(), ExportedMacro::default());
        relocate(&mut crates, Edition::E2021);
        insta::assert_snapshot!(test_crates::text(&crates), @r"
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
