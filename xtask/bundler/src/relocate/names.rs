//! What the names of other crates and of their macros mean in each crate.

use crate::crates::{Contents, Crate, root_of};
use crate::macro_uses::definitions;
use crate::syntax::{Item, ItemKind, Token, items, leaves};
use std::collections::{HashMap, HashSet};
use std::slice;

#[derive(Default)]
pub struct Names {
    /// The path in the bundle of each crate that this one can name.
    pub crates: HashMap<String, String>,
    /// The path of each macro that `#[macro_use] extern crate` brings in.
    pub macro_use: HashMap<String, String>,
    /// For each macro that this library exports, the module of the crate that calls it.
    pub expanders: HashMap<String, String>,
    pub private_macros: HashSet<String>,
    pub macros_of_binary: HashSet<String>,
    pub proc_macros: HashSet<String>,
}

/// Renames each library's module until it clashes with nothing at the bundle's root.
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
        None => binary.code.mentions(name) && !binary.dependencies.values().any(|&it| it == index),
    };
    for (index, library) in libraries.iter_mut().enumerate().rev() {
        while means_another(&library.module, index) || !taken.insert(library.module.clone()) {
            library.module += "_lib";
        }
    }
}

/// The names that `module` declares or imports, which hide a crate of the same name.
pub fn bound_names(module: &Token) -> HashSet<String> {
    use ItemKind::*;
    let names = items(&module.inner).flat_map(|item| match item.kind {
        Module | Type | Alias | Trait => vec![item.name()],
        // `use name::name` imports a macro or a function, and the crate stays in sight.
        Use => leaves(item.rest)
            .iter()
            .filter(|leaf| leaf.path.iter().find(|&&it| it != "::") != Some(&leaf.name))
            .map(|leaf| leaf.name)
            .collect(),
        _ => Vec::new(),
    });
    names.map(str::to_owned).collect()
}

impl Names {
    pub fn of(crates: &[Crate], index: usize) -> Self {
        let (krate, binary) = (&crates[index], &crates[crates.len() - 1]);
        let mut names = Self::default();
        for (&name, &index) in &krate.dependencies {
            names
                .crates
                .insert(name.to_owned(), root_of(&crates[index].module));
        }
        for (&name, left) in &krate.left_to_judge {
            let original = &left.unit.target.name;
            if name != original {
                names
                    .crates
                    .insert(name.to_owned(), format!("::{original}"));
            }
        }
        let macros_of_binary = definitions(slice::from_ref(binary));
        names.macros_of_binary = macros_of_binary
            .iter()
            .map(|it| it.name.to_owned())
            .collect();
        for definition in definitions(slice::from_ref(krate)) {
            let name = definition.name.to_owned();
            match krate.exported_macros.get(&name) {
                Some(exported) if definition.is_exported && !krate.is_binary() => {
                    names
                        .expanders
                        .insert(name, crates[exported.expander].module.clone());
                }
                _ => {
                    names.private_macros.insert(name);
                }
            }
        }
        let proc_macros = crates
            .iter()
            .filter(|it| it.contents == Contents::ProcMacros);
        names.proc_macros = proc_macros
            .flat_map(|it| it.exported_macros.keys().cloned())
            .collect();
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
        if let ([.., alias, _], Some(path)) =
            (item.rest, self.extern_crate(item.name(), &krate.module))
        {
            self.crates.insert(alias.name().to_owned(), path);
        }
        if let Some(attribute) = item.attribute("macro_use")
            && let Some(&index) = krate.dependencies.get(item.name())
        {
            let root = root_of(&crates[index].module);
            for name in offered_macros(crates, index) {
                if attribute.inner.len() == 1 || attribute.mentions(&name) {
                    self.macro_use
                        .insert(name.clone(), format!("{root}::{name}"));
                }
            }
        }
    }
}

/// The macros at a library's root: those that it exports, and those that it passes on.
fn offered_macros(crates: &[Crate], index: usize) -> HashSet<String> {
    let library = &crates[index];
    let mut offered = HashSet::from_iter(library.exported_macros.keys().cloned());
    let is_public_use = |item: &Item| item.kind == ItemKind::Use && item.visibility.len() == 1;
    for leaf in items(&library.code.inner)
        .filter(is_public_use)
        .flat_map(|item| leaves(item.rest))
    {
        let origin = leaf
            .path
            .iter()
            .find_map(|name| library.dependencies.get(name));
        let available = origin.map_or_else(|| offered.clone(), |&it| offered_macros(crates, it));
        if leaf.name == "*" {
            offered.extend(available);
        } else if leaf
            .path
            .last()
            .is_some_and(|&name| available.contains(name))
        {
            offered.insert(leaf.name.to_owned());
        }
    }
    offered
}
