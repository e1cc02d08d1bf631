//! Removes what `main` cannot reach. Names propose, and rustc decides.
//!
//! 1. [`propose`] keeps whatever the names in live code may mean. It knows no types, and is there
//!    to leave rustc little to compile.
//! 2. [`decide`] has rustc say what each name does mean, and keeps only that.
//! 3. [`tidy`] removes the imports that are then unused.
//!
//! All three walk a [`graph`], whose parts are, each built on the ones before:
//!
//! | Module | Gives |
//! |---|---|
//! | [`node`], [`index`] | the pieces that can go |
//! | [`mentions`], [`header`] | the names in their code, and what each impl is about |
//! | [`outline`] | what each macro call defines |
//! | [`resolve`] | the type or trait that an impl or an import names |
//! | [`reasons`] | what would make each piece needed |
//!
//! [`probe`] adds rustc's answers, [`reach`] finds the live nodes, and [`sweep`] cuts out the rest.

mod graph;
mod header;
mod index;
mod mentions;
mod node;
mod outline;
mod probe;
mod reach;
mod reasons;
mod resolve;
mod sweep;

use self::graph::Graph;
use self::node::{NodeId, NodeKind};
use self::sweep::sweep;
use super::edition::Edition;
use super::load::Crate;
use super::rustc::Rustc;
use anyhow::Result;
use std::collections::HashSet;

/// The code that `main` may need, and all the code of the crates to `keep_whole`.
pub fn propose<'a>(crates: &[Crate<'a>], keep_whole: fn(&Crate) -> bool) -> Vec<Crate<'a>> {
    let graph = Graph::of(crates);
    let whole = crates.iter().filter(|it| keep_whole(it));
    let whole: HashSet<_> = whole.filter_map(|it| graph.index.at(&it.code)).collect();
    let live = graph.reach_from_main(|id| whole.contains(&graph.index.nodes[id].root));
    sweep(crates, &graph.index, &live)
}

/// The code that `main` does need, or `None` if `crates` do not compile.
pub fn decide<'a>(crates: &[Crate<'a>], rustc: &Rustc) -> Result<Option<Vec<Crate<'a>>>> {
    let mut graph = Graph::of(crates);
    let Some(uses) = probe::uses(crates, &graph.index, rustc)? else {
        return Ok(None);
    };
    let varying = varying(&graph);
    let nodes = &graph.index.nodes;
    let is_reported = |&id: &NodeId| match nodes[id].kind {
        // One import can bring both a function and a module, and only the function is marked.
        NodeKind::Import => {
            let is_marked = |&target: &NodeId| probe::is_marked(&nodes[target]);
            !uses[id].is_empty() && graph.reasons[id].targets.iter().all(is_marked)
        }
        _ => probe::is_marked(&nodes[id]),
    };
    let reported = (0..nodes.len()).filter(is_reported);
    graph.settled = reported.filter(|id| !varying.contains(id)).collect();
    graph.uses = uses;
    let live = graph.reach_from_main(|_| false);
    Ok(Some(sweep(crates, &graph.index, &live)))
}

/// `crates`, which are all of `edition` by now, without unused imports and the modules that only
/// those named.
pub fn tidy<'a>(crates: &[Crate<'a>], rustc: &Rustc, edition: Edition) -> Result<Vec<Crate<'a>>> {
    let mut graph = Graph::of(crates);
    let unused = probe::unused_imports(crates, &graph.index, rustc, edition)?;
    let unused: HashSet<_> = unused.into_iter().collect();
    graph.settled = &unused - &varying(&graph);
    let may_go = [NodeKind::Module, NodeKind::Import];
    let live = graph.reach_from_main(|id| !may_go.contains(&graph.index.nodes[id].kind));
    Ok(sweep(crates, &graph.index, &live))
}

/// The nodes that a name may mean on the judge though it does not here. Given
/// `#[cfg(windows)] type Out = Fast`, any `.flush()` may be `Fast`'s.
fn varying(graph: &Graph) -> HashSet<NodeId> {
    let ids = 0..graph.reasons.len();
    let varies = |&id: &NodeId| match graph.index.nodes[id].kind {
        // A caller of a macro varies with it, and a function's body is its own affair.
        NodeKind::Macro => false,
        NodeKind::Value => graph.index.nodes[id].is_conditional,
        _ => graph.read(id).is_unseen,
    };
    let mut roots: HashSet<_> = ids.clone().filter(varies).collect();
    // With a module, everything in it varies, and what its own imports bring.
    let mut pending = Vec::from_iter(roots.clone());
    while let Some(id) = pending.pop() {
        let brought = match graph.index.nodes[id].kind {
            NodeKind::Import => &graph.reasons[id].targets,
            NodeKind::Module => graph.index.children(id),
            _ => &[],
        };
        pending.extend(brought.iter().filter(|&&it| roots.insert(it)));
    }
    let reached = graph.reach(roots);
    ids.filter(|&id| reach::holds(&graph.reasons[id].gate, &reached))
        .collect()
}
