//! Marks what live code needs as live too, until nothing changes.

use super::graph::Graph;
use super::mentions::Space;
use super::node::{ModuleId, NodeId, NodeKind, ROOT};
use super::reasons::Condition;
use std::collections::{HashMap, HashSet};

impl Graph<'_> {
    /// Which nodes `roots` need.
    pub fn reach(&self, roots: impl IntoIterator<Item = NodeId>) -> Vec<bool> {
        let mut reach = Reach {
            graph: self,
            live: vec![false; self.reasons.len()],
            mentioned: HashSet::new(),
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
            pending
                .extend((0..reach.live.len()).filter(|&id| !reach.live[id] && reach.is_needed(id)));
        }
        reach.live
    }

    /// Which nodes the program needs, besides those that are `kept` anyway.
    pub fn reach_from_main(&self, kept: impl Fn(NodeId) -> bool) -> Vec<bool> {
        let is_main = |id: NodeId| {
            let names = &self.reasons[id].names;
            self.index.nodes[id].parent == ROOT && names.contains(&(Space::Item, "main"))
        };
        self.reach((0..self.reasons.len()).filter(|&id| id == ROOT || is_main(id) || kept(id)))
    }
}

pub fn holds(condition: &Condition, live: &[bool]) -> bool {
    condition
        .iter()
        .all(|nodes| nodes.iter().any(|&it| live[it]))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Mention<'a> {
    scope: Scope,
    space: Space,
    name: &'a str,
    is_unseen: bool,
}

/// What a mention can mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    /// What is visible within this module, in or below which it stands.
    Within(ModuleId),
    /// The public items of the crate with this root, which its own crate knows.
    PublicOf(ModuleId),
}

struct Reach<'g, 'a> {
    graph: &'g Graph<'a>,
    live: Vec<bool>,
    mentioned: HashSet<Mention<'a>>,
    /// The bare names of each module that has shown no glob yet, and whether each was unseen.
    local_names: HashMap<ModuleId, Vec<(&'a str, bool)>>,
    has_glob: HashSet<ModuleId>,
}

impl<'a> Reach<'_, 'a> {
    /// Takes note of what the node `id` mentions, and returns the nodes that it needs outright.
    fn scan(&mut self, id: NodeId) -> Vec<NodeId> {
        let Graph { index, uses, .. } = self.graph;
        let (node, reading) = (&index.nodes[id], self.graph.read(id));
        let module = node.module;
        for &(space, name) in &reading.mentions.names {
            self.mention(module, space, name, reading.is_unseen);
            if space == Space::Local {
                let names = self.local_names.entry(module).or_default();
                names.push((name, reading.is_unseen));
            }
        }
        if reading.mentions.has_glob || node.name == "*" {
            self.has_glob.insert(module);
        }
        if self.has_glob.contains(&module) {
            for (name, is_unseen) in self.local_names.remove(&module).unwrap_or_default() {
                self.mention(module, Space::Item, name, is_unseen);
            }
        }

        // rustc does not report an override as a use of the trait's method.
        let traits = match node.kind {
            NodeKind::TraitImpl => &self.graph.reasons[id].targets,
            _ if reading.mentions.names.contains(&(Space::Local, "impl")) => &uses[id],
            _ => &[][..],
        };
        let is_overridden = |&&member: &&NodeId| {
            let name = index.nodes[member].name;
            reading.mentions.names.contains(&(Space::Override, name))
        };
        let traits = traits
            .iter()
            .filter(|&&it| index.nodes[it].kind == NodeKind::Trait);
        let members = traits.flat_map(|&it| index.children(it));
        let needed = members.filter(is_overridden).chain(&uses[id]).copied();
        needed.chain([node.parent]).collect()
    }

    fn mention(&mut self, module: ModuleId, space: Space, name: &'a str, is_unseen: bool) {
        let index = &self.graph.index;
        let around = index.around(module).map(Scope::Within);
        let scopes = around.chain(index.known_roots(module).map(Scope::PublicOf));
        let count = if space == Space::Local { 1 } else { usize::MAX };
        self.mentioned
            .extend(scopes.take(count).map(|scope| Mention {
                scope,
                space,
                name,
                is_unseen,
            }));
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
        let counts_seen = !self.graph.uses_known_from_rustc.contains(&id)
            || (node.kind == NodeKind::Import && uses[id].iter().any(|&it| self.live[it]));
        let has = |scope, space, name| {
            let mention = |is_unseen| Mention {
                scope,
                space,
                name,
                is_unseen,
            };
            self.mentioned.contains(&mention(true))
                || (counts_seen && self.mentioned.contains(&mention(false)))
        };
        let public = Scope::PublicOf(node.root);
        let visible = node.visible_within.map_or(public, Scope::Within);
        let is_open = holds(&reasons.only_if_live, &self.live);
        let is_in_trait = index.nodes[node.parent].kind == NodeKind::Trait;
        let is_named = |&(space, name): &(Space, &'a str)| match space {
            Space::Macro => has(visible, space, name),
            _ if !is_open => false,
            Space::Item => {
                has(visible, space, name) || has(Scope::Within(node.module), Space::Local, name)
            }
            _ => has(visible, space, name) || (is_in_trait && has(public, Space::Override, name)),
        };
        reasons.names.iter().any(is_named) || reasons.unnamed.iter().any(|it| holds(it, &self.live))
    }
}
