//! A new problem's `Cargo.toml`. Values are set in a parsed document, so no text can become syntax.

use super::draft::Draft;
use anyhow::{Context, Result};
use referee::{Keys, OnlineJudge};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, value};

const JUDGE_TABLE: [&str; 3] = ["package", "metadata", "judge"];

pub fn new(name: &str, template: &DocumentMut, draft: &Draft) -> Result<String> {
    let mut manifest = template.clone();
    let package = &mut manifest["package"];
    package["name"] = value(name);
    package["default-run"] = value(name);
    if let Some(title) = &draft.title {
        package["description"] = value(title);
    }
    // A solution in the judge's own edition never has to be moved to it.
    let edition = OnlineJudge::of(&draft.keys).edition();
    if draft.keys.judge.is_some() && edition >= "2021" && !package["edition"].is_str() {
        package["edition"] = value(edition);
    }
    // The draft's keys come first, and the template's assumed limits only where it has none.
    table_at(&mut manifest, &JUDGE_TABLE)?.clear();
    complete(&mut manifest, template, draft)?;
    Ok(manifest.to_string())
}

/// Gives a manifest the draft's keys, and the template's keys and dependencies that it lacks.
pub fn complete(manifest: &mut DocumentMut, template: &DocumentMut, draft: &Draft) -> Result<()> {
    let judge = OnlineJudge::of(&draft.keys);
    let mut new_keys = draft.keys.clone();
    new_keys.judge_crates = (!judge.crates.is_empty()).then_some(true);
    let keys = table_at(manifest, &JUDGE_TABLE)?;
    for (key, item) in toml_edit::ser::to_document(&new_keys)?.iter() {
        match item.as_float() {
            Some(number) if number.fract() == 0.0 => keys.insert(key, value(number as i64)),
            _ => keys.insert(key, item.clone()),
        };
    }
    let mut template = template.clone();
    for path in [&JUDGE_TABLE[..], &["dependencies"], &["dev-dependencies"]] {
        add_missing(table_at(manifest, path)?, table_at(&mut template, path)?);
    }
    for name in &judge.starts_with_crates {
        let theirs = &judge.crates[name];
        let mut dependency = InlineTable::from_iter([("version", &theirs.version)]);
        if !theirs.features.is_empty() {
            dependency.insert("features", Array::from_iter(&theirs.features).into());
        }
        let dependencies = table_at(manifest, &["dependencies"])?;
        dependencies.entry(name).or_insert(value(dependency));
    }
    Keys::parse(&manifest.to_string()).context("the new keys do not fit the crate's own")?;
    Ok(())
}

pub fn add_missing(table: &mut dyn TableLike, defaults: &dyn TableLike) {
    for (key, item) in defaults.iter() {
        table.entry(key).or_insert(item.clone());
    }
}

/// Creates the table if it is missing.
pub fn table_at<'a>(manifest: &'a mut DocumentMut, path: &[&str]) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = manifest.as_table_mut();
    for key in path {
        let mut missing = Table::new();
        missing.set_implicit(true);
        let item = table.entry(key).or_insert(Item::Table(missing));
        let inner = item.as_table_like_mut();
        table = inner.with_context(|| format!("`{key}` is not a table"))?;
    }
    Ok(table)
}
