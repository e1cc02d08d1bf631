//! Gives the crates of older editions the fixes that `cargo fix --edition` would.

use super::{Migration, lints};
use crate::crates::Crate;
use crate::rustc::{Applicability, Diagnostic, Group, GroupCompiler, Report, lint_of, range_of};
use crate::syntax::{Listing, parse};
use anyhow::Result;
use cargo_metadata::Edition::{E2018, E2021, E2024};
use itertools::Itertools;
use std::ops::Range;

/// rustc is unsure of this fix inside a macro, but where it is wrong the code does not compile.
const HAS_SAFE_FIX: &str = "rust_2024_incompatible_pat";
/// Fixes that overlap need a round each.
const MAX_ROUNDS: usize = 8;

/// A part of a listing, and the text to put in its place.
type Edit<'a> = (Range<usize>, &'a str);

pub fn upgrade(crates: &mut [Crate], migration: &Migration) -> Result<()> {
    let edition = migration.edition;
    let mut compiler = GroupCompiler::new(migration.rustc, "upgrade".to_owned());
    // A group that needs no fix is compiled only if a later one does.
    let Some(last) = crates.iter().rposition(|krate| krate.edition < edition) else {
        return Ok(());
    };
    for crates in crates[..=last].chunk_by_mut(|last, next| last.edition == next.edition) {
        let own = crates[0].edition;
        let is_crossed = |&step: &_| own < step && step <= edition;
        let crossed = [E2018, E2021, E2024].into_iter().filter(is_crossed);
        let lints = crossed.map(lints::of_edition).collect_vec();
        for round in 1..=MAX_ROUNDS {
            let group = compiler.compile(crates, own, &lints)?;
            if fix(crates, &group, migration, round < MAX_ROUNDS)? {
                compiler.add(group);
                break;
            }
        }
    }
    Ok(())
}

/// Applies the fixes that rustc gave for `group`, and returns whether none has to wait for another
/// round.
fn fix(crates: &mut [Crate], group: &Group, migration: &Migration, may_wait: bool) -> Result<bool> {
    let warnings = group.report.warnings()?;
    let mut edits = Vec::<Edit>::new();
    let mut is_complete = true;
    for warning in &warnings {
        let mut suggested = suggested_edits(warning, &group.report);
        let has_fix = !suggested.is_empty();
        // Each call of a macro brings the same fix for its body.
        suggested.retain(|edit| !edits.contains(edit));
        let mut pairs = suggested.iter().cartesian_product(&edits);
        let overlaps =
            pairs.any(|((new, _), (old, _))| new.start <= old.end && old.start <= new.end);
        if has_fix && !overlaps {
            edits.extend(suggested);
        } else if overlaps && may_wait {
            is_complete = false;
        } else if let Some(location) = group.locate(crates, warning) {
            lints::ensure_harmless(warning, &location, migration)?;
        }
    }

    edits.sort_by_key(|(range, _)| (range.start, range.end));
    for (krate, (_, range)) in crates.iter_mut().zip(&group.modules) {
        let mut fixed = Listing::default();
        let mut next = range.start;
        for (part, replacement) in &edits {
            if next <= part.start && part.end <= range.end {
                fixed.copy(&group.listing, next..part.start);
                fixed.text += replacement;
                next = part.end;
            }
        }
        fixed.copy(&group.listing, next..range.end);
        krate.code = parse(&fixed.text, |offset| fixed.origin_at(offset).cloned())?;
    }
    Ok(is_complete)
}

/// The edits that rustc is sure of for `warning`.
fn suggested_edits<'a>(warning: &'a Diagnostic, report: &Report) -> Vec<Edit<'a>> {
    let spans = warning.children.iter().flat_map(|child| &child.spans);
    let edits = spans.filter(|span| report.has(span)).filter_map(|span| {
        let is_certain = span.suggestion_applicability == Some(Applicability::MachineApplicable);
        let replacement = span.suggested_replacement.as_deref()?;
        (is_certain || lint_of(warning) == HAS_SAFE_FIX).then(|| (range_of(span), replacement))
    });
    edits.collect()
}
