//! Follows macros by their names, as far as that goes without expanding them.

use crate::crates::Crate;
use crate::syntax::{Item, Kind, MacroPart, Origin, Token, is_call, is_exported, is_std_macro};
use crate::syntax::{exported_macro, leaves, visit};
use std::collections::{HashMap, HashSet};

/// One `macro_rules`.
pub struct Definition<'a> {
    pub krate: &'a Crate<'a>,
    /// The name that its callers write.
    pub name: &'a str,
    pub is_exported: bool,
    pub rules: &'a Token,
}

pub fn definitions<'a>(crates: &'a [Crate]) -> Vec<Definition<'a>> {
    let mut found = Vec::new();
    for krate in crates {
        visit(&krate.code.inner, &mut |tokens, index| {
            let before = &tokens[..index];
            let rules = &tokens[index];
            if rules.kind == Kind::Group
                && let Some(MacroPart::Rules(name)) = MacroPart::after(before)
            {
                found.push(Definition {
                    krate,
                    name: krate.original_name(name),
                    is_exported: is_exported(before),
                    rules,
                });
            }
        });
    }
    found
}

/// The names of the macros that are `wanted`, and of all that may pass their arguments on to those.
pub fn leading_to<'a>(
    crates: &'a [Crate],
    wanted: impl Fn(&Definition) -> bool,
) -> HashSet<&'a str> {
    let definitions = definitions(crates);
    let mut pending = Vec::from_iter(definitions.iter().filter(|it| wanted(it)));
    let mut names = HashSet::new();
    while let Some(next) = pending.pop() {
        if names.insert(next.name) {
            pending.extend(definitions.iter().filter(|it| it.rules.mentions(next.name)));
        }
    }
    names
}

/// A place where a macro is expanded.
#[derive(Clone)]
pub struct Expansion {
    /// The index of the crate.
    pub krate: usize,
    pub origin: Origin,
}

/// For each macro's name, one expansion in each file that has any, in the order of `crates`. A call
/// in the body of another macro is expanded wherever that one is.
pub fn expansions(crates: &[Crate]) -> HashMap<String, Vec<Expansion>> {
    let mut scanner = Scanner::default();
    let mut found = HashMap::<String, Vec<Expansion>>::new();
    for (krate, Crate { code, .. }) in crates.iter().enumerate() {
        scanner.private.clear();
        for word in scanner.calls(&code.inner, false) {
            let mut pending = vec![word.name()];
            while let (Some(name), Some(origin)) = (pending.pop(), word.origin.clone()) {
                let next = [scanner.exported.get(name), scanner.private.get(name)];
                if next == [None, None] {
                    continue;
                }
                let known = found.entry(name.to_owned()).or_default();
                let is_here =
                    |other: &Expansion| other.krate == krate && other.origin.file == origin.file;
                if !known.iter().any(is_here) {
                    known.push(Expansion { krate, origin });
                    pending.extend(next.into_iter().flatten().flatten());
                }
            }
        }
    }
    found
}

#[derive(Default)]
struct Scanner<'a> {
    /// The macros that each exported one calls, and the item that each renaming import stands for.
    exported: HashMap<&'a str, Vec<&'a str>>,
    /// The macros that each other one of the current crate calls.
    private: HashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Scanner<'a> {
    /// The words in `tokens` that may be called as macros there. Any word in the arguments of a
    /// macro may be, as that macro can add the `!`.
    fn calls(&mut self, tokens: &'a [Token], is_in_arguments: bool) -> Vec<&'a Token> {
        let mut words = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Word if token.is("use") => {
                    for leaf in leaves(Item::first_of(&tokens[index..]).rest) {
                        if let Some(&original) = leaf.path.last().filter(|&&last| last != leaf.name)
                        {
                            self.exported.entry(leaf.name).or_default().push(original);
                        }
                    }
                }
                Kind::Word if is_in_arguments || is_call(tokens, index + 1) => words.push(token),
                Kind::Group => match MacroPart::after(&tokens[..index]) {
                    Some(MacroPart::Rules(name)) if exported_macro(&tokens[..index]).is_some() => {
                        let called = self.calls(&token.inner, false).into_iter().map(Token::name);
                        self.exported.entry(name).or_default().extend(called);
                    }
                    // Another macro may define this one in any crate and under any name, which
                    // hides its callers. So the definition counts as a call too.
                    Some(MacroPart::Rules(name)) => {
                        let called = self.calls(&token.inner, is_in_arguments);
                        let names = called.iter().map(|word| word.name());
                        self.private.entry(name).or_default().extend(names);
                        words.extend(called);
                    }
                    Some(MacroPart::Arguments(name)) if !is_std_macro(name) => {
                        words.extend(self.calls(&token.inner, true));
                    }
                    _ => words.extend(self.calls(&token.inner, is_in_arguments)),
                },
                _ => {}
            }
        }
        words
    }
}
