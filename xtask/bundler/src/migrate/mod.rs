//! A bundle has one edition, so each crate must mean in it what it means in its own.
//!
//! rustc knows the differences. The crates of each edition are compiled with the migration lints
//! on. One from an older edition gets their fixes, as from `cargo fix --edition`. One from a newer
//! edition gets a [`backport`], and is refused if they find code that would still run differently.

mod backport;

use super::apart::Apart;
use super::load::Crate;
use super::rustc::Rustc;
use super::syntax::parse;
use anyhow::{Context, Result, bail};
use cargo_metadata::Edition;
use itertools::Itertools;
use rustfix::diagnostics::Diagnostic;
use rustfix::{CodeFix, Filter, collect_suggestions};
use std::collections::HashSet;

/// Lints on code that compiles in both editions, and does something else.
const CHANGES_MEANING: [&str; 5] = [
    "array_into_iter",
    "boxed_slice_into_iter",
    "if_let_rescope",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
];
/// A change in when temporaries are dropped. rustc offers no fix, and it is usually harmless.
const MAY_CHANGE_MEANING: &str = "tail_expr_drop_order";
/// rustc is unsure of this fix inside a macro, but where it is wrong the code does not compile.
const HAS_SAFE_FIX: &str = "rust_2024_incompatible_pat";
/// Fixes that overlap need a round each.
const MAX_ROUNDS: usize = 4;
const MAX_WARNINGS: usize = 3;
const START: &str = "/* start of the crate */";
const END: &str = "\n/* end of the crate */";

/// Brings `crates` to `edition`, and returns what the user should be warned of.
pub fn migrate(crates: &mut [Crate], edition: Edition, rustc: &Rustc) -> Result<Vec<String>> {
    if crates.iter().all(|it| it.edition == edition) {
        return Ok(Vec::new());
    }
    backport::backport(crates, edition);
    let mut migration = Migration {
        apart: Apart::new(rustc),
        edition,
        warnings: Vec::new(),
    };
    let mut groups = crates
        .chunk_by_mut(|a, b| a.edition == b.edition)
        .collect_vec();
    // A group that needs no change is compiled only for later ones to depend on.
    groups.pop_if(|group| group[0].edition == edition);
    for group in groups {
        migration.add(group)?;
    }
    Ok(migration
        .warnings
        .into_iter()
        .unique()
        .take(MAX_WARNINGS)
        .collect())
}

struct Migration<'a> {
    apart: Apart<'a>,
    edition: Edition,
    warnings: Vec<String>,
}

impl Migration<'_> {
    fn add(&mut self, group: &mut [Crate]) -> Result<()> {
        let (own, edition) = (group[0].edition, self.edition);
        let mut starts = Vec::new();
        let mut source = self.apart.source(group, |text, krate| {
            starts.push(text.len());
            *text += &format!("{START}{}{END}", krate.code);
        });
        let mut findings = self.lint(own, &source)?;
        // A backported `into_iter` is reported as a clash with the one that it stands in for.
        findings.retain(|it| own < edition || !it.message.contains("will become ambiguous"));
        for finding in &findings {
            let at = finding.spans.first().map_or(0, |it| it.byte_start as usize);
            let krate = &group[starts
                .iter()
                .filter(|&&it| it > at)
                .count()
                .min(group.len() - 1)];
            let (name, description) = (&krate.package.name, describe(finding));
            if own > edition && is_about(finding, &CHANGES_MEANING) {
                bail!(
                    "{name} is edition {own}, and would behave differently in {edition}: \
                     {description}\nPass --edition {own} if the judge has it."
                );
            }
            if is_about(finding, &[MAY_CHANGE_MEANING]) && !krate.is_third_party() {
                self.warnings.push(format!(
                    "{name} is edition {own}, not {edition}: {description}"
                ));
            }
        }

        for _ in 0..if own < edition { MAX_ROUNDS } else { 0 } {
            let is_complete;
            (source, is_complete) = fixed(&source, &findings)?;
            if is_complete {
                break;
            }
            findings = self.lint(own, &source)?;
        }
        for (krate, rest) in group.iter_mut().rev().zip(source.split(START).skip(1)) {
            let code = rest
                .rsplit_once(END)
                .context("a fix of rustc's reached outside the crate")?;
            krate.code = parse(code.0)?;
        }
        self.apart.add(group);
        Ok(())
    }

    /// What the migration lints find. Errors are left for verification to report.
    fn lint(&self, own: Edition, source: &str) -> Result<Vec<Diagnostic>> {
        let (older, newer) = (own.min(self.edition), own.max(self.edition));
        let lints: Vec<_> = [Edition::E2018, Edition::E2021, Edition::E2024]
            .into_iter()
            .filter(|&it| older < it && it <= newer)
            .map(|edition| format!("rust-{edition}-compatibility"))
            .collect();
        self.apart.lint(source, older, &lints)?.findings()
    }
}

/// `source` with the fixes of `findings`, and whether none had to wait because of an overlap.
fn fixed(source: &str, findings: &[Diagnostic]) -> Result<(String, bool)> {
    let (mut fix, mut is_complete) = (CodeFix::new(source), true);
    for finding in findings {
        let filter = match is_about(finding, &[HAS_SAFE_FIX]) {
            true => Filter::Everything,
            false => Filter::MachineApplicableOnly,
        };
        if let Some(suggestion) = collect_suggestions(finding, &HashSet::<String>::new(), filter) {
            is_complete &= matches!(
                fix.apply(&suggestion),
                Ok(())
                    | Err(rustfix::Error::AlreadyReplaced {
                        is_identical: true,
                        ..
                    })
            );
        }
    }
    Ok((fix.finish()?, is_complete))
}

fn is_about(finding: &Diagnostic, lints: &[&str]) -> bool {
    (finding.code.as_ref()).is_some_and(|it| lints.contains(&it.code.as_str()))
}

/// The lint's message and the line that it is about.
fn describe(finding: &Diagnostic) -> String {
    let span = finding.spans.iter().find(|span| span.is_primary);
    let line = span
        .and_then(|span| span.text.first())
        .map_or("", |it| &it.text);
    let code = line.rsplit(START).next().unwrap_or(line);
    format!("{}\n    {}", finding.message, code.trim())
}
