//! Finds the trait impls that get no code, such as those for the tuples that a solution never reads.
//!
//! rustc reports no use of an impl, so names alone keep every impl of a live trait for a live type.

use super::graph::Graph;
use super::header::Header;
use super::mentions::Space;
use super::node::{NodeId, NodeKind};
use super::outline::Outline;
use itertools::Itertools;
use std::collections::HashSet;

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
    let has_open_cfg = |&id: &NodeId| {
        let reading = graph.read(id);
        reading.is_unseen || reading.mentions.names.contains(&(Space::Macro, "cfg"))
    };
    let varying = live_ids.clone().filter(has_open_cfg);
    let varying: HashSet<_> = varying.map(|id| index.nodes[id].root).collect();
    let has_function = |&id: &NodeId| index.nodes[id].code.iter().any(|part| part.mentions("fn"));
    let may_go = |&id: &NodeId| {
        let headers = headers(graph, id);
        // A destructor that never runs still decides what may be moved out of its type.
        let is_cuttable = |header: &Header| trait_name(header).is_some_and(|name| name != "Drop");
        if headers.is_empty() || !headers.iter().all(is_cuttable) || index.crate_of(id).is_binary()
        {
            return false;
        }
        // The functions that a macro makes have their lines in its body.
        let bodies = graph.read(id).bodies;
        bodies.iter().any(has_function)
            && bodies.is_disjoint(nodes_with_code)
            && !varying.iter().any(|&root| index.knows(root, id))
    };
    live_ids.filter(may_go).collect()
}

/// Those of the graph's cut impls that rustc's `errors` miss: the ones whose trait and type they
/// name, or failing that the ones of which they name either.
pub fn missed_in(errors: &str, graph: &Graph) -> HashSet<NodeId> {
    let words: HashSet<_> = errors
        .split(|char: char| !char.is_alphanumeric() && char != '_')
        .collect();
    let matches = |&id: &NodeId| {
        let in_header = |header: &Header| {
            let type_name = header
                .outer_type
                .iter()
                .filter_map(|path| path.last().copied());
            type_name
                .chain(trait_name(header))
                .filter(|name| words.contains(name))
                .count()
        };
        headers(graph, id).iter().map(in_header).max()
    };
    let best = graph.cut_impls.iter().copied().max_set_by_key(matches);
    best.into_iter().collect()
}

/// The headers of the impls that the node `id` is or makes, unless it makes anything else.
fn headers<'a>(graph: &Graph<'a>, id: NodeId) -> Vec<Header<'a>> {
    let node = &graph.index.nodes[id];
    match node.kind {
        NodeKind::TraitImpl => vec![Header::of_impl(node.code)],
        NodeKind::Invocation => {
            let outline = Outline::of(&graph.index, id);
            let does_more = outline.has_imports || outline.is_linked || outline.is_opaque;
            if does_more || !outline.defines.is_empty() {
                Vec::new()
            } else {
                outline.impls
            }
        }
        _ => Vec::new(),
    }
}

fn trait_name<'a>(header: &Header<'a>) -> Option<&'a str> {
    header.trait_path.as_ref()?.last().copied()
}
