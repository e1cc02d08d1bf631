//! Asks rustc what each name means.
//!
//! Every item is marked `#[deprecated = "node N"]`, so rustc warns of each use of it: with the
//! place, and with all that types, traits and macros have to say about which item a name means.

use super::index::Index;
use super::node::{Node, NodeId, NodeKind, ROOT};
use crate::crates::Crate;
use crate::groups::EditionGroups;
use crate::refusal::CompileErrors;
use crate::rustc::Rustc;
use crate::syntax::{Listing, Token, is_at};
use anyhow::Result;
use cargo_metadata::Edition;

const MARK: &str = "bundle node ";

/// Whether rustc reports each use of `node`. A second `#[deprecated]` would be an error.
pub fn is_marked(node: &Node) -> bool {
    use NodeKind::*;
    matches!(node.kind, Value | Type | Alias | Trait | Macro)
        && !node.attributes.iter().any(|it| it.mentions("deprecated"))
}

/// For each node, those that it uses.
pub fn uses(crates: &[Crate], index: &Index, rustc: &Rustc) -> Result<Vec<Vec<NodeId>>> {
    // Nodes are numbered from the end, so that an edit of the binary changes no library's text.
    let count = index.nodes.len();
    let mark = |id: NodeId| {
        is_marked(&index.nodes[id]).then(|| format!("#[deprecated = \"{MARK}{}\"] ", count - id))
    };
    let mut uses = vec![Vec::new(); count];
    let mut groups = EditionGroups::new(rustc, "uses");
    for group in crates.chunk_by(|a, b| a.edition == b.edition && !b.is_binary()) {
        let mut writer = Writer {
            index,
            mark: &mark,
            narrows_imports: false,
            starts: Vec::new(),
        };
        let listing = groups
            .list_with(group, |listing, krate| {
                writer.write(listing, &krate.code.inner)
            })
            .listing;
        let edition = group[0].edition.min(rustc.newest_edition());
        let report = groups.lint(&listing, edition, &["deprecated"])?;
        for finding in report.of_level("warning")? {
            if let Some((_, number)) = finding.message.rsplit_once(MARK) {
                // A use from an unknown place counts as the program's own.
                let user = report
                    .offset_of_call(&finding)
                    .and_then(|it| writer.node_at(it));
                uses[user.unwrap_or(ROOT)].push(count - number.parse::<usize>()?);
            }
        }
        groups.add(group);
    }
    Ok(uses)
}

/// The imports that nothing uses, once all crates are modules of one.
pub fn unused_imports(
    crates: &[Crate],
    index: &Index,
    rustc: &Rustc,
    edition: Edition,
) -> Result<Vec<NodeId>> {
    let mut writer = Writer {
        index,
        mark: &|_| None,
        narrows_imports: true,
        starts: Vec::new(),
    };
    let mut groups = EditionGroups::new(rustc, "imports");
    let listing = groups
        .list_with(crates, |listing, krate| {
            writer.write(listing, &krate.code.inner)
        })
        .listing;
    let findings = match groups.lint(&listing, edition, &["unused_imports"]) {
        // The bundle itself may still compile, if a macro has a rule for `pub use` alone.
        Err(error) if error.is::<CompileErrors>() => Vec::new(),
        report => report?.of_level("warning")?,
    };
    let spans = findings.iter().flat_map(|it| &it.spans);
    let spans = spans.filter(|it| it.is_primary && it.expansion.is_none());
    let in_span = spans.flat_map(|span| {
        let starts = writer.starts.iter();
        starts.filter(|(at, _)| (span.byte_start..span.byte_end).contains(at))
    });
    Ok(in_span.map(|&(_, id)| id).collect())
}

/// Writes code for rustc, and remembers where each node is in it.
struct Writer<'i, 'a> {
    index: &'i Index<'a>,
    /// The attribute to put on a node.
    mark: &'i dyn Fn(NodeId) -> Option<String>,
    /// Whether `pub use` becomes `pub(crate) use`. rustc spares an import that other crates could use.
    narrows_imports: bool,
    /// The offset of each node, in ascending order.
    starts: Vec<(usize, NodeId)>,
}

impl Writer<'_, '_> {
    fn write(&mut self, listing: &mut Listing, tokens: &[Token]) {
        for (position, token) in tokens.iter().enumerate() {
            listing.text += &token.space;
            if let Some(id) = self.index.at(token) {
                self.starts.push((listing.text.len(), id));
                listing.text.extend((self.mark)(id));
            }
            listing.write_text(token);
            if self.narrows_imports && is_at(tokens, position, &["pub", "use"]) {
                listing.text += "(crate)";
            }
            self.write(listing, &token.inner);
            listing.text += &token.end_space;
            listing.text += token.closer();
        }
    }

    fn node_at(&self, offset: usize) -> Option<NodeId> {
        let count = self.starts.partition_point(|&(at, _)| at <= offset);
        self.starts[..count].last().map(|&(_, id)| id)
    }
}
