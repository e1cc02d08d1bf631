//! Mends `use` and `extern crate`.

use super::{Walker, put};
use crate::syntax::{Item, ItemKind, Kind, Token, follows, is_at, snippet};

impl Walker<'_> {
    /// Mends the `use` tree at `start`, and returns where it ends.
    pub(super) fn use_tree(&self, group: &mut Token, start: usize) -> usize {
        let has_colons = is_at(&group.inner, start, &["::"]);
        let index = start + usize::from(has_colons || is_at(&group.inner, start, &["$"]));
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
            Some(root)
                if root.is("crate")
                    || (root.kind == Kind::Word && (has_colons || index == start)) =>
            {
                let name = root.text.clone();
                let continues = is_at(&group.inner, index + 1, &["::"]);
                let is_absolute = has_colons || self.is_from_2015;
                let path = self
                    .root_path(&group.inner, index, is_absolute)
                    .or_else(|| {
                        self.macro_path(&name)
                            .filter(|path| !continues && path.starts_with("crate"))
                    })
                    // In 2015, an import starts at the root unless it says otherwise.
                    .or_else(|| {
                        let is_relative = self.place.shadowed.contains(&name)
                            || !(["crate", "self", "super", "std", "core"]
                                .contains(&name.as_str())
                                || self.names.crates.contains_key(&name));
                        (self.is_for_2015 && is_relative).then(|| format!("self::{name}"))
                    });
                if let Some(path) = path {
                    let end = put(group, index - usize::from(has_colons), index, &path);
                    if !path.ends_with(&format!("::{name}")) && name != "crate" {
                        keep_name(group, end, &name);
                    }
                }
            }
            _ => {}
        }
        let is_inside = |token: &&Token| !token.is(";") && !token.is(",");
        start + group.inner.iter().skip(start).take_while(is_inside).count()
    }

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

        let mut start = index - usize::from(follows(&group.inner, index, "pub"));
        while start >= 2 && is_at(&group.inner, start - 2, &["#", "["]) {
            start -= 2;
        }
        if is_redundant {
            group.cut(start..end);
            return start;
        }
        let mut next = put(group, index, end - 1, &import);
        if let Some(at) =
            (start..index).find(|&at| is_at(&group.inner[at].inner, 0, &["macro_use"]))
        {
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
