//! Works out what would make each node needed.

use super::graph::Graph;
use super::impl_header::{Header, Path, aliased_type};
use super::mentions::{ANY_METHOD, NameKind};
use super::node::{ModuleId, NodeId};
use crate::syntax::ItemKind;

/// Holds when some node of each list is live.
pub type Condition = Vec<Vec<NodeId>>;

/// A node is needed if live code mentions one of its `names` while `only_if_live` holds, or if one
/// of `unnamed` holds.
pub struct Reasons<'a> {
    pub names: Vec<(NameKind, &'a str)>,
    /// An item needs its module to be named, and a member needs its type or trait.
    pub only_if_live: Condition,
    pub unnamed: Vec<Condition>,
    /// The modules, types and traits that an import brings, or the trait of a trait impl.
    pub targets: Vec<NodeId>,
}

impl<'a> Graph<'a> {
    pub fn reasons_for(&self, id: NodeId) -> Reasons<'a> {
        let node = &self.index.nodes[id];
        let outline = &self.outlines[id];
        let parent = &self.index.nodes[node.parent];
        let targets = match node.kind {
            ItemKind::Use => self.resolve(node.module, &node.path),
            ItemKind::Impl => node.header.trait_path.as_ref().map(|path| {
                let namesakes = || self.index.named(path[path.len() - 1]).to_vec();
                self.resolve(node.module, path).unwrap_or_else(namesakes)
            }),
            _ => None,
        };
        let only_if_live = match parent.kind {
            ItemKind::Impl => self.condition(node.parent, &parent.header),
            _ => vec![vec![node.parent]],
        };

        let name_kind = |kind| match (kind, parent.kind) {
            (ItemKind::MacroRules, _) => NameKind::Macro,
            (_, ItemKind::Module) => NameKind::Item,
            _ => NameKind::Member,
        };
        let mut names = match node.kind {
            ItemKind::Module => vec![(NameKind::Module, node.name)],
            kind => vec![(name_kind(kind), node.name)],
        };
        let made = outline.defines.iter();
        names.extend(made.map(|&(kind, name)| (name_kind(kind), name)));
        names.retain(|(_, name)| !["", "_", "*"].contains(name));
        // A trait works wherever it is in scope, without being named.
        let methods = match (node.kind, &targets) {
            (ItemKind::Use, _) if node.name == "*" => vec![ANY_METHOD],
            (ItemKind::Use, Some(found)) => found.iter().flat_map(|&id| self.methods(id)).collect(),
            (ItemKind::Use, None) if may_be_a_trait(&node.path) => vec![ANY_METHOD],
            _ => self.methods(id),
        };
        names.extend(methods.into_iter().map(|name| (NameKind::Member, name)));

        let impls = outline.impls.iter();
        let mut unnamed: Vec<_> = impls.map(|header| self.condition(id, header)).collect();
        unnamed.extend(match node.kind {
            _ if outline.is_linked => Some(Vec::new()),
            _ if node.header.has_trait => Some(self.condition(id, &node.header)),
            _ if node.is_required => Some(only_if_live.clone()),
            _ if outline.is_opaque && parent.kind != ItemKind::Module => Some(only_if_live.clone()),
            ItemKind::Constant if node.name == "_" => Some(vec![vec![node.root]]),
            _ if outline.is_opaque => Some(vec![vec![node.root]]),
            _ => outline.has_imports.then(|| only_if_live.clone()),
        });
        Reasons {
            names,
            only_if_live,
            unnamed,
            targets: targets.unwrap_or_default(),
        }
    }

    /// The members of the trait that `id` is, or of those that it makes.
    fn methods(&self, id: NodeId) -> Vec<&'a str> {
        if self.index.nodes[id].kind != ItemKind::Trait {
            return self.outlines[id].methods.clone();
        }
        let name = |&member: &NodeId| match self.index.nodes[member].kind {
            ItemKind::Invocation => ANY_METHOD,
            _ => self.index.nodes[member].name,
        };
        self.index.children(id).iter().map(name).collect()
    }

    /// When an impl in the node `id` can be of use: once its trait and its outer type are.
    /// Generic arguments do not count, as inference can pick a type that no code names.
    fn condition(&self, id: NodeId, header: &Header<'a>) -> Condition {
        let node = &self.index.nodes[id];
        let in_bundle = |path: &Path<'a>| self.subject(node.module, path);
        let is_variable = |path: &Path| path[0].starts_with('$');
        let arguments = &self.outlines[id].arguments;

        let mut condition: Condition = header.subjects().filter_map(in_bundle).collect();
        if condition.is_empty() && header.trait_path.is_some() {
            // An impl of std's trait for std's type, such as `From<Ours> for u8`, is of use once
            // any type in its header is, or any that a macro may put there.
            let has_variable = header.paths.iter().any(is_variable);
            let given = arguments.iter().filter(|_| has_variable);
            let named = header.paths.iter().chain(given);
            condition.push(named.flat_map(in_bundle).flatten().collect());
        }
        if header.outer_type.as_ref().is_some_and(is_variable) {
            let all_in_bundle: Option<Condition> = arguments.iter().map(in_bundle).collect();
            condition.extend(all_in_bundle.map(|types| types.concat()));
        }
        condition.retain(|nodes| !nodes.is_empty());
        condition.push(vec![node.root]);
        condition
    }

    /// The type or trait of the bundle's that `path` means, looking through aliases.
    fn subject(&self, module: ModuleId, path: &[&'a str]) -> Option<Vec<NodeId>> {
        let mut pending = self.resolve(module, path)?;
        let mut found = Vec::new();
        let mut aliases = Vec::new();
        while let Some(id) = pending.pop() {
            let node = &self.index.nodes[id];
            match node.kind {
                ItemKind::Module => return None,
                ItemKind::Alias if aliases.contains(&id) => return None,
                ItemKind::Alias => {
                    aliases.push(id);
                    pending.extend(self.resolve(node.module, &aliased_type(node.code)?)?);
                }
                _ => found.push(id),
            }
        }
        Some(found)
    }
}

/// Whether an import that leads out of the bundle is spelled like a trait.
fn may_be_a_trait(path: &[&str]) -> bool {
    let name = path.last().unwrap_or(&"");
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}
