//! Refuses the calls that are too new for the judge's compiler, where that one is not at hand.
//!
//! Clippy knows since when each function of std exists. It does not know that of syntax or of
//! trait impls, which only the judge's own compiler finds.

use crate::crates::Crate;
use crate::refusal::refusal;
use crate::request::Judge;
use crate::rustc::{GroupCompiler, Rustc, primary_span, range_of};
use anyhow::Result;
use std::fs;

const LINT: &str = "clippy::incompatible_msrv";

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
    let settings = clippy.folder.join("clippy.toml");
    fs::write(settings, format!("msrv = '1.{minor}'"))?;
    let mut compiler = GroupCompiler::new(&clippy, format!("newer_than_{minor}_"));
    // The libraries are compiled apart so that the result can be cached, unless they export macros:
    // clippy does not look into another crate's.
    let has_macros = crates.iter().any(|it| it.code.mentions("macro_export"));
    for crates in crates.chunk_by(|_, next| has_macros || !next.is_binary()) {
        let Ok(group) = compiler.compile(crates, judge.edition, &[LINT.to_owned()]) else {
            // If the fault is in the code and not in clippy, the build reports it next.
            rustc.cancel.check()?;
            let note = "with clippy installed, this would find calls too new for the judge";
            return Ok(Some(note.to_owned()));
        };
        for warning in group.report.warnings()? {
            if let Some(span) = primary_span(&warning).filter(|span| group.report.has(span))
                && let Some(location) = group.locate(crates, &warning)
                && let Some(since) = warning.message.rsplit('`').nth(1)
            {
                let item = &group.listing.text[range_of(span)];
                let reason = format!("`{item}` needs Rust {since}, and the judge has 1.{minor}");
                let way_out = "Do without it, or bundle with the judge's own compiler.";
                return Err(refusal(location.krate, location.origin, &reason, way_out));
            }
        }
        compiler.add(group);
    }
    Ok(None)
}
