//! Settles the `cfg`s that only cargo knows, and leaves the target's to rustc.
//! It also drops the attributes that mean nothing in a bundle.

use crate::packages::Unit;
use crate::syntax::{Item, ItemKind, MacroPart, Token, comma_separated, is_at, is_std_macro};
use crate::syntax::{exported_macro, snippet, transcribers_mut};
use cargo_metadata::BuildScript;
use itertools::Itertools;

/// A library's attributes that are about it as a crate, or that only tools read.
const NEEDLESS_IN_LIBRARY: &str = "crate_name crate_type feature no_std type_length_limit \
    clippy deny deprecated diagnostic doc forbid must_use rustfmt warn";

/// How the lints start that only warn. A library's warnings are all off in a bundle.
const WARNINGS: &str = "clippy dead_code deprecated missing_ non_ unused";

/// How cargo builds one crate.
#[derive(Clone, Copy)]
pub struct Configuration<'a> {
    pub unit: Unit<'a>,
    pub features: &'a [String],
    pub build_script: Option<&'a BuildScript>,
    pub judges_cfgs: &'a [String],
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Code,
    MacroBody,
    /// A macro's rules may count on seeing every attribute, so none may go.
    MacroArguments,
}

impl Configuration<'_> {
    /// Settles all but the bodies of exported macros, which depend on their callers.
    pub fn apply(&self, file: &mut Token) {
        self.walk(file, Position::Code);
    }

    pub fn apply_to_rules(&self, rules: &mut Token) {
        transcribers_mut(rules).for_each(|body| self.walk(body, Position::MacroBody));
    }

    /// The value that cargo would give `env!(name)`.
    pub fn variable(&self, name: &str) -> Option<String> {
        let Unit { package, target } = self.unit;
        Some(match name {
            "CARGO_CRATE_NAME" => target.name.replace('-', "_"),
            "CARGO_BIN_NAME" if target.is_bin() => target.name.clone(),
            "CARGO_MANIFEST_DIR" => package.manifest_path.parent()?.to_string(),
            "CARGO_PKG_NAME" => package.name.to_string(),
            "CARGO_PKG_VERSION" => package.version.to_string(),
            "CARGO_PKG_VERSION_MAJOR" => package.version.major.to_string(),
            "CARGO_PKG_VERSION_MINOR" => package.version.minor.to_string(),
            "CARGO_PKG_VERSION_PATCH" => package.version.patch.to_string(),
            "CARGO_PKG_AUTHORS" => package.authors.join(":"),
            "CARGO_PKG_DESCRIPTION" => package.description.clone().unwrap_or_default(),
            _ => {
                let (_, value) = self.build_script?.env.iter().find(|(key, _)| key == name)?;
                value.clone()
            }
        })
    }

    fn walk(&self, group: &mut Token, position: Position) {
        let mut index = 0;
        // This is where the attributes of the current item begin.
        let mut item_start = 0;
        while index < group.inner.len() {
            let tokens = &group.inner;
            let is_inner = is_at(tokens, index, &["#", "!", "["]);
            if is_inner || is_at(tokens, index, &["#", "["]) {
                let last = index + 1 + usize::from(is_inner);
                match self.attribute(&mut group.inner[last], is_inner, position) {
                    Fate::Becomes(attributes) => {
                        let hash = if is_inner { "#!" } else { "#" };
                        let written = attributes.iter().map(|text| format!("{hash}[{text}] "));
                        let code = String::from_iter(written);
                        group.replace(index..last + 1, snippet(&code));
                    }
                    Fate::Disables if is_inner && position == Position::Code => {
                        return group.inner.clear();
                    }
                    Fate::Disables
                        if !is_inner && let Some(end) = removable_end(group, item_start) =>
                    {
                        group.cut(item_start..end);
                        index = item_start;
                    }
                    Fate::Disables | Fate::Stays => {
                        index = last + 1;
                        item_start = if is_inner { index } else { item_start };
                    }
                }
                continue;
            }

            let (before, rest) = group.inner.split_at_mut(index);
            self.descend(before, &mut rest[0], position);
            index += 1;
            item_start = index;
        }
    }

    fn descend(&self, before: &[Token], token: &mut Token, position: Position) {
        match MacroPart::after(before) {
            _ if token.inner.is_empty() || exported_macro(before).is_some() => {}
            Some(MacroPart::Rules(_)) => self.apply_to_rules(token),
            Some(MacroPart::Arguments("cfg")) => self.settle(token),
            Some(MacroPart::Arguments("stringify")) => {}
            Some(MacroPart::Arguments(name)) if !is_std_macro(name) => {
                self.settle_cargos_options(token);
                self.walk(token, Position::MacroArguments);
            }
            _ => self.walk(token, position),
        }
    }

    /// What happens to the attribute whose brackets are `attribute`.
    fn attribute(&self, attribute: &mut Token, is_inner: bool, position: Position) -> Fate {
        // A macro's body may be expanded in the binary, where warnings are on.
        let must_stay = match position {
            Position::Code => false,
            Position::MacroBody => is_at(&attribute.inner, 0, &["allow"]),
            Position::MacroArguments => true,
        };
        if !must_stay && self.is_needless(&attribute.inner, is_inner) {
            return Fate::Becomes(Vec::new());
        }
        if position == Position::Code && is_at(&attribute.inner, 0, &["test"]) {
            return Fate::Disables;
        }
        let [name, arguments] = &mut attribute.inner[..] else {
            return Fate::Stays;
        };
        if name.is("expect") {
            // Old compilers do not know it, and pruning can leave it unfulfilled.
            name.text = "allow".to_owned();
        }
        if !name.is("cfg") && !name.is("cfg_attr") {
            return Fate::Stays;
        }
        let mut parts = comma_separated(&arguments.inner);
        let holds = parts.next().and_then(|predicate| self.evaluate(predicate));
        let fate = match holds {
            _ if position == Position::MacroArguments => Fate::Stays,
            Some(true) => {
                let text = |part: &[Token]| part.iter().join("").trim().to_owned();
                return Fate::Becomes(parts.map(text).collect());
            }
            Some(false) if name.is("cfg_attr") => return Fate::Becomes(Vec::new()),
            Some(false) => Fate::Disables,
            None => Fate::Stays,
        };
        drop(parts);
        self.settle(arguments);
        fate
    }

    fn is_needless(&self, attribute: &[Token], is_inner: bool) -> bool {
        let name = attribute.first().map_or("", Token::name);
        if self.unit.target.is_bin() {
            // At the root of a bundle, these would apply to the libraries too.
            return is_inner && ["deny", "forbid"].contains(&name);
        }
        let is_warning =
            |lint: &[Token]| WARNINGS.split(' ').any(|it| lint[0].text.starts_with(it));
        match attribute {
            [_, lints] if name == "allow" => comma_separated(&lints.inner).all(is_warning),
            _ => NEEDLESS_IN_LIBRARY.split(' ').contains(name),
        }
    }
}

/// What happens to an attribute.
enum Fate {
    Stays,
    /// It switches off what it stands on.
    Disables,
    /// It is replaced by these attributes.
    Becomes(Vec<String>),
}

/// Where the item, statement or field at `start` ends, if it plainly is one. Anything else, such as
/// an arm or an argument, is not cut but left under `cfg(any())`, which costs only bytes.
fn removable_end(group: &Token, start: usize) -> Option<usize> {
    let (before, tokens) = group.inner.split_at(start);

    let item = Item::first_of(tokens);
    if group.is("{") && (is_at(item.rest, 1, &[":"]) || is_at(item.rest, 1, &[","])) {
        // A comma may also stand among generic arguments or a closure's parameters.
        let is_comma_or_unclear =
            |token: &Token| token.is_any(&[",", "<", "|"]) || token.text.starts_with('$');
        let end = tokens.iter().position(is_comma_or_unclear)?;
        return tokens[end].is(",").then_some(start + end + 1);
    }
    let starts_statement = before
        .last()
        .is_none_or(|last| last.is_any(&[";", "{", "["]));
    if !group.is_any(&["{", ""]) || !starts_statement {
        return None;
    }
    let length = item.tokens.len();
    let is_whole = match (item.kind, item.rest) {
        (ItemKind::Other, [first, ..])
            if first.is("let") && !tokens.iter().any(|it| it.is("$")) =>
        {
            return Some(start + tokens.iter().position(|it| it.is(";"))? + 1);
        }
        (ItemKind::Other, [block]) => {
            block.is("{") && !tokens.get(length).is_some_and(|it| it.is_any(&[".", "?"]))
        }
        (ItemKind::Other, [code @ .., last]) => {
            last.is(";") && !code.iter().any(|it| it.is_any(&[",", "=>"]))
        }
        (_, [.., last]) => last.is_any(&[";", "{"]),
        (_, []) => false,
    };
    // In a macro's body, a variable may stand for a whole item, or for more attributes.
    let has_variable = item.tokens.iter().any(|token| token.text.starts_with('$'));
    (is_whole && !has_variable).then_some(start + length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_crates;
    use cargo_metadata::Edition;

    #[test]
    fn settles_what_cargo_knows_and_leaves_the_rest_to_the_judge() {
        let library = r#"#![no_std]
            #[cfg(feature = "off")] fn off() {}
            #[cfg(debug_assertions)] fn debug() {}
            #[cfg_attr(feature = "on", derive(Clone))] struct S { #[cfg(test)] field: u8 }
            struct T { #[cfg(not(bundled))] pub a: u8, #[cfg(bundled)] b: u8, #[cfg(test)] c: M<A, B>, }
            #[cfg(all(unix, feature = "on"))] const C: bool = cfg!(ONLINE_JUDGE);
            macro_rules! pick { ($c:meta) => { #[cfg(any(test, $c))] fn f() {} } }
            pick!(feature = "on");"#;
        let [mut krate, _] = test_crates::program(Edition::E2021, library, "");
        let package = krate.package;
        let target = &package.targets[0];
        let configuration = Configuration {
            unit: Unit { package, target },
            features: &["on".to_owned()],
            build_script: None,
            judges_cfgs: &[],
        };
        configuration.apply(&mut krate.code);
        insta::assert_snapshot!(krate.code.to_string().trim(), @r"
        #[derive(Clone)] struct S { #[cfg(any())] field: u8 }
        struct T { b: u8, #[cfg(any())] c: M<A, B>, }
        #[cfg(all(unix, all()))] const C: bool = cfg!(ONLINE_JUDGE);
        macro_rules! pick { ($c:meta) => { #[cfg(any(any(), $c))] fn f() {} } }
        pick!(all());
        ");
    }
}
