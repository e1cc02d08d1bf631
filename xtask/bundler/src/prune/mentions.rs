//! Finds the names in a piece of code, and the kinds of thing that each may mean.

use crate::syntax::transcribers;
use crate::syntax::{Kind, MacroPart, Token, follows, is_at, is_call, is_std_macro};
use std::collections::HashSet;
use std::slice;

/// What kind of thing a name may mean.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameKind {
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
    pub names: HashSet<(NameKind, &'a str)>,
    /// Whether the code has a glob import, through which a bare name can lead anywhere.
    pub has_glob: bool,
}

/// Where a word stands. Each of these lets it mean more than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Position {
    Code,
    /// The arguments of one of std's macros, where a string may be a format.
    StdArguments,
    /// The arguments of another macro, which can put a word anywhere.
    OtherArguments,
}

impl<'a> Mentions<'a> {
    /// Starts with what all code mentions. `write!` calls `write_fmt` without the name being
    /// written.
    pub fn new() -> Self {
        let members = [ANY_METHOD, "write_fmt"];
        Self {
            names: members.map(|name| (NameKind::Member, name)).into(),
            has_glob: false,
        }
    }

    pub fn of_kind(&self, wanted: NameKind) -> impl Iterator<Item = &'a str> {
        let found = self.names.iter().filter(move |(kind, _)| *kind == wanted);
        found.map(|&(_, name)| name)
    }

    pub fn add_code(&mut self, code: &'a [Token]) {
        self.scan(code, Position::Code);
    }

    /// Adds attributes or a `use`, where any word may be a macro.
    pub fn add_paths(&mut self, tokens: &'a [Token]) {
        for (index, token) in tokens.iter().enumerate() {
            self.add(&[NameKind::Local, NameKind::Macro, NameKind::Module], token);
            if follows(tokens, index, "::") {
                self.scan(slice::from_ref(token), Position::OtherArguments);
            }
            self.add_paths(&token.inner);
        }
    }

    pub fn add_import(&mut self, path: &[&'a str]) {
        for (position, &segment) in path.iter().enumerate() {
            let kind = match position {
                0 => NameKind::Local,
                _ => NameKind::Item,
            };
            self.names
                .extend([(kind, segment), (NameKind::Module, segment)]);
        }
        self.names
            .extend(path.last().map(|&it| (NameKind::Macro, it)));
    }

    fn scan(&mut self, tokens: &'a [Token], position: Position) {
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Group => self.group(&tokens[..index], token, position),
                Kind::Literal if position > Position::Code => self.format_string(token),
                Kind::Word => self.add(kinds_of(tokens, index, position), token),
                _ => self.has_glob |= token.is("*") && follows(tokens, index, "::"),
            }
            if token.is("use") {
                let tree = tokens[index..].iter().take_while(|it| !it.is(";"));
                self.has_glob |= tree.clone().any(|it| it.mentions("*"));
                self.add_paths(&tokens[index..index + tree.count()]);
            }
        }
    }

    fn group(&mut self, before: &'a [Token], group: &'a Token, position: Position) {
        match MacroPart::after(before) {
            Some(MacroPart::Rules(_)) => {
                transcribers(group).for_each(|body| self.scan(&body.inner, position));
            }
            Some(MacroPart::Arguments(name))
                if is_std_macro(name) && position < Position::OtherArguments =>
            {
                self.scan(&group.inner, Position::StdArguments);
            }
            Some(MacroPart::Arguments(_)) => self.scan(&group.inner, Position::OtherArguments),
            None if follows(before, before.len(), "#") => {
                self.add_paths(&group.inner);
            }
            None => self.scan(&group.inner, position),
        }
    }

    fn add(&mut self, kinds: &[NameKind], word: &'a Token) {
        if word.kind == Kind::Word {
            let name = word.name();
            self.names.extend(kinds.iter().map(|&kind| (kind, name)));
        }
    }

    /// Adds the constants that a format string may name, as in `{NAME}` and `{:WIDTH$}`.
    fn format_string(&mut self, literal: &'a Token) {
        let after_braces = literal.text.split('{').skip(1);
        let fields = after_braces.filter_map(|rest| Some(rest.split_once('}')?.0));
        let is_separator = |char: char| !char.is_alphanumeric() && char != '_';
        let words = fields.flat_map(|field| field.split(is_separator));
        // In `{:0WIDTH$}`, the zero is a flag.
        let names = words.map(|word| (NameKind::Local, word.trim_start_matches('0')));
        self.names.extend(names);
    }
}

/// What the word at `index` may mean, judged by its neighbours.
fn kinds_of(tokens: &[Token], index: usize, position: Position) -> &'static [NameKind] {
    use NameKind::*;
    let follows = |text| follows(tokens, index, text);
    let precedes = |text| is_at(tokens, index + 1, &[text]);
    let is_range_end = index > 1 && tokens[index - 2].is(".");
    let is_member = follows(".") && !is_range_end;
    // In a macro's body, a variable may hold the arguments of a call.
    let next = tokens.get(index + 1);
    let precedes_variable = next.is_some_and(|it| it.text.starts_with('$'));
    let is_macro = is_call(tokens, index + 1);
    match position {
        Position::OtherArguments => &[Local, Item, Member, Macro, Module, Override],
        _ if is_macro && follows("::") => &[Item, Macro],
        _ if is_macro => &[Local, Macro],
        _ if follows("fn") => &[Override],
        _ if follows("::") && precedes("::") => &[Item, Member, Module],
        _ if follows("::") => &[Item, Member],
        _ if !is_member && precedes("::") => &[Local, Module],
        _ if !is_member => &[Local],
        _ if precedes("(") || precedes("::") || precedes_variable => &[Member],
        // It is a field, and those are never pruned.
        _ => &[],
    }
}
