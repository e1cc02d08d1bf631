//! Lists a program's nodes, and finds them by name, by parent or by their first token.

use super::impl_header::Header;
use super::node::{ModuleId, Node, NodeId, ROOT};
use crate::crates::Crate;
use crate::syntax::{Item, ItemKind, Token, has_open_cfg, items, leaves};
use itertools::Itertools;
use std::collections::HashMap;
use std::{iter, ptr};

#[derive(Default)]
pub struct Index<'a> {
    pub nodes: Vec<Node<'a>>,
    crates_by_root: HashMap<ModuleId, &'a Crate<'a>>,
    by_first_token: HashMap<*const Token, NodeId>,
    by_name: HashMap<&'a str, Vec<NodeId>>,
    by_parent: HashMap<NodeId, Vec<NodeId>>,
}

impl<'a> Index<'a> {
    pub fn of(crates: &'a [Crate]) -> Self {
        let mut index = Self::default();
        for krate in crates.iter().rev() {
            let root = index.nodes.len();
            index.crates_by_root.insert(root, krate);
            let node = Node {
                kind: ItemKind::Module,
                name: &krate.module,
                parent: ROOT,
                module: ROOT,
                root,
                ..Node::default()
            };
            index.push(&krate.code, node);
            items(&krate.code.inner).for_each(|item| index.add(root, item));
        }
        index
    }

    /// The node that starts with `token`.
    pub fn at(&self, token: &Token) -> Option<NodeId> {
        self.by_first_token.get(&ptr::from_ref(token)).copied()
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
        let outer = |&id: &ModuleId| (id != self.nodes[id].root).then(|| self.nodes[id].parent);
        iter::successors(Some(module), outer)
    }

    /// Whether `node` is visible in the module `viewer`.
    pub fn sees(&self, viewer: ModuleId, node: NodeId) -> bool {
        let limit = self.nodes[node].visible_within;
        limit.is_none_or(|module| self.around(viewer).contains(&module))
    }

    /// Every `macro_rules` that `name!` may mean in `module`.
    pub fn macros(&self, module: ModuleId, name: &'a str) -> Vec<NodeId> {
        // An import can rename a macro, so the list of names grows.
        let mut names = vec![name];
        let mut found = Vec::new();
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            next += 1;
            for &id in self.named(name) {
                let node = &self.nodes[id];
                match (node.kind, node.path.last()) {
                    (ItemKind::MacroRules, _) if self.sees(module, id) => found.push(id),
                    (_, Some(original)) if !names.contains(original) => names.push(original),
                    _ => {}
                }
            }
        }
        found
    }

    fn add(&mut self, parent: NodeId, item: Item<'a>) {
        let kind = item.kind;
        if kind == ItemKind::InnerAttribute {
            self.nodes[parent].is_conditional |= has_open_cfg(item.tokens);
            return;
        }
        let outer = &self.nodes[parent];
        let is_in_trait = outer.kind == ItemKind::Trait;
        let module = match outer.kind {
            ItemKind::Module => parent,
            _ => outer.module,
        };
        // A visibility has no token if it is private, one for `pub`, and two for `pub(..)`.
        let visible_within = match (kind, item.visibility.len()) {
            _ if is_in_trait || item.attribute("macro_export").is_some() => None,
            (ItemKind::Invocation | ItemKind::ExternCrate | ItemKind::Other, _) | (_, 1) => None,
            // `macro_rules` are in scope by their place in the text, not by module.
            (ItemKind::MacroRules, _) | (_, 2..) => Some(outer.root),
            (_, 0) => Some(module),
        };
        let header = match kind {
            ItemKind::Impl => Header::of_impl(item.rest),
            _ => Header::default(),
        };
        let has_children = matches!(kind, ItemKind::Module | ItemKind::Trait | ItemKind::Impl);
        let body = item.body().filter(|_| has_children && !header.has_trait);
        let is_named = ![ItemKind::Impl, ItemKind::Invocation, ItemKind::Other].contains(&kind);
        let node = Node {
            kind,
            name: if is_named { item.name() } else { "" },
            path: Vec::new(),
            header,
            parent,
            module,
            root: outer.root,
            visible_within,
            is_conditional: outer.is_conditional || has_open_cfg(item.attributes),
            is_required: is_in_trait && (kind != ItemKind::Function || item.body().is_none()),
            attributes: item.attributes,
            code: &item.rest[..item.rest.len() - usize::from(body.is_some())],
        };
        if kind == ItemKind::Use {
            for leaf in leaves(item.rest) {
                let import = Node {
                    name: leaf.name,
                    path: leaf.path,
                    code: &[],
                    ..node.clone()
                };
                self.push(leaf.first, import);
            }
        } else {
            let id = self.push(&item.tokens[0], node);
            items(body.map_or(&[], |body| &body.inner)).for_each(|child| self.add(id, child));
        }
    }

    fn push(&mut self, first_token: &Token, node: Node<'a>) -> NodeId {
        let id = self.nodes.len();
        self.by_first_token.insert(first_token, id);
        self.by_name.entry(node.name).or_default().push(id);
        self.by_parent.entry(node.parent).or_default().push(id);
        self.nodes.push(node);
        id
    }
}
