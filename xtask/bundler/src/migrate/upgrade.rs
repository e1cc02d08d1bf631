//! Gives the crates of older editions the fixes that `cargo fix --edition` would.

use super::lints;
use crate::crates::Crate;
use crate::rustc::{Diagnostic, EditionGroups, Function, GroupListing, Report, Rustc};
use crate::syntax::{Listing, parse};
use anyhow::Result;
use cargo_metadata::Edition::{self, E2018, E2021, E2024};
use itertools::Itertools;
use std::ops::Range;

/// rustc is unsure of this fix inside a macro, but where it is wrong the code does not compile.
const HAS_SAFE_FIX: &str = "rust_2024_incompatible_pat";
/// Fixes that overlap need a round each.
const MAX_ROUNDS: usize = 8;

/// A part of a listing, and the text to put in its place.
type Edit<'a> = (Range<usize>, &'a str);

pub fn upgrade(
    crates: &mut [Crate],
    functions: &[Function],
    edition: Edition,
    rustc: &Rustc,
) -> Result<()> {
    let mut groups = EditionGroups::new(rustc, "upgrade");
    // A group that needs no fix is compiled only for later ones to depend on.
    let end = crates
        .iter()
        .rposition(|it| it.edition < edition)
        .map_or(0, |it| it + 1);
    for group in crates[..end].chunk_by_mut(|a, b| a.edition == b.edition) {
        let own = group[0].edition;
        let crossed = [E2018, E2021, E2024]
            .into_iter()
            .filter(|&it| own < it && it <= edition);
        let lints = crossed.map(lints::group).collect_vec();
        for round in 1..=MAX_ROUNDS {
            let listed = groups.list(group);
            let report = groups.lint(&listed.listing, own, &lints)?;
            if fix(
                group,
                &listed,
                &report,
                functions,
                edition,
                round < MAX_ROUNDS,
            )? {
                groups.add(group);
                break;
            }
        }
    }
    Ok(())
}

/// Applies the fixes in `report`, and returns whether none has to wait for another round.
fn fix(
    group: &mut [Crate],
    listed: &GroupListing,
    report: &Report,
    functions: &[Function],
    edition: Edition,
    may_wait: bool,
) -> Result<bool> {
    let findings = report.of_level("warning")?;
    let (mut edits, mut is_complete) = (Vec::<Edit>::new(), true);
    for finding in &findings {
        // Each call of a macro brings the same fix for its body.
        let suggested = suggested_edits(finding, report);
        let new = suggested
            .iter()
            .filter(|it| !edits.contains(it))
            .cloned()
            .collect_vec();
        let touches = |(a, _): &Edit| {
            edits
                .iter()
                .any(|(b, _)| a.start <= b.end && b.start <= a.end)
        };
        let overlaps = new.iter().any(touches);
        if !suggested.is_empty() && !overlaps {
            edits.extend(new);
        } else if overlaps && may_wait {
            is_complete = false;
        } else if let Some(location) = listed.locate(group, report, finding) {
            lints::ensure_harmless(finding, &location, functions, edition)?;
        }
    }

    edits.sort_by_key(|(range, _)| (range.start, range.end));
    for (krate, range) in group.iter_mut().zip(&listed.ranges) {
        let (mut fixed, mut next) = (Listing::default(), range.start);
        for (part, replacement) in &edits {
            if next <= part.start && part.end <= range.end {
                fixed.copy(&listed.listing, next..part.start);
                fixed.text += replacement;
                next = part.end;
            }
        }
        fixed.copy(&listed.listing, next..range.end);
        krate.code = parse(&fixed.text, |offset| fixed.origin_at(offset).cloned())?;
    }
    Ok(is_complete)
}

/// The edits that rustc is sure of for `finding`.
fn suggested_edits<'a>(finding: &'a Diagnostic, report: &Report) -> Vec<Edit<'a>> {
    let spans = finding.children.iter().flat_map(|it| &it.spans);
    let certain = spans.filter(|span| {
        let is_certain = span.suggestion_applicability.as_deref() == Some("MachineApplicable");
        report.has(span) && (is_certain || finding.is_from(&[HAS_SAFE_FIX]))
    });
    certain
        .filter_map(|it| {
            Some((
                it.byte_start..it.byte_end,
                it.suggested_replacement.as_deref()?,
            ))
        })
        .collect()
}
