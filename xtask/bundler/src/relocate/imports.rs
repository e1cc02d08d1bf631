//! Mends `use` and `extern crate`.

use super::{Walker, put};
use crate::syntax::{Item, ItemKind, Kind, Token, is_at, item_start, snippet};

impl Walker<'_> {
    /// Mends the `use` tree at `start`, and returns where it ends.
    pub(super) fn use_tree(&self, group: &mut Token, start: usize) -> usize {
        let has_colons = is_at(&group.inner, start, &["::"]);
        let has_dollar = is_at(&group.inner, start, &["$"]);
        let index = start + usize::from(has_colons || has_dollar);
        match group.inner.get_mut(index) {
            Some(branches) if branches.is("{") => {
                let mut next = 0;
                while next < branches.inner.len() {
                    next = self.use_tree(branches, next) + 1;
                }
                if has_colons {
                    group.replace(start..index, Vec::new());
                }
            }
            Some(root) if root.is("crate") || (root.kind == Kind::Word && !has_dollar) => {
                let name = root.text.clone();
                if let Some(path) = self.import_root(&group.inner, index, has_colons) {
                    let end = put(group, index - usize::from(has_colons), index, &path);
                    if !path.ends_with(&format!("::{name}")) && name != "crate" {
                        keep_name(group, end, &name);
                    }
                }
            }
            _ => {}
        }
        let is_inside = |token: &&Token| !token.is_any(&[";", ","]);
        start + group.inner.iter().skip(start).take_while(is_inside).count()
    }

    /// What the first segment of an import, at `index`, must become.
    fn import_root(&self, tokens: &[Token], index: usize, has_colons: bool) -> Option<String> {
        if let Some(path) = self.root_path(tokens, index, has_colons || self.is_from_2015) {
            return Some(path);
        }
        let name = &tokens[index].text;
        if !is_at(tokens, index + 1, &["::"])
            && let Some(path) = self
                .macro_path(name)
                .filter(|path| path.starts_with("crate"))
        {
            return Some(path);
        }
        // In 2015, an import starts at the root unless it says otherwise.
        let is_keyword_or_std = tokens[index].is_any(&["crate", "self", "super", "std", "core"]);
        let is_root = is_keyword_or_std || self.names.crates.contains_key(name);
        let is_relative = self.position.shadowed.contains(name) || !is_root;
        (self.is_for_2015 && is_relative).then(|| format!("self::{name}"))
    }

    /// Turns the `extern crate` at `index` into a `use`, and returns where to go on.
    pub(super) fn extern_crate(&self, group: &mut Token, index: usize) -> usize {
        let item = Item::first_of(&group.inner[index..]);
        let (ItemKind::ExternCrate, [original, .., _]) = (item.kind, item.rest) else {
            return index + 2;
        };
        let name = &item.rest[item.rest.len() - 2].text;
        let Some(path) = self.names.extern_crate(original.name(), self.module) else {
            return index + 2;
        };
        let end = index + item.tokens.len();
        let is_redundant = self.is_in_scope(name, &path);
        let import = format!("use {path} as {name};");

        let start = item_start(&group.inner[..index]);
        if is_redundant {
            group.cut(start..end);
            return start;
        }
        let mut next = put(group, index, end - 1, &import);
        let is_macro_use = |&at: &usize| is_at(&group.inner[at].inner, 0, &["macro_use"]);
        if let Some(at) = (start..index).find(is_macro_use) {
            group.replace(at - 1..at + 1, Vec::new());
            next -= 2;
        }
        next
    }
}

/// Keeps `use name` and `use name::{self}` binding `name`, after the crate was renamed up to `end`.
fn keep_name(group: &mut Token, end: usize, name: &str) {
    let (list, at) = if is_at(&group.inner, end, &["::", "{"]) {
        let branches = &mut group.inner[end + 1];
        let Some(at) = branches.inner.iter().position(|it| it.is("self")) else {
            return;
        };
        (branches, at + 1)
    } else {
        (group, end)
    };
    if !is_at(&list.inner, at, &["::"]) && !is_at(&list.inner, at, &["as"]) {
        list.inner.splice(at..at, snippet(&format!(" as {name}")));
    }
}
