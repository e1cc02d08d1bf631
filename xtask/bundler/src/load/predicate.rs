//! Decides `cfg` predicates as cargo would, were it building on the judge.

use super::configure::Configuration;
use crate::syntax::{Kind, Token, cfg_option, evaluate_cfg, exported_macro, is_at, snippet};
use itertools::Itertools;

/// How the options start that rustc sets by itself. Their values are up to the judge's compiler.
const SET_BY_RUSTC: [&str; 6] = ["false", "panic", "target_", "true", "unix", "windows"];

/// The options that are off wherever a submission is built, as a judge builds with `-O`.
const NEVER_SET: &str = "clippy debug_assertions doc docsrs doctest miri test";

/// The option that holds in a bundle and never under cargo, so that any crate can leave code out.
const BUNDLED: &str = "bundled";

impl Configuration<'_> {
    /// Whether `predicate` holds, or `None` if that is left to the judge's compiler.
    pub fn evaluate(&self, predicate: &[Token]) -> Option<bool> {
        evaluate_cfg(predicate, &|name, value| {
            let option = cfg_option(name, value);
            if option == BUNDLED || self.is_set_by_build_script(&option) {
                Some(true)
            } else if name == "feature" {
                Some(self.features.iter().any(|it| Some(it.as_str()) == value))
            } else if SET_BY_RUSTC.iter().any(|start| name.starts_with(start))
                || self.judges_cfgs.contains(&option)
            {
                None
            } else {
                // The user's own code may test an option of a judge that the request does not know.
                let is_third_party = self.unit.package.source.is_some();
                (NEVER_SET.split(' ').contains(name) || is_third_party).then_some(false)
            }
        })
    }

    /// Rewrites the predicate that starts `arguments` so that bare rustc decides it as cargo would.
    pub fn settle(&self, arguments: &mut Token) {
        self.settle_part(arguments, 0);
        // More options may follow, as in `cfg_attr(unix, cfg(feature = "fast"))`.
        self.settle_cargos_options(arguments);
    }

    /// Settles the predicate at `start` of a comma-separated `list`, and returns where it ends.
    fn settle_part(&self, list: &mut Token, start: usize) -> usize {
        let part = list.inner[start..].iter().take_while(|it| !it.is(","));
        let end = start + part.count();
        if let Some(holds) = self.evaluate(&list.inner[start..end]) {
            list.replace(start..end, constant(holds));
            return start + 2;
        }
        if let [_, operands] = &mut list.inner[start..end] {
            let mut next = 0;
            while next < operands.inner.len() {
                next = self.settle_part(operands, next) + 1;
            }
        }
        end
    }

    /// Settles each option in `group` that only cargo would set: a feature, or one from the build
    /// script. A macro that is given one presumably puts it in a `cfg`.
    pub fn settle_cargos_options(&self, group: &mut Token) {
        for index in (0..group.inner.len()).rev() {
            let tokens = &group.inner;
            if tokens[index].kind == Kind::Group && exported_macro(&tokens[..index]).is_none() {
                self.settle_cargos_options(&mut group.inner[index]);
            } else if tokens[index].kind == Kind::Word {
                let has_value = is_at(tokens, index + 1, &["="]);
                let end = index + if has_value { 3 } else { 1 };
                let option = tokens.get(index..end).unwrap_or_default();
                let is_set = |name: &str, value: Option<&str>| self.cargos_option(name, value);
                if let Some(holds) = evaluate_cfg(option, &is_set) {
                    group.replace(index..end, constant(holds));
                }
            }
        }
    }

    /// Whether an option is set, if it is one that only cargo sets.
    fn cargos_option(&self, name: &str, value: Option<&str>) -> Option<bool> {
        if self.is_set_by_build_script(&cfg_option(name, value)) {
            return Some(true);
        }
        let (feature, _) = self.unit.package.features.get_key_value(value?)?;
        (name == "feature").then(|| self.features.contains(feature))
    }

    fn is_set_by_build_script(&self, option: &str) -> bool {
        let script = self.build_script;
        script.is_some_and(|script| script.cfgs.iter().any(|set| set == option))
    }
}

/// A predicate that always or never holds.
fn constant(holds: bool) -> Vec<Token> {
    snippet(if holds { "all()" } else { "any()" })
}
