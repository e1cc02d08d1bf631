//! Finds the calls that are too new for the judge's compiler.

use crate::rustc::Rustc;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use std::fs;
use std::path::Path;

/// A warning for each item of std's that Rust 1.`minor` lacks, or `None` without clippy.
pub fn too_new(
    source: &str,
    edition: Edition,
    minor: u64,
    rustc: &Rustc,
) -> Result<Option<Vec<String>>> {
    let mut clippy = Rustc::new(Some(Path::new("clippy-driver")), &[], &rustc.cancel)?;
    clippy.flags.clone_from(&rustc.flags);
    fs::write(
        clippy.folder().join("clippy.toml"),
        format!("msrv = '1.{minor}'"),
    )?;
    let lints = ["clippy::incompatible_msrv".to_owned()];
    let Some(report) = clippy
        .lint("bundle", source, edition, &lints)
        .ok()
        .filter(|it| it.compiles)
    else {
        rustc.cancel.check()?;
        return Ok(None);
    };
    let describe = |finding: Diagnostic| {
        let span = finding.spans.into_iter().find(|it| it.is_primary)?;
        let line = span.text.first()?;
        let item = (line.text.chars().take(line.highlight_end - 1)).skip(line.highlight_start - 1);
        let since = finding.message.rsplit('`').nth(1)?;
        Some(format!(
            "`{}` needs Rust {since}, and the judge has 1.{minor}",
            String::from_iter(item)
        ))
    };
    Ok(Some(
        report
            .findings()?
            .into_iter()
            .filter_map(describe)
            .unique()
            .collect(),
    ))
}
