//! A new problem's `Cargo.toml`. Values are set in a parsed document, so no text can become syntax.

use super::Draft;
use anyhow::{Context, Result};
use referee::Keys;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, value};

const TEMPLATE: &str = include_str!("../../templates/manifest.toml");
const JUDGE_TABLE: [&str; 3] = ["package", "metadata", "judge"];

pub fn new(name: &str, draft: &Draft) -> Result<String> {
    let mut manifest: DocumentMut = TEMPLATE.parse()?;
    let package = &mut manifest["package"];
    package["name"] = value(name);
    package["default-run"] = value(name);
    if let Some(title) = &draft.title {
        package["description"] = value(title);
    }
    // A solution in the judge's own edition never has to be moved to it.
    if let Some(edition) = draft
        .judge
        .map(|it| it.edition())
        .filter(|&it| it >= "2021")
    {
        package["edition"] = value(edition);
    }
    // The draft's keys come first, and the template's assumed limits only where it has none.
    table_at(&mut manifest, &JUDGE_TABLE)?.clear();
    complete(manifest, draft)
}

/// Gives a manifest the draft's keys, and what it lacks of the template's tables.
pub fn complete(mut manifest: DocumentMut, draft: &Draft) -> Result<String> {
    let keys = table_at(&mut manifest, &JUDGE_TABLE)?;
    for (key, item) in toml_edit::ser::to_document(&draft.keys)?.iter() {
        let item = match item.as_float() {
            Some(number) if number.fract() == 0.0 => value(number as i64),
            Some(number) if key == "float-tolerance" => Item::Value(format!("{number:e}").parse()?),
            _ => item.clone(),
        };
        keys.insert(key, item);
    }

    let mut template: DocumentMut = TEMPLATE.parse()?;
    let judge = draft.judge.into_iter();
    for (name, theirs) in judge.flat_map(|it| {
        it.starts_with_crates
            .iter()
            .map(|name| (name, &it.crates[name]))
    }) {
        let mut dependency = InlineTable::from_iter([("version", &theirs.version)]);
        if !theirs.features.is_empty() {
            dependency.insert("features", Array::from_iter(&theirs.features).into());
        }
        template["dependencies"][name] = value(dependency);
    }
    for path in [&JUDGE_TABLE[..], &["dependencies"], &["dev-dependencies"]] {
        let own = table_at(&mut manifest, path)?;
        for (key, item) in table_at(&mut template, path)?.iter() {
            own.entry(key).or_insert(item.clone());
        }
    }
    let text = manifest.to_string();
    Keys::parse(&text).context("the new keys do not fit those that the crate has")?;
    Ok(text)
}

/// Creates the table if it is missing.
fn table_at<'a>(manifest: &'a mut DocumentMut, path: &[&str]) -> Result<&'a mut dyn TableLike> {
    let mut table: &mut dyn TableLike = manifest.as_table_mut();
    for key in path {
        let mut missing = Table::new();
        missing.set_implicit(true);
        let item = table.entry(key).or_insert(Item::Table(missing));
        table = item
            .as_table_like_mut()
            .with_context(|| format!("`{key}` is not a table"))?;
    }
    Ok(table)
}
