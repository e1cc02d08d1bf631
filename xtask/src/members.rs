//! Edits the workspace's list of members. Every comment in it stays with its member.

use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, DocumentMut, RawString, Value};

/// The new member comes last, on a line of its own.
pub fn add(manifest: &mut DocumentMut, member: &str) -> Result<()> {
    let members = list(manifest, "members").context("it has no `workspace.members` list")?;
    // What stands before `]` is the comment of the member that was last.
    let comment = text(Some(members.trailing())).trim_end();
    members.push_formatted(Value::from(member).decorated(format!("{comment}\n    "), ""));
    members.set_trailing_comma(true);
    members.set_trailing("\n");
    Ok(())
}

/// Removes each path or glob that matches nothing, as it would stop cargo, and returns them.
pub fn remove_unmatched(manifest: &mut DocumentMut, root: &Path) -> Result<Vec<String>> {
    let root = glob::Pattern::escape(&root.to_string_lossy());
    let mut removed = Vec::new();
    for key in ["members", "default-members"] {
        let Some(members) = list(manifest, key) else {
            continue;
        };
        let entries = members.iter().flat_map(Value::as_str).map(str::to_owned);
        for (index, entry) in Vec::from_iter(entries).into_iter().enumerate().rev() {
            let pattern = Path::new(&root).join(&entry);
            if glob::glob(&pattern.to_string_lossy())?.next().is_none() {
                remove_line(members, index);
                removed.push(entry);
            }
        }
    }
    Ok(removed)
}

/// toml_edit keeps the comment at the end of a line with the value on the next.
fn remove_line(members: &mut Array, index: usize) {
    let removed = members.remove(index);
    let before = text(removed.decor().prefix());
    let after = match members.get(index) {
        Some(next) => text(next.decor().prefix()),
        None => text(Some(members.trailing())),
    };
    let joined = match (before.rfind('\n'), after.find('\n')) {
        (Some(end), Some(start)) => format!("{}{}", &before[..end], &after[start..]),
        _ => before.to_owned(),
    };
    match members.get_mut(index) {
        Some(next) => next.decor_mut().set_prefix(joined),
        None => members.set_trailing(joined.trim_end_matches(' ')),
    }
}

fn list<'a>(manifest: &'a mut DocumentMut, key: &str) -> Option<&'a mut Array> {
    let workspace = manifest.get_mut("workspace")?.as_table_like_mut()?;
    workspace.get_mut(key)?.as_array_mut()
}

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_keeps_its_comments_and_its_layout() {
        for (before, after) in [
            (
                "[\n 'src', # Kept\n 'x', # Gone\n # Above\n 'te*',\n 'y*',\n]",
                "[\n 'src', # Kept\n # Above\n 'te*',\n]",
            ),
            ("[\n 'src', # Kept\n 'x'\n]", "[\n 'src' # Kept\n]"),
            ("['x', 'src/', 'y', './tests', 'z']", "['src/', './tests']"),
        ] {
            let manifest = |members| format!("[workspace]\nmembers = {members}\n");
            let mut edited = manifest(before).parse().unwrap();
            remove_unmatched(&mut edited, env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
            assert_eq!(edited.to_string(), manifest(after));
        }
    }
}
