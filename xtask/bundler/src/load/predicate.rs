//! Decides `cfg` predicates as cargo's build would.

use super::configure::Configuration;
use crate::syntax::{Token, comma_separated, is_at, snippet, string_value};

impl Configuration<'_> {
    /// Whether `predicate` holds, or `None` if that is up to the judge's compiler.
    pub fn evaluate(&self, predicate: &[Token]) -> Option<bool> {
        let is_set = |cfg: &str| {
            self.build_script
                .is_some_and(|it| it.cfgs.iter().any(|set| set == cfg))
        };
        let (name, cfg) = match predicate {
            [operator, operands] if operands.is("(") => {
                let values: Vec<_> = comma_separated(&operands.inner)
                    .map(|it| self.evaluate(it))
                    .collect();
                let any_is = |decisive| match values.contains(&Some(decisive)) {
                    true => Some(decisive),
                    false => (!values.contains(&None)).then_some(!decisive),
                };
                return match operator.name() {
                    "all" => any_is(false),
                    "any" => any_is(true),
                    "not" => values.first()?.map(|value| !value),
                    _ => None,
                };
            }
            [key, _, value] if key.is("feature") => {
                return Some(
                    self.features.contains(&string_value(value)?)
                        || is_set(&format!("feature={}", value.text)),
                );
            }
            [key, equals, value] if equals.is("=") => {
                (key.name(), format!("{}={}", key.text, value.text))
            }
            [name] => (name.name(), name.text.clone()),
            _ => return None,
        };
        const RUSTC_SETS: [&str; 8] = [
            "debug_assertions",
            "false",
            "overflow_checks",
            "panic",
            "target_",
            "true",
            "unix",
            "windows",
        ];
        if is_set(&cfg) {
            Some(true)
        } else if RUSTC_SETS.iter().any(|it| name.starts_with(it)) {
            None
        } else {
            // A judge may set its own, such as ONLINE_JUDGE, which only our code would test.
            let is_never_set =
                ["test", "doc", "doctest", "docsrs", "miri", "clippy"].contains(&name);
            (is_never_set || self.unit.package.source.is_some()).then_some(false)
        }
    }

    /// Rewrites the predicate that starts `arguments` so that bare rustc decides it as cargo would.
    pub fn settle(&self, arguments: &mut Token) {
        self.settle_part(arguments, 0);
        // In `cfg_attr(unix, cfg(feature = ".."))`.
        self.settle_features(arguments);
    }

    /// Returns where the part ends.
    fn settle_part(&self, list: &mut Token, start: usize) -> usize {
        let end = start
            + list.inner[start..]
                .iter()
                .take_while(|it| !it.is(","))
                .count();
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

    /// Settles each `feature = "name"` that a macro is given, presumably to put in a `cfg`.
    pub fn settle_features(&self, group: &mut Token) {
        for index in (0..group.inner.len()).rev() {
            self.settle_features(&mut group.inner[index]);
            if is_at(&group.inner, index, &["feature", "="])
                && let Some(name) = group.inner.get(index + 2).and_then(string_value)
                && self.unit.package.features.contains_key(&name)
            {
                group.replace(index..index + 3, constant(self.features.contains(&name)));
            }
        }
    }
}

/// A predicate that always or never holds.
fn constant(holds: bool) -> Vec<Token> {
    snippet(if holds { "all()" } else { "any()" })
}
