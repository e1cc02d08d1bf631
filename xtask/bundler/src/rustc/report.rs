//! Reads rustc's messages, and leads them back to the user's files.

use crate::refusal::CompileErrors;
use crate::syntax::Listing;
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel as Level, DiagnosticSpan};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::iter;
use std::ops::Range;

/// Later messages mostly follow from the first ones.
const MAX_SHOWN: usize = 5;

/// What rustc made of one file.
#[derive(Deserialize, Serialize)]
pub struct Report {
    pub file: String,
    pub compiles: bool,
    /// One diagnostic a line, as JSON.
    pub messages: String,
}

impl Report {
    /// Fails with [`CompileErrors`] unless `listing`, which is what rustc was given, compiles.
    pub fn ensure_compiles(&self, listing: &Listing) -> Result<()> {
        if self.compiles {
            return Ok(());
        }
        let errors = self.describe(Level::Error, listing)?;
        if errors.is_empty() {
            bail!("rustc says:\n{}", self.messages.trim_end());
        }
        bail!(CompileErrors(errors))
    }

    pub fn warnings(&self) -> Result<Vec<Diagnostic>> {
        self.of_level(Level::Warning)
    }

    fn of_level(&self, level: Level) -> Result<Vec<Diagnostic>> {
        let lines = self.messages.lines().filter(|line| line.starts_with('{'));
        let all: Result<Vec<Diagnostic>, _> = lines.map(serde_json::from_str).collect();
        // A message that cannot be read is an error, as it may be what keeps code alive.
        let mut all = all.context("cannot read rustc's messages")?;
        // A warning with no place only counts the others, or is about rustc's own files.
        all.retain(|it| it.level == level && (level == Level::Error || !it.spans.is_empty()));
        all.retain(|it| !it.message.starts_with("aborting due to"));
        Ok(all)
    }

    /// The first diagnostics of one level, each with its place in the user's files.
    pub fn describe(&self, level: Level, listing: &Listing) -> Result<String> {
        let describe = |diagnostic: &Diagnostic| {
            let mut text = headline(diagnostic);
            let offset = self.offset_in_code(diagnostic);
            if let Some(origin) = offset.and_then(|offset| listing.origin_at(offset)) {
                text += &format!("\n  --> {origin}");
            }
            if let Some(label) = primary_span(diagnostic).and_then(|span| span.label.as_ref()) {
                text += &format!(": {label}");
            }
            for child in &diagnostic.children {
                if child.level == Level::Help || diagnostic.spans.is_empty() {
                    text += &format!("\n  {}", headline(child));
                }
            }
            text
        };
        let diagnostics = self.of_level(level)?;
        let texts = diagnostics.iter().map(describe).unique();
        Ok(texts.take(MAX_SHOWN).join("\n"))
    }

    /// Where in the file the code stands that `diagnostic` is about, even if in a macro's body.
    pub fn offset_in_code(&self, diagnostic: &Diagnostic) -> Option<usize> {
        let span = backtrace(diagnostic).find(|span| self.has(span))?;
        Some(range_of(span).start)
    }

    /// Where in the file that code ends up, which for a macro's body is the outermost call.
    pub fn offset_of_call(&self, diagnostic: &Diagnostic) -> Option<usize> {
        let span = backtrace(diagnostic).last()?;
        self.has(span).then_some(range_of(span).start)
    }

    /// Whether `span` is in the file, and not in another crate's.
    pub fn has(&self, span: &DiagnosticSpan) -> bool {
        span.file_name == self.file
    }
}

/// The name of the lint or the error code of `diagnostic`, or nothing.
pub fn lint_of(diagnostic: &Diagnostic) -> &str {
    diagnostic.code.as_ref().map_or("", |code| &code.code)
}

pub fn primary_span(diagnostic: &Diagnostic) -> Option<&DiagnosticSpan> {
    diagnostic.spans.iter().find(|span| span.is_primary)
}

pub fn range_of(span: &DiagnosticSpan) -> Range<usize> {
    span.byte_start as usize..span.byte_end as usize
}

/// The code that `diagnostic` is about, and then each macro call that led there.
fn backtrace(diagnostic: &Diagnostic) -> impl Iterator<Item = &DiagnosticSpan> {
    let first = primary_span(diagnostic);
    iter::successors(first, |span| Some(&span.expansion.as_ref()?.span))
}

fn headline(diagnostic: &Diagnostic) -> String {
    let level = format!("{:?}", diagnostic.level).to_lowercase();
    format!("{level}: {}", diagnostic.message)
}
