//! Reads rustc's messages, and leads them back to the user's files.

use crate::refusal::CompileErrors;
use crate::syntax::Listing;
use anyhow::{Context, Result, bail};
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

/// Only the fields that are needed, since thousands of diagnostics may have to be read.
#[derive(Deserialize)]
pub struct Diagnostic {
    pub message: String,
    level: String,
    code: Option<Code>,
    pub spans: Vec<Span>,
    pub children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
pub struct Span {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    pub is_primary: bool,
    label: Option<String>,
    pub suggested_replacement: Option<String>,
    pub suggestion_applicability: Option<String>,
    pub expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
pub struct Expansion {
    /// Where the macro is called.
    span: Span,
}

impl Report {
    /// Fails with [`CompileErrors`] unless `listing`, which is what rustc was given, compiles.
    pub fn ensure_compiles(&self, listing: &Listing) -> Result<()> {
        if self.compiles {
            return Ok(());
        }
        let errors = self.describe("error", listing)?;
        if errors.is_empty() {
            bail!("rustc says:\n{}", self.messages.trim_end());
        }
        bail!(CompileErrors(errors))
    }

    /// The diagnostics of one level, such as `warning`.
    pub fn of_level(&self, level: &str) -> Result<Vec<Diagnostic>> {
        let lines = self.messages.lines().filter(|line| line.starts_with('{'));
        let all: Result<Vec<Diagnostic>, _> = lines.map(serde_json::from_str).collect();
        // A message that cannot be read is an error, as it may be what keeps code alive.
        let mut all = all.context("cannot read rustc's messages")?;
        // A warning with no place only counts the others, or is about rustc's own files.
        all.retain(|it| it.level == level && (level == "error" || !it.spans.is_empty()));
        all.retain(|it| !it.message.starts_with("aborting due to"));
        Ok(all)
    }

    /// The first diagnostics of one level, each with its place in the user's files.
    pub fn describe(&self, level: &str, listing: &Listing) -> Result<String> {
        let describe = |diagnostic: &Diagnostic| {
            let mut text = format!("{level}: {}", diagnostic.message);
            let offset = self.offset_in_code(diagnostic);
            if let Some(origin) = offset.and_then(|offset| listing.origin_at(offset)) {
                text += &format!("\n  --> {origin}");
            }
            if let Some(label) = diagnostic.primary().and_then(|span| span.label.as_ref()) {
                text += &format!(": {label}");
            }
            for child in &diagnostic.children {
                if child.level == "help" || diagnostic.spans.is_empty() {
                    text += &format!("\n  {}: {}", child.level, child.message);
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
        let span = diagnostic.backtrace().find(|span| self.has(span))?;
        Some(span.byte_start)
    }

    /// Where in the file that code ends up, which for a macro's body is the outermost call.
    pub fn offset_of_call(&self, diagnostic: &Diagnostic) -> Option<usize> {
        let span = diagnostic.backtrace().last()?;
        self.has(span).then_some(span.byte_start)
    }

    /// Whether `span` is in the file, and not in another crate's.
    pub fn has(&self, span: &Span) -> bool {
        span.file_name == self.file
    }
}

impl Diagnostic {
    /// The name of its lint, or its error code, or nothing.
    pub fn lint(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub fn has_label_with(&self, text: &str) -> bool {
        let mut labels = self.spans.iter().flat_map(|span| &span.label);
        labels.any(|label| label.contains(text))
    }

    pub fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|it| it.is_primary)
    }

    /// The code that it is about, and then each macro call that led there.
    fn backtrace(&self) -> impl Iterator<Item = &Span> {
        iter::successors(self.primary(), |span| Some(&span.expansion.as_ref()?.span))
    }
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.byte_start..self.byte_end
    }
}
