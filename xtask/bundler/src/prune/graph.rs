//! A program's nodes, and all that is known of why each may be needed.

use super::index::Index;
use super::mentions::{Mentions, Space, has_open_cfg};
use super::node::{NodeId, NodeKind};
use super::reasons::{self, Reasons};
use crate::crates::Crate;
use crate::syntax::transcribers;
use std::collections::{HashMap, HashSet};

pub struct Graph<'a> {
    pub index: Index<'a>,
    pub reasons: Vec<Reasons<'a>>,
    /// For each node, those that rustc saw it use.
    pub uses: Vec<Vec<NodeId>>,
    /// The nodes of which rustc reports every use. Their names count only in code that it cannot see.
    pub uses_known_from_rustc: HashSet<NodeId>,
    /// The trait impls that go although their names would keep them.
    pub cut_impls: HashSet<NodeId>,
    /// The macro calls that may define a macro of each name.
    makers: HashMap<&'a str, Vec<NodeId>>,
}

/// What a node's code says, along with that of the macros that it calls.
pub struct Reading<'a> {
    pub mentions: Mentions<'a>,
    /// Whether a `cfg` may hide some of it from rustc.
    pub is_unseen: bool,
    /// The node, and the macros whose bodies were read for it.
    pub bodies: HashSet<NodeId>,
}

impl<'a> Graph<'a> {
    pub fn of(crates: &'a [Crate]) -> Self {
        let index = Index::of(crates);
        let reasons = reasons::of(&index);
        let mut makers = HashMap::<_, Vec<_>>::new();
        for (id, node) in index.nodes.iter().enumerate() {
            for &(space, name) in &reasons[id].names {
                if node.kind == NodeKind::Invocation && space == Space::Macro {
                    makers.entry(name).or_default().push(id);
                }
            }
        }
        Self {
            uses: vec![Vec::new(); reasons.len()],
            uses_known_from_rustc: HashSet::new(),
            cut_impls: HashSet::new(),
            index,
            reasons,
            makers,
        }
    }

    pub fn read(&self, id: NodeId) -> Reading<'a> {
        let node = &self.index.nodes[id];
        let mut mentions = Mentions::new();
        let mut is_unseen = node.is_conditional;
        let mut bodies = HashSet::from([id]);
        mentions.add_paths(node.attributes);
        match node.kind {
            NodeKind::Import => mentions.add_import(&node.path),
            // A macro's body names things in the place where it is called.
            NodeKind::Module | NodeKind::Macro => {}
            _ => {
                let mut pending = vec![id];
                while let Some(next) = pending.pop().map(|it| &self.index.nodes[it]) {
                    is_unseen |= next.is_conditional || has_open_cfg(next.code);
                    match (next.kind, next.code) {
                        (NodeKind::Macro, [_, rules, ..]) => {
                            transcribers(rules).for_each(|body| mentions.add_code(&body.inner));
                        }
                        _ => mentions.add_code(next.code),
                    }
                    for &(_, name) in mentions.names.iter().filter(|it| it.0 == Space::Macro) {
                        let mut called = self.index.macros(node.module, name);
                        called.extend(self.makers.get(name).into_iter().flatten());
                        pending.extend(called.into_iter().filter(|&it| bodies.insert(it)));
                    }
                }
            }
        }
        Reading {
            mentions,
            is_unseen,
            bodies,
        }
    }
}
