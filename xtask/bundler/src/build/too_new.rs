//! Refuses the calls that are too new for the judge's compiler, where that one is not at hand.
//!
//! Clippy knows since when each function of std exists. It does not know that of syntax or of
//! trait impls, which only the judge's own compiler finds.

use crate::crates::Crate;
use crate::refusal::refusal;
use crate::request::Judge;
use crate::rustc::{EditionGroups, Location, Rustc};
use anyhow::Result;
use std::fs;

/// Returns a note if there is no clippy to ask.
pub fn ensure_nothing_too_new(
    crates: &[Crate],
    judge: &Judge,
    rustc: &Rustc,
) -> Result<Option<String>> {
    let Some(minor) = judge.rustc_minor.filter(|&it| it < rustc.version.minor) else {
        return Ok(None);
    };
    let clippy = rustc.clippy();
    fs::write(
        clippy.folder.join("clippy.toml"),
        format!("msrv = '1.{minor}'"),
    )?;
    let question = format!("newer_than_{minor}_");
    let mut groups = EditionGroups::new(&clippy, &question);
    // The libraries are a group of their own to be cached, but clippy skips another group's macros.
    let has_macros = crates.iter().any(|it| it.code.mentions("macro_export"));
    for group in crates.chunk_by(|_, next| has_macros || !next.is_binary()) {
        let listed = groups.list(group);
        let Ok(report) = groups.lint(
            &listed.listing,
            judge.edition,
            &["clippy::incompatible_msrv"],
        ) else {
            // If it is the code that fails, the build is about to say so.
            rustc.cancel.check()?;
            return Ok(Some(
                "with clippy installed, this would find calls too new for the judge".to_owned(),
            ));
        };
        for finding in report.of_level("warning")? {
            if let Some(span) = finding.primary().filter(|it| report.has(it))
                && let Some(Location { krate, origin, .. }) =
                    listed.locate(group, &report, &finding)
                && let Some(since) = finding.message.rsplit('`').nth(1)
            {
                let item = &listed.listing.text[span.byte_start..span.byte_end];
                let reason = format!("`{item}` needs Rust {since}, and the judge has 1.{minor}");
                return Err(refusal(
                    krate,
                    origin,
                    &reason,
                    "Do without it, or bundle with the judge's own compiler.",
                ));
            }
        }
        groups.add(group);
    }
    Ok(None)
}
