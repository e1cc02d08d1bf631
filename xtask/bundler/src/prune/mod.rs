//! Removes what `main` cannot reach. It keeps every item whose name is mentioned, and then
//! drops those that rustc reports no use of.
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
//! [`probe`] adds rustc's answers, [`reach`] finds the live nodes, [`varying`] allows for the
//! `cfg`s that are off here, and [`mod@sweep`] cuts out the rest.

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
mod varying;

use self::graph::Graph;
use self::node::{NodeId, NodeKind, ROOT};
use self::sweep::sweep;
use self::varying::reach_anywhere;
use crate::crates::Crate;
use crate::rustc::Rustc;
use anyhow::Result;
use cargo_metadata::Edition;
use std::collections::HashSet;

pub struct Proposal<'a> {
    pub crates: Vec<Crate<'a>>,
    /// Whether more than imports was cut from the binary.
    pub cuts_solution: bool,
}

/// The code that `main` may need, and all the code of the crates to `keep_whole`.
pub fn propose<'a>(crates: &[Crate<'a>], keep_whole: impl Fn(&Crate) -> bool) -> Proposal<'a> {
    let graph = Graph::of(crates);
    let whole = crates.iter().filter(|it| keep_whole(it));
    let whole: HashSet<_> = whole.filter_map(|it| graph.index.at(&it.code)).collect();
    let live = graph.reach_from_main(|node| whole.contains(&node.root));
    let mut nodes = graph.index.nodes.iter().zip(&live);
    Proposal {
        crates: sweep(crates, &graph.index, &live),
        cuts_solution: nodes
            .any(|(node, is_live)| !is_live && node.root == ROOT && node.kind != NodeKind::Import),
    }
}

/// The code that `main` does need.
pub fn decide<'a>(crates: &[Crate<'a>], rustc: &Rustc) -> Result<Vec<Crate<'a>>> {
    let mut graph = Graph::of(crates);
    let uses = probe::uses(crates, &graph.index, rustc)?;
    let nodes = &graph.index.nodes;
    let is_reported = |&id: &NodeId| match nodes[id].kind {
        // One import can bring both a function and a module, and only the function is marked.
        NodeKind::Import => {
            let is_marked = |&target: &NodeId| probe::is_marked(&nodes[target]);
            !uses[id].is_empty() && graph.reasons[id].targets.iter().all(is_marked)
        }
        _ => probe::is_marked(&nodes[id]),
    };
    graph.uses_known_from_rustc = (0..nodes.len()).filter(is_reported).collect();
    graph.uses = uses;
    let live = reach_anywhere(&mut graph, |_| false);
    Ok(sweep(crates, &graph.index, &live))
}

/// `crates`, which are all of `edition` by now, without unused imports and the modules that only
/// those named.
pub fn tidy<'a>(crates: &[Crate<'a>], rustc: &Rustc, edition: Edition) -> Result<Vec<Crate<'a>>> {
    let mut graph = Graph::of(crates);
    let unused = probe::unused_imports(crates, &graph.index, rustc, edition)?;
    graph.uses_known_from_rustc = unused.into_iter().collect();
    let may_go = [NodeKind::Module, NodeKind::Import];
    let live = reach_anywhere(&mut graph, |node| !may_go.contains(&node.kind));
    Ok(sweep(crates, &graph.index, &live))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;

    #[test]
    fn the_proposal_keeps_what_is_named_and_what_runs_unnamed() {
        let library = "use std::fmt::{Display, Result};
            pub struct Used;
            impl Used { pub fn get(&self) -> Result { Ok(()) } pub fn dead(&self) {} }
            impl Drop for Used { fn drop(&mut self) {} }
            // This comment goes with its item.
            pub struct Dead;
            impl Drop for Dead { fn drop(&mut self) {} }";
        let crates = sample::program(Edition::E2021, library, "fn main() { lib::Used.get(); }");
        let proposal = propose(&crates, |_| false);
        assert!(!proposal.cuts_solution);
        insta::assert_snapshot!(sample::text(&proposal.crates), @r"
        use std::fmt::{Display, Result};
        pub struct Used;
        impl Used { pub fn get(&self) -> Result { Ok(()) } }
        impl Drop for Used { fn drop(&mut self) {} }
        ---
        fn main() { lib::Used.get(); }
        ");
    }
}
