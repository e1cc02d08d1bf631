//! Removes what `main` cannot reach. It keeps every item whose name is mentioned, and then
//! drops those that rustc reports no use of.
//!
//! 1. [`propose`] keeps whatever the names in live code may mean. It knows no types, and its job
//!    is to leave rustc little to compile.
//! 2. [`decide`] has rustc say what each name does mean, and keeps only that.
//! 3. [`trim`] removes the [`unused_impls`], and the imports that are then unused.
//!
//! All three walk a [`graph`]. Each of its parts builds on those above it:
//!
//! | Module | Gives |
//! |---|---|
//! | [`node`], [`index`] | the pieces of code that can be removed |
//! | [`mentions`], [`impl_header`] | the names in their code, and what each impl is about |
//! | [`outline`], [`made_names`] | what each macro call defines |
//! | [`resolve`] | the type or trait that an impl or an import names |
//! | [`reasons`] | what would make each piece needed |
//!
//! [`probe`] adds rustc's answers, [`reach`] finds the live nodes, [`other_cfgs`] adds those that
//! another system may need, and [`mod@sweep`] cuts out the rest.

mod graph;
mod impl_header;
mod index;
mod made_names;
mod mentions;
mod node;
mod other_cfgs;
mod outline;
mod probe;
mod reach;
mod reasons;
mod resolve;
mod sweep;
mod unused_impls;

use self::graph::Graph;
use self::index::Index;
use self::node::{Node, NodeId, ROOT};
use self::other_cfgs::reach_anywhere;
use self::probe::Question;
use self::sweep::sweep;
use crate::compiler;
use crate::crates::Crate;
use crate::packages::Packages;
use crate::refusal::CompileErrors;
use crate::rustc::{Function, Rustc};
use crate::syntax::ItemKind;
use anyhow::{Error, Result, bail};
use std::collections::BTreeSet;

/// Each round puts back the impls that the one before showed to be needed, and the last one all.
const MAX_ROUNDS: usize = 6;

pub struct Pruned {
    /// The functions that `main` reaches. If rustc could not say, the crates are only the proposal.
    pub functions: Result<Vec<Function>>,
    /// Whether more than imports was cut from the binary before rustc saw it.
    pub cuts_solution: bool,
}

/// If it `keeps_unused`, the user's own crates stay whole and the others are pruned by names alone.
pub fn prune(
    crates: &mut Vec<Crate>,
    packages: &Packages,
    rustc: &Rustc,
    keeps_unused: bool,
) -> Pruned {
    let cuts_solution = propose(crates, keeps_unused);
    let mut functions = decide(crates, rustc, keeps_unused);
    // The judge's compiler may fail on code that turns out to be dead, so cargo's is asked too.
    let has_errors = functions.as_ref().is_err_and(Error::is::<CompileErrors>);
    if has_errors && packages.request.rustc.is_some() {
        let cargos = compiler::set_up(None, packages, crates);
        functions = cargos.and_then(|cargos| decide(crates, &cargos, keeps_unused));
    }
    Pruned {
        functions,
        cuts_solution,
    }
}

/// Keeps the code that `main` may need, and returns whether that cuts more of the binary than
/// imports.
fn propose(crates: &mut Vec<Crate>, keeps_unused: bool) -> bool {
    let graph = Graph::of(crates);
    let is_kept = |id| keeps_unused && !graph.index.crate_of(id).is_third_party();
    let live = graph.reach_from_main(is_kept);
    let is_solutions_code = |node: &Node| node.root == ROOT && node.kind != ItemKind::Use;
    let mut nodes = graph.index.nodes.iter().zip(&live);
    let cuts_solution = nodes.any(|(node, is_live)| !is_live && is_solutions_code(node));
    *crates = sweep(crates, &graph.index, &live);
    cuts_solution
}

/// Keeps the code that `main` does need, and returns the functions that it reaches.
fn decide(crates: &mut Vec<Crate>, rustc: &Rustc, keeps_unused: bool) -> Result<Vec<Function>> {
    if crates.iter().any(Crate::is_missing) {
        bail!("the source of a crate is missing");
    }
    if keeps_unused {
        return Ok(probe::ask(Question::Uses, crates, &Index::of(crates), rustc)?.functions);
    }
    let mut graph = Graph::of(crates);
    let answers = probe::ask(Question::Uses, crates, &graph.index, rustc)?;
    let nodes = &graph.index.nodes;
    let is_reported = |&id: &NodeId| match nodes[id].kind {
        // One import can bring both a function and a module, and only the function is marked.
        ItemKind::Use => {
            let is_marked = |&target: &NodeId| probe::is_marked(&nodes[target]);
            !answers.uses[id].is_empty() && graph.reasons[id].targets.iter().all(is_marked)
        }
        _ => probe::is_marked(&nodes[id]),
    };
    graph.uses_known_from_rustc = (0..nodes.len()).filter(is_reported).collect();
    graph.uses = answers.uses;
    let live = reach_anywhere(&mut graph, |_| false);
    graph.cut_impls = unused_impls::without_code(&graph, &live, &answers.nodes_with_code);
    *crates = trim(crates, graph, &answers.functions, rustc)?;
    Ok(answers.functions)
}

/// Sweeps `crates`, and has rustc confirm that they still compile to the same `functions`. If they
/// do not, it puts back some or all of the graph's cut impls, and fails if none are left.
fn trim<'a>(
    crates: &[Crate<'a>],
    mut graph: Graph,
    functions: &[Function],
    rustc: &Rustc,
) -> Result<Vec<Crate<'a>>> {
    let mut round = 0;
    loop {
        round += 1;
        if round == MAX_ROUNDS {
            graph.cut_impls.clear();
        }
        let live = reach_anywhere(&mut graph, |_| false);
        let smaller = sweep(crates, &graph.index, &live);
        let mut rest = Graph::of(&smaller);
        let errors = match probe::ask(Question::Imports { round }, &smaller, &rest.index, rustc) {
            Ok(answers) if names(&answers.functions) == names(functions) => {
                rest.uses_known_from_rustc = answers.unused_imports;
                let may_go = [ItemKind::Module, ItemKind::Use];
                let live = reach_anywhere(&mut rest, |node| !may_go.contains(&node.kind));
                return Ok(sweep(&smaller, &rest.index, &live));
            }
            // This message names no impl, so all are put back.
            Ok(_) => CompileErrors("error: pruning changes what is called".to_owned()),
            Err(error) => error.downcast()?,
        };
        if graph.cut_impls.is_empty() {
            bail!(errors);
        }
        graph.cut_impls = &graph.cut_impls - &unused_impls::missed_in(&errors.0, &graph);
    }
}

/// The names of `functions`. Constants are left out, as their names change with their lines.
fn names(functions: &[Function]) -> BTreeSet<&str> {
    let names = functions.iter().map(|function| function.name.as_str());
    names.filter(|name| name.contains("::")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_crates;
    use cargo_metadata::Edition;

    #[test]
    fn the_proposal_keeps_what_is_named_and_what_runs_unnamed() {
        let library = "use std::fmt::{Display, Result};
            pub struct Used;
            impl Used { pub fn get(&self) -> Result { Ok(()) } pub fn dead(&self) {} }
            impl Drop for Used { fn drop(&mut self) {} }
            // This comment goes with its item.
            pub struct Dead;
            impl Drop for Dead { fn drop(&mut self) {} }";
        let binary = "fn main() { lib::Used.get(); }";
        let mut crates = test_crates::program(Edition::E2021, library, binary).to_vec();
        let cuts_solution = propose(&mut crates, false);
        assert!(!cuts_solution);
        insta::assert_snapshot!(test_crates::text(&crates), @r"
        use std::fmt::{Display, Result};
        pub struct Used;
        impl Used { pub fn get(&self) -> Result { Ok(()) } }
        impl Drop for Used { fn drop(&mut self) {} }
        ---
        fn main() { lib::Used.get(); }
        ");
    }

    #[test]
    fn code_that_compiles_to_other_functions_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let cancel = process::Cancel::default();
        let rustc = Rustc::new(None, folder.path().to_owned(), &cancel).unwrap();
        let program = |library: &str| {
            let fallback = "pub trait Get { fn get(&self) {} } impl Get for S {} pub struct S;";
            let binary = "use lib::*; fn main() { S.get() }";
            test_crates::program(Edition::E2021, &format!("{fallback} {library}"), binary)
        };
        let mut crates = program("impl S { pub fn get(&self) {} }").to_vec();
        let functions = decide(&mut crates, &rustc, false).unwrap();
        let mispruned = program("");
        let result = trim(&mispruned, Graph::of(&mispruned), &functions, &rustc);
        assert!(result.is_err_and(|error| error.to_string().contains("what is called")));
    }
}
