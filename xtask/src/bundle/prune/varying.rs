//! What a name may mean on the judge though it does not here.
//!
//! rustc sees one configuration. Given `#[cfg(windows)] type Out = Fast`, any `.flush()` may be
//! `Fast`'s, so such members must go on being kept by name.

use super::graph::Graph;
use super::node::{Node, NodeId, NodeKind};
use super::reach::holds;
use std::collections::HashSet;

/// Which nodes `main` and those that are `kept` need, in any configuration.
pub fn reach_anywhere(graph: &mut Graph, kept: impl Fn(&Node) -> bool) -> Vec<bool> {
    let nodes = &graph.index.nodes;
    graph.settled.retain(|&id| !nodes[id].is_conditional);
    loop {
        let live = graph.reach_from_main(&kept);
        let varying = varying(graph, &live);
        if graph.settled.is_disjoint(&varying) {
            return live;
        }
        graph.settled = &graph.settled - &varying;
    }
}

/// The `live` items that a `cfg` decides, what they bring, and the members of the types they lead to.
fn varying(graph: &Graph, live: &[bool]) -> HashSet<NodeId> {
    let nodes = &graph.index.nodes;
    let is_decided_by_cfg = |&id: &NodeId| match nodes[id].kind {
        // A macro's caller varies with it, and a function's body does not change its type.
        NodeKind::Macro => false,
        NodeKind::Value => nodes[id].is_conditional,
        _ => graph.read(id).is_unseen,
    };
    let ids = 0..nodes.len();
    let mut pending: Vec<_> = ids
        .clone()
        .filter(|&id| live[id])
        .filter(is_decided_by_cfg)
        .collect();
    let mut varying = HashSet::new();
    while let Some(id) = pending.pop() {
        match nodes[id].kind {
            _ if !varying.insert(id) => {}
            NodeKind::Import => pending.extend(&graph.reasons[id].targets),
            NodeKind::Module => pending.extend(graph.index.children(id)),
            _ => {}
        }
    }
    let reached = graph.reach(varying.iter().copied());
    let is_member = |&id: &NodeId| nodes[nodes[id].parent].kind != NodeKind::Module;
    varying.extend(
        ids.filter(is_member)
            .filter(|&id| holds(&graph.reasons[id].gate, &reached)),
    );
    varying
}
