//! Asks rustc what each name means, and which functions get code.
//!
//! Every item is marked `#[deprecated = "bundle node N"]`, so rustc warns of each use of it: with
//! the place, and with all that types, traits and macros have to say about which item a name means.

use super::index::Index;
use super::node::{Node, NodeId, ROOT};
use crate::crates::Crate;
use crate::rustc::{Function, GroupCompiler, Rustc, lint_of, range_of};
use crate::syntax::{ItemKind, Token};
use anyhow::Result;
use std::collections::HashSet;

const MARK: &str = "bundle node ";

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    /// Which nodes does each node use?
    Uses,
    /// Which imports are unused? Each round has its own files in the cache.
    Imports { round: usize },
}

#[derive(Default)]
pub struct Answers {
    /// For each node, those that it uses.
    pub uses: Vec<Vec<NodeId>>,
    pub unused_imports: HashSet<NodeId>,
    /// The functions that `main` reaches.
    pub functions: Vec<Function>,
    /// The nodes in which those functions are written.
    pub nodes_with_code: HashSet<NodeId>,
}

/// Whether rustc reports each use of `node`. A second `#[deprecated]` would be an error.
pub fn is_marked(node: &Node) -> bool {
    use ItemKind::*;
    matches!(
        node.kind,
        Function | Constant | Type | Alias | Trait | MacroRules
    ) && !node.is_required
        && !node.attributes.iter().any(|it| it.mentions("deprecated"))
}

pub fn ask(question: Question, crates: &[Crate], index: &Index, rustc: &Rustc) -> Result<Answers> {
    let (cache_name, lint) = match question {
        Question::Uses => ("uses".to_owned(), "deprecated"),
        Question::Imports { round } => (format!("imports{round}_"), "unused_imports"),
    };
    let count = index.nodes.len();
    let mut answers = Answers {
        uses: vec![Vec::new(); count],
        ..Answers::default()
    };
    let mut compiler = GroupCompiler::new(rustc, cache_name);
    compiler.emits_ir = true;
    let mut starts_by_group = Vec::new();
    for crates in crates.chunk_by(|last, next| last.edition == next.edition && !next.is_binary()) {
        let mut starts = Vec::new();
        let mut mark = |text: &mut String, token: &Token| {
            let Some(id) = index.at(token) else { return };
            // Debug info gives only a line, so no two nodes may share one.
            *text += "\n";
            starts.push((text.len(), id));
            if question == Question::Uses && is_marked(&index.nodes[id]) {
                // Nodes are numbered from the end, so that an edit of the binary changes no
                // library's text.
                *text += &format!("#[deprecated = \"{MARK}{}\"] ", count - id);
            }
        };
        let edition = crates[0].edition.min(rustc.newest_edition());
        let group = compiler.compile_with(crates, edition, &[lint.to_owned()], &mut mark)?;
        for warning in group.report.warnings()? {
            if let Some((_, number)) = warning.message.rsplit_once(MARK) {
                // A use from an unknown place counts as the program's own.
                let offset = group.report.offset_of_call(&warning);
                let user = offset.and_then(|offset| node_at(&starts, offset));
                answers.uses[user.unwrap_or(ROOT)].push(count - number.parse::<usize>()?);
            } else if lint_of(&warning) == "unused_imports" {
                let spans = warning.spans.iter();
                for span in spans.filter(|span| span.is_primary && span.expansion.is_none()) {
                    let inside = starts.iter().filter(|(at, _)| range_of(span).contains(at));
                    answers.unused_imports.extend(inside.map(|&(_, id)| id));
                }
            }
        }
        compiler.add(group);
        starts_by_group.push(starts);
    }
    answers.functions = compiler.functions()?;
    for place in answers.functions.iter().flat_map(|it| &it.place) {
        let node = node_at(&starts_by_group[place.group], place.offset);
        answers.nodes_with_code.extend(node);
    }
    Ok(answers)
}

/// The node whose code is at `offset`, given the offsets at which nodes start, in ascending order.
fn node_at(starts: &[(usize, NodeId)], offset: usize) -> Option<NodeId> {
    let count = starts.partition_point(|&(start, _)| start <= offset);
    starts[..count].last().map(|&(_, id)| id)
}
