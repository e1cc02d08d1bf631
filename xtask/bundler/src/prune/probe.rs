//! Asks rustc what each name means, and which functions get code.
//!
//! Every item is marked `#[deprecated = "node N"]`, so rustc warns of each use of it: with the
//! place, and with all that types, traits and macros have to say about which item a name means.

use super::index::Index;
use super::node::{Node, NodeId, NodeKind, ROOT};
use crate::crates::Crate;
use crate::rustc::{EditionGroups, Function, Rustc};
use crate::syntax::{Listing, Token};
use anyhow::Result;
use std::collections::HashSet;
use std::ops::Range;

const MARK: &str = "bundle node ";

#[derive(Clone, Copy, PartialEq)]
pub enum Question {
    Uses,
    /// Each round has its own files in the cache.
    Imports {
        round: usize,
    },
}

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
    use NodeKind::*;
    matches!(node.kind, Value | Type | Alias | Trait | Macro)
        && !node.attributes.iter().any(|it| it.mentions("deprecated"))
}

pub fn ask(question: Question, crates: &[Crate], index: &Index, rustc: &Rustc) -> Result<Answers> {
    let (name, lint) = match question {
        Question::Uses => ("uses".to_owned(), "deprecated"),
        Question::Imports { round } => (format!("imports{round}_"), "unused_imports"),
    };
    let mut unused_imports = HashSet::new();
    let mut uses = vec![Vec::new(); index.nodes.len()];
    let mut groups = EditionGroups::new(rustc, &name).with_code();
    let mut listings = Vec::new();
    let mut writers = Vec::new();
    for group in crates.chunk_by(|last, next| last.edition == next.edition && !next.is_binary()) {
        let mut writer = Writer {
            index,
            question,
            starts: Vec::new(),
        };
        let listed = groups.list_with(group, |listing, krate| {
            writer.write(listing, &krate.code.inner)
        });
        let edition = group[0].edition.min(rustc.newest_edition());
        let report = groups.lint(&listed.listing, edition, &[lint])?;
        for finding in report.of_level("warning")? {
            if let Some((_, number)) = finding.message.rsplit_once(MARK) {
                // A use from an unknown place counts as the program's own.
                let offset = report.offset_of_call(&finding);
                let user = offset.and_then(|offset| writer.node_at(offset));
                uses[user.unwrap_or(ROOT)].push(index.nodes.len() - number.parse::<usize>()?);
            } else if finding.is_from(&["unused_imports"]) {
                let spans = finding
                    .spans
                    .iter()
                    .filter(|span| span.is_primary && span.expansion.is_none());
                unused_imports
                    .extend(spans.flat_map(|span| writer.nodes_in(span.byte_start..span.byte_end)));
            }
        }
        groups.add(group);
        listings.push((group, listed));
        writers.push(writer);
    }
    let functions = groups.functions(&listings)?;
    let nodes_with_code = functions.iter().filter_map(|function| {
        let (group, offset) = function.place.as_ref()?.listed_at;
        writers[group].node_at(offset)
    });
    Ok(Answers {
        uses,
        unused_imports,
        nodes_with_code: nodes_with_code.collect(),
        functions,
    })
}

/// Writes code for rustc, and remembers where each node is in it.
struct Writer<'i, 'a> {
    index: &'i Index<'a>,
    question: Question,
    /// The offset of each node, in ascending order.
    starts: Vec<(usize, NodeId)>,
}

impl Writer<'_, '_> {
    fn write(&mut self, listing: &mut Listing, tokens: &[Token]) {
        for token in tokens {
            listing.text += &token.space;
            if let Some(id) = self.index.at(token) {
                // Debug info gives only a line, so no two nodes may share one.
                listing.text += "\n";
                self.starts.push((listing.text.len(), id));
                if self.question == Question::Uses && is_marked(&self.index.nodes[id]) {
                    // Counting from the end, an edit of the binary changes no library's text.
                    let number = self.index.nodes.len() - id;
                    listing.text += &format!("#[deprecated = \"{MARK}{number}\"] ");
                }
            }
            listing.write_text(token);
            self.write(listing, &token.inner);
            listing.text += &token.end_space;
            listing.text += token.closer();
        }
    }

    fn nodes_in(&self, range: Range<usize>) -> impl Iterator<Item = NodeId> {
        let inside = self
            .starts
            .iter()
            .filter(move |(start, _)| range.contains(start));
        inside.map(|&(_, id)| id)
    }

    fn node_at(&self, offset: usize) -> Option<NodeId> {
        let count = self.starts.partition_point(|&(start, _)| start <= offset);
        self.starts[..count].last().map(|&(_, id)| id)
    }
}
