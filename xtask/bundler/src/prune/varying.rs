//! What a name may mean on the judge though it does not here.
//!
//! rustc sees one configuration. Given `#[cfg(windows)] type Out = Fast`, any `.flush()` may be
//! `Fast`'s, so such members must go on being kept by name. A `cfg` can only pick among the types that
//! its own crate knows, so it costs other libraries nothing.

use super::graph::Graph;
use super::mentions::{ANY_METHOD, Space};
use super::node::{Node, NodeId, NodeKind};
use super::reach::holds;
use crate::syntax::{is_at, occurs};
use std::collections::HashSet;

/// Which nodes `main` and those that are `kept` need, in any configuration.
pub fn reach_anywhere(graph: &mut Graph, kept: impl Fn(&Node) -> bool) -> Vec<bool> {
    let nodes = &graph.index.nodes;
    graph
        .uses_known_from_rustc
        .retain(|&id| !nodes[id].is_conditional);
    loop {
        let live = graph.reach_from_main(|id| kept(&graph.index.nodes[id]));
        let varying = varying(graph, &live);
        if graph.uses_known_from_rustc.is_disjoint(&varying) {
            return live;
        }
        graph.uses_known_from_rustc = &graph.uses_known_from_rustc - &varying;
    }
}

/// The `live` items that a `cfg` decides, those that take their names where it is off, and the
/// members of the types that any of these lead to.
fn varying(graph: &Graph, live: &[bool]) -> HashSet<NodeId> {
    let nodes = &graph.index.nodes;
    let ids = 0..live.len();
    let decided = ids
        .clone()
        .filter(|&id| live[id] && is_decided_by_cfg(graph, id));
    let mut decided = with_contents(graph, decided);
    // A constant that a `cfg` decides may pick a type, so whatever uses it is decided too.
    let mut constants = Vec::from_iter(decided.clone());
    while let Some(used) = constants.pop() {
        let uses_it =
            |&id: &NodeId| live[id] && is_constant(&nodes[used]) && graph.uses[id].contains(&used);
        constants.extend(ids.clone().filter(uses_it).filter(|&id| decided.insert(id)));
    }
    if decided.is_empty() {
        return decided;
    }
    let deciding_roots: HashSet<_> = decided.iter().map(|&id| nodes[id].root).collect();
    let is_known = |id| {
        deciding_roots
            .iter()
            .any(|&root| graph.index.knows(root, id))
    };
    let is_user = |id| {
        deciding_roots
            .iter()
            .any(|&root| graph.index.knows(id, root))
    };
    let defined = |&id: &NodeId| match nodes[id].kind {
        NodeKind::TraitImpl => {
            let mentions = graph.read(id).mentions.names.into_iter();
            mentions.filter(|it| it.0 == Space::Override).collect()
        }
        _ => graph.reasons[id].names.clone(),
    };
    let mut names: HashSet<_> = decided.iter().flat_map(defined).map(|it| it.1).collect();
    names.remove(ANY_METHOD);
    let has_name = |id: NodeId, is_it: &dyn Fn(&str) -> bool| {
        graph.reasons[id].names.iter().any(|it| is_it(it.1))
    };
    // A call can still fall through to another library's method, by a trait or by `Deref`.
    let is_method = |id: NodeId| {
        let parent = &nodes[nodes[id].parent];
        parent.kind == NodeKind::Trait || nodes[id].code.iter().any(|part| part.mentions("self"))
    };
    let rivals = ids
        .clone()
        .filter(|&id| is_known(id) || is_user(id) || is_method(id))
        .filter(|&id| has_name(id, &|it| names.contains(it)));
    let mut varying = &decided | &with_contents(graph, rivals);

    // A type also leads on through its impls of the traits that are in use.
    let traits = ids
        .clone()
        .filter(|&id| live[id] && nodes[id].kind == NodeKind::Trait);
    let reached = graph.reach(varying.iter().copied().chain(traits));
    varying.extend(ids.filter(|&id| match nodes[nodes[id].parent].kind {
        // Where a `cfg` is off, a name may come to mean what a glob or a trait of std's brings.
        NodeKind::Module => is_user(id) && has_name(id, &|it| it == ANY_METHOD),
        _ => is_known(id) && holds(&graph.reasons[id].only_if_live, &reached),
    }));
    varying
}

fn is_decided_by_cfg(graph: &Graph, id: NodeId) -> bool {
    let node = &graph.index.nodes[id];
    let is_function = node.kind == NodeKind::Value && !is_constant(node);
    // A constant can pick a type, as in `Mode<{ cfg!(windows) }>`.
    let has_cfg_constant = occurs(node.code, &|tokens| match tokens {
        [before, value, ..] if value.is("{") && (before.is("<") || before.is(",")) => {
            value.mentions("cfg")
        }
        [keyword, ..] if keyword.is("const") => tokens
            .iter()
            .take_while(|it| !it.is(";"))
            .any(|it| it.is("cfg")),
        _ => false,
    });
    match node.kind {
        // A macro is not decided by itself, but each of its callers is.
        NodeKind::Macro => false,
        _ if has_cfg_constant => true,
        // A function's body does not change its type.
        _ if is_function => node.is_conditional,
        _ => graph.read(id).is_unseen || node.code.iter().any(|it| it.is("cfg")),
    }
}

fn is_constant(node: &Node) -> bool {
    node.kind == NodeKind::Value && is_at(node.code, 1, &[":"])
}

/// `nodes`, with what each import among them brings and what each module holds.
fn with_contents(graph: &Graph, nodes: impl Iterator<Item = NodeId>) -> HashSet<NodeId> {
    let (mut pending, mut found) = (Vec::from_iter(nodes), HashSet::new());
    while let Some(id) = pending.pop() {
        match graph.index.nodes[id].kind {
            _ if !found.insert(id) => {}
            NodeKind::Import => pending.extend(&graph.reasons[id].targets),
            NodeKind::Module => pending.extend(graph.index.children(id)),
            _ => {}
        }
    }
    found
}
