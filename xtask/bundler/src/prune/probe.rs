//! Asks rustc what each name means.
//!
//! Every item is marked `#[deprecated = "node N"]`, so rustc warns of each use of it: with the
//! place, and with all that types, traits and macros have to say about which item a name means.

use super::index::Index;
use super::node::{Node, NodeId, NodeKind, ROOT};
use crate::apart::Apart;
use crate::load::Crate;
use crate::rustc::Rustc;
use crate::syntax::{Token, is_at};
use anyhow::Result;
use cargo_metadata::Edition;
use serde::Deserialize;

const MARK: &str = "bundle node ";

/// Whether rustc reports each use of `node`. A second `#[deprecated]` would be an error.
pub fn is_marked(node: &Node) -> bool {
    use NodeKind::*;
    matches!(node.kind, Value | Type | Alias | Trait | Macro)
        && !node.attributes.iter().any(|it| it.mentions("deprecated"))
}

/// For each node, those that it uses. There is no answer if a crate does not compile.
pub fn uses(crates: &[Crate], index: &Index, rustc: &Rustc) -> Result<Option<Vec<Vec<NodeId>>>> {
    let mut uses = vec![Vec::new(); index.nodes.len()];
    let mut apart = Apart::new(rustc);
    for group in crates.chunk_by(|a, b| a.edition == b.edition) {
        let mut listing = Listing::new(index, Question::Uses);
        let source = apart.source(group, |text, krate| listing.write(text, &krate.code.inner));
        let report = apart.lint(&source, group[0].edition, &["deprecated".to_owned()])?;
        if !report.compiles {
            return Ok(None);
        }
        for finding in &report.findings::<Finding>()? {
            let used = finding.message.rsplit_once(MARK).map(|it| it.1.parse());
            if let Some(Ok(used)) = used {
                uses[listing.user(finding, &report.file)].push(used);
            }
        }
        apart.add(group);
    }
    Ok(Some(uses))
}

/// The imports that nothing uses, once all crates are modules of one.
pub fn unused_imports(
    crates: &[Crate],
    index: &Index,
    rustc: &Rustc,
    edition: Edition,
) -> Result<Vec<NodeId>> {
    let mut listing = Listing::new(index, Question::UnusedImports);
    let apart = Apart::new(rustc);
    let source = apart.source(crates, |text, krate| listing.write(text, &krate.code.inner));
    let report = apart.lint(&source, edition, &["unused_imports".to_owned()])?;
    let findings = report.findings::<Finding>()?;
    let spans = findings.iter().flat_map(|it| &it.spans);
    let spans = spans.filter(|it| report.compiles && it.is_primary && it.expansion.is_none());
    let in_span = spans.flat_map(|span| {
        let is_inside = |at: usize| (span.byte_start..span.byte_end).contains(&at);
        (listing.starts.iter()).filter_map(move |&(at, id)| is_inside(at).then_some(id))
    });
    Ok(in_span.collect())
}

/// The little that is needed of a diagnostic. There are thousands.
#[derive(Deserialize)]
struct Finding {
    message: String,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    /// Where the macro is called.
    span: Span,
}

#[derive(PartialEq)]
enum Question {
    Uses,
    UnusedImports,
}

/// Writes source text for rustc, and remembers where each node is in it.
struct Listing<'i, 'a> {
    index: &'i Index<'a>,
    question: Question,
    /// In ascending order.
    starts: Vec<(usize, NodeId)>,
}

impl<'i, 'a> Listing<'i, 'a> {
    fn new(index: &'i Index<'a>, question: Question) -> Self {
        Self {
            index,
            question,
            starts: Vec::new(),
        }
    }

    fn write(&mut self, text: &mut String, tokens: &[Token]) {
        for (position, token) in tokens.iter().enumerate() {
            *text += &token.space;
            if let Some(id) = self.index.at(token) {
                self.starts.push((text.len(), id));
                if self.question == Question::Uses && is_marked(&self.index.nodes[id]) {
                    *text += &format!("#[deprecated = \"{MARK}{id}\"] ");
                }
            }
            *text += &token.text;
            // rustc spares an import that other crates could use.
            if self.question == Question::UnusedImports && is_at(tokens, position, &["pub", "use"])
            {
                *text += "(crate)";
            }
            self.write(text, &token.inner);
            *text += &token.end_space;
            *text += token.closer();
        }
    }

    /// The node whose code, or whose macro call, `finding` is about.
    fn user(&self, finding: &Finding, file: &str) -> NodeId {
        let mut span = finding.spans.iter().find(|it| it.is_primary);
        while let Some(expansion) = span.and_then(|it| it.expansion.as_ref()) {
            span = Some(&expansion.span);
        }
        let place = span.filter(|it| it.file_name == file);
        let count = place.map_or(0, |it| {
            self.starts.partition_point(|&(at, _)| at <= it.byte_start)
        });
        // A use from an unknown place counts as the program's own.
        self.starts[..count].last().map_or(ROOT, |&(_, id)| id)
    }
}
