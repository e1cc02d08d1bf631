//! Marks what live code needs as live too, until nothing changes.

use super::graph::Graph;
use super::mentions::NameKind;
use super::node::{ModuleId, NodeId, ROOT};
use super::reasons::Condition;
use crate::syntax::ItemKind;
use std::collections::{HashMap, HashSet};

impl Graph<'_> {
    /// Which nodes `roots` need.
    pub fn reach(&self, roots: impl IntoIterator<Item = NodeId>) -> Vec<bool> {
        let mut reach = Reach {
            graph: self,
            live: vec![false; self.reasons.len()],
            mentioned: HashMap::new(),
            local_names: HashMap::new(),
            has_glob: HashSet::new(),
        };
        let mut pending = Vec::from_iter(roots);
        while !pending.is_empty() {
            while let Some(id) = pending.pop() {
                if !std::mem::replace(&mut reach.live[id], true) {
                    pending.extend(reach.scan(id));
                }
            }
            let dead = (0..reach.live.len()).filter(|&id| !reach.live[id]);
            pending.extend(dead.filter(|&id| reach.is_needed(id)));
        }
        reach.live
    }

    /// Which nodes the program needs, besides those that are `kept` anyway.
    pub fn reach_from_main(&self, kept: impl Fn(NodeId) -> bool) -> Vec<bool> {
        let is_main = |id: NodeId| {
            let names = &self.reasons[id].names;
            self.index.nodes[id].parent == ROOT && names.contains(&(NameKind::Item, "main"))
        };
        self.reach((0..self.reasons.len()).filter(|&id| id == ROOT || is_main(id) || kept(id)))
    }
}

pub fn holds(condition: &Condition, live: &[bool]) -> bool {
    let has_live_node = |nodes: &Vec<NodeId>| nodes.iter().any(|&id| live[id]);
    condition.iter().all(has_live_node)
}

/// Among which items a name is looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    /// Those that are visible within this module. The name stands in it, or in one inside it.
    Within(ModuleId),
    /// The public items of the crate with this root. The name stands in it, or in one that depends
    /// on it.
    PublicOf(ModuleId),
}

struct Reach<'g, 'a> {
    graph: &'g Graph<'a>,
    live: Vec<bool>,
    /// The names in live code, and whether each also occurs in code that rustc does not see.
    mentioned: HashMap<(Scope, NameKind, &'a str), bool>,
    /// The bare names in each module, likewise. They wait here until a glob turns up in that
    /// module, through which they may mean any item.
    local_names: HashMap<ModuleId, Vec<(&'a str, bool)>>,
    has_glob: HashSet<ModuleId>,
}

impl<'a> Reach<'_, 'a> {
    /// Takes note of what the node `id` mentions, and returns the nodes that it needs outright.
    fn scan(&mut self, id: NodeId) -> Vec<NodeId> {
        let Graph { index, uses, .. } = self.graph;
        let node = &index.nodes[id];
        let reading = self.graph.read(id);
        let module = node.module;
        for &(name_kind, name) in &reading.mentions.names {
            if name_kind == NameKind::Local {
                // A bare name is looked for only in its own module.
                let key = (Scope::Within(module), name_kind, name);
                *self.mentioned.entry(key).or_default() |= reading.is_unseen;
                let names = self.local_names.entry(module).or_default();
                names.push((name, reading.is_unseen));
            } else {
                self.mention(module, name_kind, name, reading.is_unseen);
            }
        }
        if reading.mentions.has_glob || node.name == "*" {
            self.has_glob.insert(module);
        }
        if self.has_glob.contains(&module) {
            for (name, is_unseen) in self.local_names.remove(&module).unwrap_or_default() {
                self.mention(module, NameKind::Item, name, is_unseen);
            }
        }

        // rustc does not report an override as a use of the trait's method.
        let traits = if node.header.has_trait {
            &self.graph.reasons[id].targets[..]
        } else if reading.mentions.names.contains(&(NameKind::Local, "impl")) {
            &uses[id][..]
        } else {
            &[]
        };
        let is_overridden = |&&member: &&NodeId| {
            let name = index.nodes[member].name;
            reading.mentions.names.contains(&(NameKind::Override, name))
        };
        let is_trait = |&&id: &&NodeId| index.nodes[id].kind == ItemKind::Trait;
        let traits = traits.iter().filter(is_trait);
        let members = traits.flat_map(|&id| index.children(id));
        let needed = members.filter(is_overridden).chain(&uses[id]).copied();
        needed.chain([node.parent]).collect()
    }

    fn mention(&mut self, module: ModuleId, name_kind: NameKind, name: &'a str, is_unseen: bool) {
        let index = &self.graph.index;
        let around = index.around(module).map(Scope::Within);
        for scope in around.chain(index.known_roots(module).map(Scope::PublicOf)) {
            *self.mentioned.entry((scope, name_kind, name)).or_default() |= is_unseen;
        }
    }

    fn is_needed(&self, id: NodeId) -> bool {
        let Graph { index, uses, .. } = self.graph;
        let node = &index.nodes[id];
        let reasons = &self.graph.reasons[id];
        if self.graph.cut_impls.contains(&id) {
            return false;
        }
        // Where rustc has reported every use, a name in code that it saw proves nothing. The
        // exception is an import, which is needed by name as long as what it imports is live.
        let any_mention_counts = !self.graph.uses_known_from_rustc.contains(&id)
            || (node.kind == ItemKind::Use && uses[id].iter().any(|&used| self.live[used]));
        let has = |scope, name_kind, name| {
            let mention = self.mentioned.get(&(scope, name_kind, name));
            mention.is_some_and(|&is_unseen| is_unseen || any_mention_counts)
        };
        let public = Scope::PublicOf(node.root);
        let visible = node.visible_within.map_or(public, Scope::Within);
        let is_nameable = holds(&reasons.only_if_live, &self.live);
        let is_in_trait = index.nodes[node.parent].kind == ItemKind::Trait;
        let is_named = |&(name_kind, name): &(NameKind, &'a str)| match name_kind {
            NameKind::Macro => has(visible, name_kind, name),
            _ if !is_nameable => false,
            NameKind::Item => {
                has(visible, name_kind, name)
                    || has(Scope::Within(node.module), NameKind::Local, name)
            }
            _ => {
                has(visible, name_kind, name)
                    || (is_in_trait && has(public, NameKind::Override, name))
            }
        };
        let is_met = |condition| holds(condition, &self.live);
        reasons.names.iter().any(is_named) || reasons.unnamed.iter().any(is_met)
    }
}
