//! Mends the first segment of each path outside a `use`.

use super::{Walker, put};
use crate::crates::root_of;
use crate::syntax::{Token, follows, is_at, is_call, is_leading_colons, snippet};

impl Walker<'_> {
    /// Left as it is, `pub(crate)` would show the item to the whole bundle.
    pub(super) fn narrow_visibility(&self, restriction: &mut Token) {
        match self.crate_root(false).as_deref() {
            Some(near @ ("self" | "super")) => restriction.inner = snippet(near),
            Some(root) => restriction.inner = snippet(&format!("in {root}")),
            None => {}
        }
    }

    /// What `crate` must become, or `$crate` if `has_dollar`. The binary's stays as it is.
    fn crate_root(&self, has_dollar: bool) -> Option<String> {
        // In a macro, `$crate` is where it was defined, but `crate` is where it is called.
        let module = match &self.position.body {
            Some(body) if !has_dollar => &body.expander,
            _ => self.module,
        };
        let stays_here = self.position.body.is_none() && !self.position.in_arguments;
        match self.position.depth {
            _ if module.is_empty() => None,
            0 if stays_here => Some("self".to_owned()),
            1 if stays_here => Some("super".to_owned()),
            2 if stays_here => Some("super::super".to_owned()),
            _ => Some(root_of(module)),
        }
    }

    /// Mends what starts with the word at `index`, and returns where to go on.
    pub(super) fn word(&mut self, group: &mut Token, index: usize) -> usize {
        let tokens = &group.inner;
        if tokens[index].is("use") && !is_at(tokens, index + 1, &["<"]) {
            return self.use_tree(group, index + 1).max(index + 1);
        }
        if is_at(tokens, index, &["extern", "crate"]) {
            return self.extern_crate(group, index);
        }
        let has_colons = follows(tokens, index, "::");
        if has_colons && !is_leading_colons(tokens, index - 1) {
            return index + 1;
        }
        let is_path = is_at(tokens, index + 1, &["::"]) && !is_at(tokens, index + 2, &["<"]);
        let path = if is_path || has_colons || follows(tokens, index, "$") {
            self.root_path(tokens, index, has_colons)
        } else if is_call(tokens, index + 1) {
            self.macro_path(tokens[index].name())
        } else {
            self.note_passed_name(tokens, index);
            None
        };
        let first = index - usize::from(has_colons);
        path.map_or(index + 1, |path| put(group, first, index, &path))
    }

    /// What the first segment of a path, at `index`, must become.
    pub(super) fn root_path(
        &self,
        tokens: &[Token],
        index: usize,
        is_absolute: bool,
    ) -> Option<String> {
        let name = tokens[index].name();
        if name == "crate" {
            return self.crate_root(follows(tokens, index, "$"));
        }
        let is_shadowed = self.position.shadowed.contains(name) && !is_absolute;
        match self.names.crates.get(name) {
            _ if is_shadowed || ["self", "super", "std", "core"].contains(&name) => None,
            Some(path) if !is_absolute && self.is_in_scope(name, path) => None,
            Some(path) => Some(path.clone()),
            // In 2015, an absolute path starts at the crate's own root.
            None if self.is_from_2015 && is_absolute => {
                Some(format!("{}::{}", root_of(self.module), tokens[index].text))
            }
            None => None,
        }
    }

    /// At the bundle's root the libraries are in scope, so the author's paths can stay as written.
    pub(super) fn is_in_scope(&self, name: &str, path: &str) -> bool {
        let is_root =
            self.module.is_empty() && self.position.depth == 0 && self.position.body.is_none();
        is_root && path == root_of(name)
    }
}
