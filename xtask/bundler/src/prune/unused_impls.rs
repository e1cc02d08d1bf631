//! Finds the trait impls that get no code, such as those for the tuples that a solution never
//! reads.
//!
//! rustc reports no use of an impl, so names alone keep every impl of a live trait for a live type.

use super::graph::Graph;
use super::impl_header::Header;
use super::node::NodeId;
use crate::syntax::{ItemKind, calls_open_cfg};
use itertools::Itertools;
use std::collections::HashSet;
use std::slice;

/// The `live` nodes of libraries that make only trait impls, and have functions but none among
/// `nodes_with_code`. A bound may still need such an impl, so rustc must confirm the cut.
pub fn without_code(
    graph: &Graph,
    live: &[bool],
    nodes_with_code: &HashSet<NodeId>,
) -> HashSet<NodeId> {
    let index = &graph.index;
    let live_ids = (0..live.len()).filter(|&id| live[id]);
    // Code that only the judge compiles or runs may need any impl that its crate knows.
    let differs_on_judge = |&id: &NodeId| {
        let reading = graph.read(id);
        let mut bodies = reading.bodies.iter();
        reading.is_unseen || bodies.any(|&body| calls_open_cfg(index.nodes[body].code))
    };
    let differing = live_ids.clone().filter(differs_on_judge);
    let differing_crates: HashSet<_> = differing.map(|id| index.nodes[id].root).collect();
    let has_function = |&id: &NodeId| index.nodes[id].code.iter().any(|part| part.mentions("fn"));
    let may_go = |&id: &NodeId| {
        let headers = headers(graph, id);
        // A destructor that never runs still decides what may be moved out of its type.
        let is_cuttable = |header: &Header| {
            let trait_path = header.trait_path.as_ref();
            trait_path.is_some_and(|path| !path.ends_with(&["Drop"]))
        };
        let is_in_library = !index.crate_of(id).is_binary();
        if !is_in_library || headers.is_empty() || !headers.iter().all(is_cuttable) {
            return false;
        }
        // The functions that a macro makes have their lines in its body.
        let bodies = graph.read(id).bodies;
        bodies.iter().any(has_function)
            && bodies.is_disjoint(nodes_with_code)
            && !differing_crates.iter().any(|&root| index.knows(root, id))
    };
    live_ids.filter(may_go).collect()
}

/// The cut impls that rustc's `errors` most likely miss: those whose trait and type the errors both
/// name, or else those of which they name one, or else all.
pub fn missed_in(errors: &str, graph: &Graph) -> HashSet<NodeId> {
    let is_separator = |char: char| !char.is_alphanumeric() && char != '_';
    let words: HashSet<_> = errors.split(is_separator).collect();
    let count_named = |header: &Header| {
        let names = header.subjects().filter_map(|path| path.last());
        names.filter(|&name| words.contains(name)).count()
    };
    let score = |&id: &NodeId| headers(graph, id).iter().map(count_named).max();
    HashSet::from_iter(graph.cut_impls.iter().copied().max_set_by_key(score))
}

/// The headers of the impls that the node `id` is or makes, unless it makes anything else.
fn headers<'g>(graph: &'g Graph, id: NodeId) -> &'g [Header<'g>] {
    let node = &graph.index.nodes[id];
    let outline = &graph.outlines[id];
    let does_more = outline.has_imports || outline.is_linked || outline.is_opaque;
    match node.kind {
        ItemKind::Impl if node.header.has_trait => slice::from_ref(&node.header),
        ItemKind::Invocation if !does_more && outline.defines.is_empty() => &outline.impls,
        _ => &[],
    }
}
