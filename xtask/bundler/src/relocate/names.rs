//! What the names of other crates and of their macros mean in each crate.

use crate::crates::{Contents::ProcMacros, Crate, root_of};
use crate::macro_uses::definitions;
use crate::syntax::{Item, ItemKind, Token, items, leaves};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::slice;

#[derive(Default)]
pub struct Names {
    /// The path in the bundle of each crate that this one can name.
    pub crates: HashMap<String, String>,
    /// The path of each macro that `#[macro_use] extern crate` brings in.
    pub macro_use: HashMap<String, String>,
    /// For each macro that this library exports, the module that a plain `crate::` in its body means.
    /// That is the calling crate's, and callers that disagree are refused later.
    pub expanders: HashMap<String, String>,
    /// The macros that this crate defines and does not export.
    pub private_macros: HashSet<String>,
    /// The libraries are printed after the binary, so its `macro_rules` come into their scope.
    pub macros_of_binary: HashSet<String>,
    /// The proc macros of all crates.
    pub proc_macros: HashSet<String>,
}

/// Renames each library's module until it clashes with nothing at the bundle's root. As in every
/// list of crates, the binary is the last.
pub fn assign_modules(crates: &mut [Crate]) {
    let Some((binary, libraries)) = crates.split_last_mut() else {
        return;
    };
    let mut taken = bound_names(&binary.code);
    for item in items(&binary.code.inner).filter(|item| item.kind == ItemKind::Use) {
        taken.extend(leaves(item.rest).iter().map(|leaf| leaf.name.to_owned()));
    }
    // A name in the binary must not lead to a crate that it did not lead to before.
    let means_another = |name: &str, index| match binary.dependencies.get(name) {
        Some(&meant) => meant != index,
        // The binary uses the name for something else, and only reaches this library through others.
        None => binary.code.mentions(name) && !binary.dependencies.values().contains(&index),
    };
    // The libraries nearest to the binary go first, and so keep their names.
    for (index, library) in libraries.iter_mut().enumerate().rev() {
        while means_another(&library.module, index) || !taken.insert(library.module.clone()) {
            library.module += "_lib";
        }
    }
}

/// The names that `module` declares or imports, which hide a crate of the same name.
pub fn bound_names(module: &Token) -> HashSet<String> {
    use ItemKind::*;
    let mut names = HashSet::new();
    for item in items(&module.inner) {
        if matches!(item.kind, Module | Type | Alias | Trait) {
            names.insert(item.name().to_owned());
        } else if item.kind == Use {
            for leaf in leaves(item.rest) {
                // `use name::name` imports a macro or a function, which does not hide the crate.
                if leaf.path.iter().find(|&&segment| segment != "::") != Some(&leaf.name) {
                    names.insert(leaf.name.to_owned());
                }
            }
        }
    }
    names
}

impl Names {
    pub fn of(krate: &Crate, crates: &[Crate]) -> Self {
        let mut names = Self::default();
        for (&name, &index) in &krate.dependencies {
            let path = root_of(&crates[index].module);
            names.crates.insert(name.to_owned(), path);
        }
        // One of the judge's own crates has its real name there, whatever the manifest calls it.
        for (&alias, dependency) in &krate.left_to_judge {
            let real_name = &dependency.target.name;
            if alias != real_name {
                names
                    .crates
                    .insert(alias.to_owned(), format!("::{real_name}"));
            }
        }
        for definition in definitions(&crates[crates.len() - 1..]) {
            names.macros_of_binary.insert(definition.name.to_owned());
        }
        for definition in definitions(slice::from_ref(krate)) {
            let name = definition.name.to_owned();
            let is_librarys_export = definition.is_exported && !krate.is_binary();
            if is_librarys_export && let Some(exported) = krate.exported_macros.get(&name) {
                let expander = crates[exported.expander].module.clone();
                names.expanders.insert(name, expander);
            } else {
                names.private_macros.insert(name);
            }
        }
        for other in crates.iter().filter(|it| it.contents == ProcMacros) {
            let offered = other.exported_macros.keys().cloned();
            names.proc_macros.extend(offered);
        }
        for item in items(&krate.code.inner).filter(|item| item.kind == ItemKind::ExternCrate) {
            names.add_extern_crate(item, krate, crates);
        }
        names
    }

    /// The path of what `extern crate name` means in the crate that has become `module`.
    pub fn extern_crate(&self, name: &str, module: &str) -> Option<String> {
        match name {
            "self" => Some(root_of(module)),
            // std has all of core and alloc, at the same paths.
            "std" | "core" | "alloc" => Some("::std".to_owned()),
            _ => self.crates.get(name).cloned(),
        }
    }

    fn add_extern_crate(&mut self, item: Item, krate: &Crate, crates: &[Crate]) {
        let path = self.extern_crate(item.name(), &krate.module);
        // The word before the `;` is the name after `as`, or else the crate's own.
        if let ([.., alias, _], Some(path)) = (item.rest, path) {
            self.crates.insert(alias.name().to_owned(), path);
        }
        if let Some(attribute) = item.attribute("macro_use")
            && let Some(&index) = krate.dependencies.get(item.name())
        {
            let root = root_of(&crates[index].module);
            let has_list = attribute.inner.len() > 1;
            for name in offered_macros(crates, index) {
                if !has_list || attribute.mentions(&name) {
                    let path = format!("{root}::{name}");
                    self.macro_use.insert(name, path);
                }
            }
        }
    }
}

/// The macros at a library's root: those that it exports, and those that it passes on.
fn offered_macros(crates: &[Crate], index: usize) -> HashSet<String> {
    let library = &crates[index];
    let mut offered = HashSet::from_iter(library.exported_macros.keys().cloned());
    // A plain `pub` is one token, and `pub(crate)` is two.
    let is_public_use = |item: &Item| item.kind == ItemKind::Use && item.visibility.len() == 1;
    let public_uses = items(&library.code.inner).filter(is_public_use);
    for leaf in public_uses.flat_map(|item| leaves(item.rest)) {
        let mut segments = leaf.path.iter();
        let available = match segments.find_map(|name| library.dependencies.get(name)) {
            Some(&dependency) => offered_macros(crates, dependency),
            None => offered.clone(),
        };
        if leaf.name == "*" {
            offered.extend(available);
        } else if available.contains(*leaf.path.last().unwrap_or(&"")) {
            offered.insert(leaf.name.to_owned());
        }
    }
    offered
}
