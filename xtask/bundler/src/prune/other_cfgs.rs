//! Keeps what a name may mean under the judge's `cfg`s, though it does not under this machine's.
//!
//! rustc sees one configuration. Given `#[cfg(windows)] type Out = Fast`, any `.flush()` may be
//! `Fast`'s, so such members must go on being kept by name. A `cfg` can only pick among the types
//! that its own crate knows, so it costs other libraries nothing.

use super::graph::Graph;
use super::mentions::{ANY_METHOD, NameKind};
use super::node::{Node, NodeId};
use super::reach::holds;
use crate::syntax::{ItemKind, occurs};
use std::collections::HashSet;

/// Which nodes `main` and those that are `kept` need, in any configuration.
pub fn reach_anywhere(graph: &mut Graph, kept: impl Fn(&Node) -> bool) -> Vec<bool> {
    let known = &mut graph.uses_known_from_rustc;
    known.retain(|&id| !graph.index.nodes[id].is_conditional);
    loop {
        let live = graph.reach_from_main(|id| kept(&graph.index.nodes[id]));
        let varying = varying_nodes(graph, &live);
        if graph.uses_known_from_rustc.is_disjoint(&varying) {
            return live;
        }
        graph.uses_known_from_rustc = &graph.uses_known_from_rustc - &varying;
    }
}

/// The nodes whose uses may differ on the judge: those that a `cfg` decides, their namesakes, and
/// the members of the types that any of these lead to.
fn varying_nodes(graph: &Graph, live: &[bool]) -> HashSet<NodeId> {
    let Graph { index, reasons, .. } = graph;
    let nodes = &index.nodes;
    let ids = || 0..nodes.len();
    let decided = decided_by_cfg(graph, live);
    if decided.is_empty() {
        return decided;
    }
    let deciding_crates: HashSet<_> = decided.iter().map(|&id| nodes[id].root).collect();
    let is_in_dependency = |id| deciding_crates.iter().any(|&root| index.knows(root, id));
    let is_in_dependent = |id| deciding_crates.iter().any(|&root| index.knows(id, root));
    let names_of = |id: NodeId| reasons[id].names.iter().map(|&(_, name)| name);

    let mut names = HashSet::new();
    for &id in &decided {
        if nodes[id].header.has_trait {
            names.extend(graph.read(id).mentions.of_kind(NameKind::Override));
        } else {
            names.extend(names_of(id));
        }
    }
    names.remove(ANY_METHOD);
    // A call can still fall through to an unrelated library's method, by a trait or by `Deref`.
    let is_method = |id: NodeId| {
        let parent = &nodes[nodes[id].parent];
        parent.kind == ItemKind::Trait || nodes[id].code.iter().any(|part| part.mentions("self"))
    };
    let namesakes = ids()
        .filter(|&id| names_of(id).any(|name| names.contains(name)))
        .filter(|&id| is_in_dependency(id) || is_in_dependent(id) || is_method(id));
    let mut varying = &decided | &with_contents(graph, namesakes);

    // A type also leads to other types through its impls of the traits that are in use.
    let traits = ids().filter(|&id| live[id] && nodes[id].kind == ItemKind::Trait);
    let reached = graph.reach(varying.iter().copied().chain(traits));
    varying.extend(ids().filter(|&id| match nodes[nodes[id].parent].kind {
        // Where a `cfg` is off, a name may come to mean what a glob or a trait of std's brings.
        ItemKind::Module => is_in_dependent(id) && names_of(id).any(|name| name == ANY_METHOD),
        _ => is_in_dependency(id) && holds(&reasons[id].only_if_live, &reached),
    }));
    varying
}

/// The `live` nodes that a `cfg` decides, directly or through a constant, which may pick a type.
fn decided_by_cfg(graph: &Graph, live: &[bool]) -> HashSet<NodeId> {
    let live_ids = || (0..live.len()).filter(|&id| live[id]);
    let mut decided = with_contents(graph, live_ids().filter(|&id| is_decided_by_cfg(graph, id)));
    let mut pending = Vec::from_iter(decided.clone());
    while let Some(used) = pending.pop() {
        if graph.index.nodes[used].kind == ItemKind::Constant {
            let users = live_ids().filter(|&id| graph.uses[id].contains(&used));
            pending.extend(users.filter(|&id| decided.insert(id)));
        }
    }
    decided
}

fn is_decided_by_cfg(graph: &Graph, id: NodeId) -> bool {
    let node = &graph.index.nodes[id];

    // A constant can pick a type, as in `Mode<{ cfg!(windows) }>`.
    let has_cfg_constant = occurs(node.code, &|tokens| match tokens {
        [before, value, ..] if value.is("{") && before.is_any(&["<", ","]) => value.mentions("cfg"),
        [keyword, ..] if keyword.is("const") => {
            let mut item = tokens.iter().take_while(|token| !token.is(";"));
            item.any(|token| token.is("cfg"))
        }
        _ => false,
    });
    match node.kind {
        // A macro is not decided by itself, but each of its callers is.
        ItemKind::MacroRules => false,
        _ if has_cfg_constant => true,
        // A function's body does not change its type.
        ItemKind::Function => node.is_conditional,
        _ => graph.read(id).is_unseen || node.code.iter().any(|it| it.is("cfg")),
    }
}

/// `nodes`, with what each import among them brings and what each module holds.
fn with_contents(graph: &Graph, nodes: impl Iterator<Item = NodeId>) -> HashSet<NodeId> {
    let mut pending = Vec::from_iter(nodes);
    let mut found = HashSet::new();
    while let Some(id) = pending.pop() {
        match graph.index.nodes[id].kind {
            _ if !found.insert(id) => {}
            ItemKind::Use => pending.extend(&graph.reasons[id].targets),
            ItemKind::Module => pending.extend(graph.index.children(id)),
            _ => {}
        }
    }
    found
}
