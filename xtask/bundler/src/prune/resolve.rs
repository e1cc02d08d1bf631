//! Finds the module, type or trait that a path means, where that is certain without rustc.

use super::graph::Graph;
use super::node::{ModuleId, NodeId, ROOT};
use crate::syntax::ItemKind;
use std::collections::HashMap;

/// The nodes that a name may mean, or `None` if it may mean something outside the bundle.
type Meanings = Option<Vec<NodeId>>;

impl<'a> Graph<'a> {
    /// What `path` means in `module`. There are several answers only under `cfg`s and from macros.
    pub fn resolve(&self, module: ModuleId, path: &[&'a str]) -> Meanings {
        let mut search = Search {
            graph: self,
            known: HashMap::new(),
        };
        let found = search.follow(module, path)?;
        (!found.is_empty()).then_some(found)
    }
}

struct Search<'g, 'a> {
    graph: &'g Graph<'a>,
    /// The answers of `look_up`. One that is still being worked out is empty, so that imports which
    /// form a circle end the search.
    known: HashMap<(ModuleId, ModuleId, &'a str), Meanings>,
}

impl<'a> Search<'_, 'a> {
    fn follow(&mut self, viewer: ModuleId, path: &[&'a str]) -> Meanings {
        let nodes = &self.graph.index.nodes;
        let mut found = vec![viewer];
        for &name in path {
            let [module] = found[..] else { return None };
            found = match name {
                _ if nodes[module].kind != ItemKind::Module => return None,
                "crate" => vec![ROOT],
                "self" => vec![module],
                "super" => vec![nodes[module].parent],
                _ => self.look_up(viewer, module, name)?,
            };
        }
        Some(found)
    }

    fn look_up(&mut self, viewer: ModuleId, module: ModuleId, name: &'a str) -> Meanings {
        let key = (viewer, module, name);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        self.known.insert(key, Some(Vec::new()));
        let index = &self.graph.index;
        let is_seen = |&id: &NodeId| index.nodes[id].parent == module && index.sees(viewer, id);
        let found = match self.declared(module, name) {
            Some(found) if found.is_empty() => self.implied(viewer, module, name),
            declared => declared.filter(|_| index.named(name).iter().any(is_seen)),
        };
        self.known.insert(key, found.clone());
        found
    }

    /// What `module` declares or imports by that name.
    fn declared(&mut self, module: ModuleId, name: &'a str) -> Meanings {
        use ItemKind::*;
        let index = &self.graph.index;
        let mut found = Vec::new();
        for &id in index.named(name) {
            let node = &index.nodes[id];
            match node.kind {
                _ if node.parent != module => {}
                Module | Type | Alias | Trait => found.push(id),
                Use => found.extend(self.follow(module, &node.path)?),
                _ => {}
            }
        }
        Some(found)
    }

    /// What `module` gets from globs and macros by that name.
    fn implied(&mut self, viewer: ModuleId, module: ModuleId, name: &'a str) -> Meanings {
        let index = &self.graph.index;
        let mut found = Vec::new();
        let mut made = Vec::new();
        let mut may_be_foreign = false;
        for &id in index.children(module) {
            let node = &index.nodes[id];
            let outline = &self.graph.outlines[id];
            if outline.has_imports {
                return None;
            }
            may_be_foreign |= outline.is_opaque;
            for &(kind, _) in outline.defines.iter().filter(|(_, made)| *made == name) {
                match kind {
                    ItemKind::Alias => return None,
                    ItemKind::Type | ItemKind::Trait | ItemKind::Module => made.push(id),
                    _ => {}
                }
            }
            if node.name == "*" && index.sees(viewer, id) {
                let path = [&node.path[..], &[name]].concat();
                match self.follow(module, &path) {
                    Some(opened) => found.extend(opened),
                    None => may_be_foreign = true,
                }
            }
        }
        // If one glob brings the name, no other does, or rustc would have found it ambiguous.
        (!found.is_empty() || !may_be_foreign).then(|| [found, made].concat())
    }
}
