//! Lists a program's nodes.

use super::header::is_trait_impl;
use super::mentions::has_open_cfg;
use super::node::{ModuleId, Node, NodeId, NodeKind, ROOT};
use crate::crates::Crate;
use crate::syntax::{Item, ItemKind, Token, items, leaves};
use itertools::Itertools;
use std::collections::HashMap;
use std::{iter, ptr};

#[derive(Default)]
pub struct Index<'a> {
    pub nodes: Vec<Node<'a>>,
    crates_by_root: HashMap<ModuleId, &'a Crate<'a>>,
    by_anchor: HashMap<*const Token, NodeId>,
    by_name: HashMap<&'a str, Vec<NodeId>>,
    by_parent: HashMap<NodeId, Vec<NodeId>>,
}

impl<'a> Index<'a> {
    pub fn of(crates: &'a [Crate]) -> Self {
        let mut index = Self::default();
        for krate in crates.iter().rev() {
            let root = index.nodes.len();
            index.crates_by_root.insert(root, krate);
            index.push(Node {
                kind: NodeKind::Module,
                name: &krate.module,
                path: Vec::new(),
                parent: ROOT,
                module: ROOT,
                root,
                visible_within: None,
                is_conditional: false,
                anchor: &krate.code,
                attributes: &[],
                code: &[],
            });
            items(&krate.code.inner).for_each(|item| index.add(root, item));
        }
        index
    }

    /// The node that starts with `token`.
    pub fn at(&self, token: &Token) -> Option<NodeId> {
        self.by_anchor.get(&ptr::from_ref(token)).copied()
    }

    pub fn crate_of(&self, id: NodeId) -> &'a Crate<'a> {
        self.crates_by_root[&self.nodes[id].root]
    }

    /// Whether the crate of `viewer` is that of `id`, or depends on it by any way.
    pub fn knows(&self, viewer: NodeId, id: NodeId) -> bool {
        let known = &self.crate_of(viewer).known_packages;
        known.contains(&self.crate_of(id).package.id)
    }

    /// The roots of the crates that `viewer` [knows](Self::knows).
    pub fn known_roots(&self, viewer: NodeId) -> impl Iterator<Item = ModuleId> {
        let roots = self.crates_by_root.keys().copied();
        roots.filter(move |&root| self.knows(viewer, root))
    }

    pub fn named(&self, name: &str) -> &[NodeId] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn children(&self, parent: NodeId) -> &[NodeId] {
        self.by_parent.get(&parent).map_or(&[], Vec::as_slice)
    }

    /// `module` and those around it, up to the root of its crate.
    pub fn around(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        let outer = |&it: &ModuleId| (it != self.nodes[it].root).then(|| self.nodes[it].parent);
        iter::successors(Some(module), outer)
    }

    pub fn sees(&self, viewer: ModuleId, node: NodeId) -> bool {
        (self.nodes[node].visible_within).is_none_or(|it| self.around(viewer).contains(&it))
    }

    /// Every `macro_rules` that `name!` may mean in `module`.
    pub fn macros(&self, module: ModuleId, name: &'a str) -> Vec<NodeId> {
        let (mut names, mut found) = (vec![name], Vec::new());
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            next += 1;
            for &id in self.named(name) {
                let node = &self.nodes[id];
                match (node.kind, node.path.last()) {
                    (NodeKind::Macro, _) if self.sees(module, id) => found.push(id),
                    (_, Some(original)) if !names.contains(original) => names.push(original),
                    _ => {}
                }
            }
        }
        found
    }

    fn add(&mut self, parent: NodeId, item: Item<'a>) {
        let outer = &self.nodes[parent];
        let is_in_trait = outer.kind == NodeKind::Trait;
        let kind = match item.kind {
            ItemKind::InnerAttribute => {
                self.nodes[parent].is_conditional |= has_open_cfg(item.tokens);
                return;
            }
            ItemKind::Invocation => NodeKind::Invocation,
            ItemKind::Function if item.body().is_some() => NodeKind::Value,
            _ if is_in_trait => NodeKind::Requirement,
            ItemKind::Function | ItemKind::Constant => NodeKind::Value,
            ItemKind::Use => NodeKind::Import,
            ItemKind::Module => NodeKind::Module,
            ItemKind::Type => NodeKind::Type,
            ItemKind::Alias => NodeKind::Alias,
            ItemKind::Trait => NodeKind::Trait,
            ItemKind::Impl if is_trait_impl(item.rest) => NodeKind::TraitImpl,
            ItemKind::Impl => NodeKind::InherentImpl,
            ItemKind::MacroRules => NodeKind::Macro,
            ItemKind::ExternCrate | ItemKind::Other => NodeKind::Other,
        };
        let module = match outer.kind {
            NodeKind::Module => parent,
            _ => outer.module,
        };
        let visible_within = match (kind, item.visibility.len()) {
            _ if is_in_trait || item.attribute("macro_export").is_some() => None,
            (NodeKind::Invocation | NodeKind::Other, _) | (_, 1) => None,
            // `macro_rules` are in scope by their place in the text, not by module.
            (NodeKind::Macro, _) | (_, 2..) => Some(outer.root),
            (_, 0) => Some(module),
        };
        let has_children = [NodeKind::Module, NodeKind::Trait, NodeKind::InherentImpl];
        let body = item.body().filter(|_| has_children.contains(&kind));
        let is_unnamed = [ItemKind::Impl, ItemKind::Invocation, ItemKind::Other];
        let node = Node {
            kind,
            name: if is_unnamed.contains(&item.kind) {
                ""
            } else {
                item.name()
            },
            path: Vec::new(),
            parent,
            module,
            root: outer.root,
            visible_within,
            is_conditional: outer.is_conditional || has_open_cfg(item.attributes),
            anchor: &item.tokens[0],
            attributes: item.attributes,
            code: &item.rest[..item.rest.len() - usize::from(body.is_some())],
        };
        if kind == NodeKind::Import {
            for leaf in leaves(item.rest) {
                self.push(Node {
                    name: leaf.name,
                    path: leaf.path,
                    anchor: leaf.first,
                    code: &[],
                    ..node.clone()
                });
            }
        } else {
            let id = self.push(node);
            items(body.map_or(&[], |it| &it.inner)).for_each(|child| self.add(id, child));
        }
    }

    fn push(&mut self, node: Node<'a>) -> NodeId {
        let id = self.nodes.len();
        self.by_anchor.insert(node.anchor, id);
        self.by_name.entry(node.name).or_default().push(id);
        self.by_parent.entry(node.parent).or_default().push(id);
        self.nodes.push(node);
        id
    }
}
