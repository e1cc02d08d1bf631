//! A problem that is yet to be added, and the files that it consists of.

use crate::bundle::Judge;
use crate::style::print_warning;
use anyhow::Result;
use referee::MEGABYTE;
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml_edit::{DocumentMut, Item, value};

const MANIFEST_TEMPLATE: &str = include_str!("../../templates/manifest.toml");
pub const MAIN_TEMPLATE: &str = include_str!("../../templates/main.rs");
const SNAPSHOTS_TEMPLATE: &str = include_str!("../../templates/snapshots.rs");

/// A limit below one of these is more likely a misread unit than a judge's rule.
const LEAST_LIKELY_MEMORY: u64 = 16 * MEGABYTE;
const LEAST_LIKELY_TIME: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Draft {
    pub title: Option<String>,
    pub url: Option<String>,
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    /// More lines for `[package.metadata.judge]`. The limits above overrule theirs.
    pub rules: String,
    /// Paths from the problem's test data folder, with their contents.
    pub testdata: Vec<(PathBuf, Vec<u8>)>,
    /// Paths from the crate's folder, with their contents.
    pub validators: Vec<(PathBuf, Vec<u8>)>,
    /// How the problem differs from what a new crate assumes. Each follows its name in a warning.
    pub caveats: Vec<String>,
}

/// A path, and what goes there.
pub type NewFile<'a> = (PathBuf, Cow<'a, [u8]>);

impl Draft {
    /// All that goes into the folders of the crate and of its test data.
    pub fn files(&self, name: &str, member: &Path, testdata: &Path) -> Result<Vec<NewFile<'_>>> {
        let manifest = self.manifest(name)?.into_bytes();
        let mut files = vec![
            (member.join("Cargo.toml"), manifest.into()),
            (member.join("src/main.rs"), MAIN_TEMPLATE.as_bytes().into()),
            (
                member.join("tests/snapshots.rs"),
                SNAPSHOTS_TEMPLATE.as_bytes().into(),
            ),
        ];
        for (folder, imports) in [(member, &self.validators), (testdata, &self.testdata)] {
            files.extend(
                imports
                    .iter()
                    .map(|(path, it)| (folder.join(path), it.into())),
            );
        }
        Ok(files)
    }

    /// How many cases it has, in words.
    pub fn count(&self, noun: &str) -> String {
        let is_input = |path: &Path| path.extension().is_some_and(|it| it == "in");
        match self.testdata.iter().filter(|it| is_input(&it.0)).count() {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            count => format!("{count} {noun}s"),
        }
    }

    /// Tells the user what to check about the problem that was added as `name`.
    pub fn warn(&self, name: &str) {
        for caveat in &self.caveats {
            print_warning(&format!("{name} {caveat}"));
        }
        let doubt = |key, limit, unit, meant| {
            print_warning(&format!(
                "{name} has a {key} of {limit} {unit}; if the statement says {meant}, correct it in its Cargo.toml"
            ));
        };
        if let Some(bytes) = self.memory_limit.filter(|it| *it < LEAST_LIKELY_MEMORY) {
            doubt("memory-limit", bytes as f64 / MEGABYTE as f64, "MB", "GB");
        }
        if let Some(time) = self.time_limit.filter(|it| *it < LEAST_LIKELY_TIME) {
            doubt("time-limit", time.as_millis() as f64, "ms", "seconds");
        }
    }

    /// Values are set in the parsed template, so that no text can become TOML syntax.
    fn manifest(&self, name: &str) -> Result<String> {
        let mut manifest: DocumentMut = MANIFEST_TEMPLATE.parse()?;
        let package = &mut manifest["package"];
        package["name"] = value(name);
        if let Some(title) = &self.title {
            package["description"] = value(title);
        }
        let judge = &mut package["metadata"]["judge"];
        judge["url"] = self.url.as_ref().map_or(Item::None, value);
        let online = self.url.as_deref().and_then(Judge::from_url);
        judge["judge"] = online.map_or(Item::None, |it| value(it.to_string()));
        let has_crates = online.is_some_and(Judge::has_crates);
        judge["judge-crates"] = has_crates.then_some(true).map_or(Item::None, value);
        for (key, rule) in self.rules.parse::<DocumentMut>()?.iter() {
            judge[key] = rule.clone();
        }
        let seconds = self
            .time_limit
            .map(|time| time.div_duration_f64(Duration::from_secs(1)));
        let megabytes = self
            .memory_limit
            .map(|bytes| bytes as f64 / MEGABYTE as f64);
        for (key, limit) in [("time-limit", seconds), ("memory-limit", megabytes)] {
            // A limit that is not given keeps the template's value, with its `# assumed`.
            match limit {
                Some(limit) if limit.fract() == 0.0 => judge[key] = value(limit as i64),
                Some(limit) => judge[key] = value(limit),
                None => {}
            }
        }
        Ok(manifest.to_string())
    }
}
