//! Finds the names in a piece of code, and the kinds of thing that each may mean.

use crate::syntax::{Kind, MacroPart, Token, follows, is_at, is_call, is_std_macro};
use crate::syntax::{occurs, transcribers};
use std::collections::HashSet;
use std::slice;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    /// An item that its own module declares or imports.
    Local,
    /// An item of any module.
    Item,
    /// A method, or another member of a type or a trait.
    Member,
    Macro,
    Module,
    /// A trait's method, which the code may be overriding.
    Override,
}

/// All code mentions this member, so it stands for the methods of a trait that are not known.
pub const ANY_METHOD: &str = "*";

pub struct Mentions<'a> {
    pub names: HashSet<(Space, &'a str)>,
    /// Whether the code has a glob import, through which a bare name can lead anywhere.
    pub has_glob: bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Setting {
    Code,
    /// The arguments of one of std's macros, where a string may be a format.
    Format,
    /// The arguments of another macro, which can put a word anywhere.
    Loose,
}

impl<'a> Mentions<'a> {
    /// Starts with what all code mentions. `write!` calls `write_fmt` without the name being written.
    pub fn new() -> Self {
        Self {
            names: [ANY_METHOD, "write_fmt"]
                .map(|it| (Space::Member, it))
                .into(),
            has_glob: false,
        }
    }

    pub fn add_code(&mut self, code: &'a [Token]) {
        self.scan(code, Setting::Code);
    }

    /// Adds attributes or a `use`, where any word may be a macro.
    pub fn add_paths(&mut self, tokens: &'a [Token]) {
        for (index, token) in tokens.iter().enumerate() {
            self.add(&[Space::Local, Space::Macro, Space::Module], token);
            if follows(tokens, index, "::") {
                self.scan(slice::from_ref(token), Setting::Loose);
            }
            self.add_paths(&token.inner);
        }
    }

    pub fn add_import(&mut self, path: &[&'a str]) {
        let space = |position| {
            if position == 0 {
                Space::Local
            } else {
                Space::Item
            }
        };
        self.names
            .extend((0..).map(space).zip(path.iter().copied()));
        self.names
            .extend(path.iter().map(|&it| (Space::Module, it)));
        self.names.extend(path.last().map(|&it| (Space::Macro, it)));
    }

    fn scan(&mut self, tokens: &'a [Token], setting: Setting) {
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Group => self.group(&tokens[..index], token, setting),
                Kind::Literal if setting > Setting::Code => self.format_string(token),
                Kind::Word => self.add(spaces_of(tokens, index, setting), token),
                _ => self.has_glob |= token.is("*") && follows(tokens, index, "::"),
            }
            if token.is("use") {
                let tree = tokens[index..].iter().take_while(|it| !it.is(";"));
                self.has_glob |= tree.clone().any(|it| it.mentions("*"));
                self.add_paths(&tokens[index..index + tree.count()]);
            }
        }
    }

    fn group(&mut self, before: &'a [Token], group: &'a Token, setting: Setting) {
        match MacroPart::after(before) {
            Some(MacroPart::Rules(_)) => {
                transcribers(group).for_each(|body| self.scan(&body.inner, setting));
            }
            Some(MacroPart::Arguments(name)) if is_std_macro(name) && setting < Setting::Loose => {
                self.scan(&group.inner, Setting::Format);
            }
            Some(MacroPart::Arguments(_)) => self.scan(&group.inner, Setting::Loose),
            None if follows(before, before.len(), "#") => {
                self.add_paths(&group.inner);
            }
            None => self.scan(&group.inner, setting),
        }
    }

    fn add(&mut self, spaces: &[Space], word: &'a Token) {
        if word.kind == Kind::Word {
            self.names
                .extend(spaces.iter().map(|&it| (it, word.name())));
        }
    }

    /// Adds the constants that a format string may name, as in `{NAME}` and `{:WIDTH$}`.
    fn format_string(&mut self, literal: &'a Token) {
        let after_braces = literal.text.split('{').skip(1);
        let fields = after_braces.filter_map(|it| Some(it.split_once('}')?.0));
        let words = fields.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        // In `{:0WIDTH$}`, the zero is a flag.
        let names = words.map(|word| (Space::Local, word.trim_start_matches('0')));
        self.names.extend(names);
    }
}

/// What the word at `index` may mean, judged by its neighbours.
fn spaces_of(tokens: &[Token], index: usize, setting: Setting) -> &'static [Space] {
    use Space::*;
    let follows = |text| follows(tokens, index, text);
    let precedes = |text| is_at(tokens, index + 1, &[text]);
    let is_range_end = index > 1 && tokens[index - 2].is(".");
    let is_member = follows(".") && !is_range_end;
    // In a macro's body, a variable may hold the arguments of a call.
    let next = tokens.get(index + 1);
    let precedes_variable = next.is_some_and(|it| it.text.starts_with('$'));
    if setting == Setting::Loose {
        &[Local, Item, Member, Macro, Module, Override]
    } else if is_call(tokens, index + 1) {
        if follows("::") {
            &[Item, Macro]
        } else {
            &[Local, Macro]
        }
    } else if follows("fn") {
        &[Override]
    } else if follows("::") && precedes("::") {
        &[Item, Member, Module]
    } else if follows("::") {
        &[Item, Member]
    } else if !is_member {
        if precedes("::") {
            &[Local, Module]
        } else {
            &[Local]
        }
    } else if precedes("(") || precedes("::") || precedes_variable {
        &[Member]
    } else {
        // It is a field, and those are never pruned.
        &[]
    }
}

/// Whether `code` has a `cfg` that loading left to the judge's compiler.
pub fn has_open_cfg(code: &[Token]) -> bool {
    occurs(code, &|tokens| match tokens {
        [name, predicate, ..] if name.is("cfg") && predicate.is("(") => {
            // What was settled is `all()` or `any()`.
            !matches!(&predicate.inner[..], [_, operands] if operands.inner.is_empty())
        }
        _ => tokens[0].is("cfg_select"),
    })
}
