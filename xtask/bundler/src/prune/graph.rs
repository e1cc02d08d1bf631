//! A program's nodes, and all that is known of why each may be needed.

use super::index::Index;
use super::mentions::{Mentions, NameKind};
use super::node::NodeId;
use super::outline::Outline;
use super::reasons::Reasons;
use crate::crates::Crate;
use crate::syntax::{ItemKind, has_open_cfg, transcribers};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Graph<'a> {
    pub index: Index<'a>,
    pub outlines: Vec<Outline<'a>>,
    pub reasons: Vec<Reasons<'a>>,
    /// For each node, those that rustc saw it use.
    pub uses: Vec<Vec<NodeId>>,
    /// The nodes of which rustc reports every use. Their names count only in code that it cannot
    /// see.
    pub uses_known_from_rustc: HashSet<NodeId>,
    /// The trait impls that go although their names would keep them.
    pub cut_impls: HashSet<NodeId>,
    /// The macro calls that may define a macro of each name.
    macro_makers: HashMap<&'a str, Vec<NodeId>>,
}

/// What a node's code says, along with that of the macros that it calls.
pub struct Reading<'a> {
    pub mentions: Mentions<'a>,
    /// Whether a `cfg` may hide some of it from rustc on this machine.
    pub is_unseen: bool,
    /// The node, and the macros whose bodies were read for it.
    pub bodies: HashSet<NodeId>,
}

impl<'a> Graph<'a> {
    pub fn of(crates: &'a [Crate]) -> Self {
        let index = Index::of(crates);
        let ids = 0..index.nodes.len();
        let mut graph = Self {
            outlines: ids.clone().map(|id| Outline::of(&index, id)).collect(),
            uses: vec![Vec::new(); ids.len()],
            index,
            ..Self::default()
        };
        for id in ids {
            let reasons = graph.reasons_for(id);
            for &(kind, name) in &reasons.names {
                if kind == NameKind::Macro && graph.index.nodes[id].kind == ItemKind::Invocation {
                    graph.macro_makers.entry(name).or_default().push(id);
                }
            }
            graph.reasons.push(reasons);
        }
        graph
    }

    pub fn read(&self, id: NodeId) -> Reading<'a> {
        let node = &self.index.nodes[id];
        let mut mentions = Mentions::new();
        let mut is_unseen = node.is_conditional;
        let mut bodies = HashSet::from([id]);
        mentions.add_paths(node.attributes);
        match node.kind {
            ItemKind::Use => mentions.add_import(&node.path),
            // A macro's body names things in the place where it is called.
            ItemKind::Module | ItemKind::MacroRules => {}
            _ => {
                let mut pending = vec![id];
                while let Some(next) = pending.pop() {
                    let next = &self.index.nodes[next];
                    is_unseen |= next.is_conditional || has_open_cfg(next.code);
                    match (next.kind, next.code) {
                        (ItemKind::MacroRules, [_, rules, ..]) => {
                            transcribers(rules).for_each(|body| mentions.add_code(&body.inner));
                        }
                        _ => mentions.add_code(next.code),
                    }
                    for name in mentions.of_kind(NameKind::Macro) {
                        let mut called = self.index.macros(node.module, name);
                        called.extend(self.macro_makers.get(name).into_iter().flatten());
                        pending.extend(called.into_iter().filter(|&id| bodies.insert(id)));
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
