//! Keeps each macro call meaning the same macro.
//!
//! Two things change in a bundle. Exported macros share one root, so each needs a name of its
//! own. And the binary comes first, so its `macro_rules` are in scope in every library.

use super::{Walker, conditions};
use crate::crates::{exported_name, root_of};
use crate::syntax::{Token, is_at, is_exported, is_std_macro, snippet, transcribers_mut};

#[derive(Default)]
pub struct MacroScope {
    /// The `macro_rules` in scope by their position in the text, and whether each was renamed.
    pub defined: Vec<(String, bool)>,
    /// The imports that give the renamed macros their names back, for the crate's root.
    pub exports: String,
}

/// The macro whose body is being walked.
#[derive(Clone)]
pub struct Body {
    /// The module of the crate that calls it.
    pub expander: String,
    /// Whether a call in it may mean a macro that only its caller has.
    sees_callers_macros: bool,
}

impl Walker<'_> {
    /// `before` ends in `macro_rules! name`.
    pub(super) fn macro_definition(&mut self, before: &mut [Token], rules: &mut Token) {
        let head = before.len() - 3;
        let name = before[head + 2].name().to_owned();
        let expander = self.names.expanders.get(&name);
        let expander = expander.filter(|_| is_exported(before));
        self.macros.defined.push((name.clone(), expander.is_some()));

        let is_export = |attribute: &Token| is_at(&attribute.inner, 0, &["macro_export"]);
        let export = before[..head].iter().rposition(is_export);
        let body = match (expander, export) {
            (Some(expander), Some(export)) => {
                let has_local_inner_macros = before[export].inner.len() > 1;
                // That option would point into the bundle's root; the calls get full paths instead.
                before[export].inner.truncate(1);
                let unique = exported_name(self.module, &name);
                let outer = &self.position.conditions;
                let own = conditions(&before[..head]);
                self.macros.exports += &format!("\n{outer}{own}pub use crate::{unique} as {name};");
                before[head + 2].text = unique;
                Body {
                    expander: expander.clone(),
                    sees_callers_macros: expander.is_empty() && !has_local_inner_macros,
                }
            }
            _ => self.position.body.clone().unwrap_or(Body {
                expander: self.module.to_owned(),
                sees_callers_macros: false,
            }),
        };
        let outer = self.position.body.replace(body);
        transcribers_mut(rules).for_each(|transcriber| self.block(transcriber));
        self.position.body = outer;
    }

    /// What a macro that is called by its bare `name` must become.
    pub(super) fn macro_path(&self, name: &str) -> Option<String> {
        let body = self.position.body.as_ref();
        let is_binarys = self.names.macros_of_binary.contains(name);
        if is_binarys && body.is_some_and(|body| body.sees_callers_macros) {
            return None;
        }
        let own_path = || format!("{}::{name}", root_of(self.module));
        if let Some((_, is_renamed)) = self.macros.defined.iter().rfind(|(known, _)| known == name)
        {
            return is_renamed.then(own_path);
        }
        // A body may call what is defined after it, as long as that comes before its own call.
        if body.is_some() && self.names.private_macros.contains(name) {
            return None;
        }
        if body.is_some() && self.names.expanders.contains_key(name) && !is_std_macro(name) {
            return Some(own_path());
        }
        let is_imported = self.position.imported.contains(name);
        match self.names.macro_use.get(name) {
            Some(path) if !is_imported => Some(path.clone()),
            _ if self.module.is_empty() || !is_binarys => None,
            _ if is_std_macro(name) && !is_imported => Some(format!("::std::{name}")),
            _ => Some(format!("self::{name}")),
        }
    }

    /// Attributes and derives name proc macros without a `!`.
    pub(super) fn attribute(&mut self, attribute: &mut Token) {
        self.walk(attribute);
        let list = match &mut attribute.inner[..] {
            [name, derives] if name.is("derive") => derives,
            _ => attribute,
        };
        for index in (0..list.inner.len()).rev() {
            let name = list.inner[index].name();
            let starts_entry = index == 0 || list.inner[index - 1].is(",");
            if starts_entry
                && self.names.proc_macros.contains(name)
                && let Some(path) = self.names.macro_use.get(name)
            {
                list.replace(index..index + 1, snippet(path));
            }
        }
    }
}
