//! Just enough of Rust's grammar to move and remove code.
//!
//! The stages share a token tree rather than a syntax tree, because a syntax tree loses the
//! author's comments and cannot see into macros, where much of a library's code lives.

mod cfg;
mod edit;
mod item;
mod listing;
mod token;
mod use_tree;

pub use cfg::{cfg_option, evaluate_cfg};
pub use edit::pieces;
pub use item::{Item, ItemKind, items};
pub use listing::Listing;
pub use token::{Kind, Origin, Token, find, follows, is_at, occurs, parse, parse_file};
pub use token::{snippet, string_value, visit, visit_mut};
pub use use_tree::leaves;

/// std's macros, whose arguments are ordinary code.
pub fn is_std_macro(name: &str) -> bool {
    const NAMES: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
        debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
        include include_bytes include_str line matches module_path option_env panic print println \
        stringify thread_local todo unimplemented unreachable vec write writeln";
    NAMES.split(' ').any(|known| known == name)
}

/// Keywords that cannot be part of a path. `async` can, in edition 2015.
pub fn is_keyword(word: &str) -> bool {
    const WORDS: &[&str] = &[
        "as", "break", "const", "continue", "dyn", "else", "enum", "extern", "false", "fn", "for",
        "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return",
        "static", "struct", "trait", "true", "type", "unsafe", "use", "where", "while",
    ];
    WORDS.contains(&word)
}

/// What a group is to a macro, judged by the tokens before it.
#[derive(Clone, Copy, PartialEq)]
pub enum MacroPart<'a> {
    /// The rules in `macro_rules! name { .. }`.
    Rules(&'a str),
    /// The arguments in `name!(..)`.
    Arguments(&'a str),
}

impl<'a> MacroPart<'a> {
    pub fn after(before: &'a [Token]) -> Option<Self> {
        match before {
            [.., keyword, bang, name] if keyword.is("macro_rules") && bang.is("!") => {
                Some(Self::Rules(name.name()))
            }
            [.., name, bang] if bang.is("!") && name.is_name() => {
                Some(Self::Arguments(name.name()))
            }
            _ => None,
        }
    }
}

/// Whether the `macro_rules! name` that ends `before` is marked `#[macro_export]`.
pub fn is_exported(before: &[Token]) -> bool {
    attributes_before(&before[..before.len() - 3]).any(|it| is_at(&it.inner, 0, &["macro_export"]))
}

/// The name of the macro whose head ends `before`, if it is exported under a name of its own.
pub fn exported_macro(before: &[Token]) -> Option<&str> {
    match MacroPart::after(before)? {
        MacroPart::Rules(name) if is_exported(before) && !name.starts_with('$') => Some(name),
        _ => None,
    }
}

/// The brackets of the attributes on the item whose keyword comes after `head`.
pub fn attributes_before(head: &[Token]) -> impl Iterator<Item = &Token> {
    let head = match head {
        [rest @ .., keyword, _] | [rest @ .., keyword] if keyword.is("pub") => rest,
        _ => head,
    };
    let pairs = head.rchunks_exact(2);
    pairs
        .take_while(|pair| is_at(pair, 0, &["#", "["]))
        .map(|pair| &pair[1])
}

/// Whether the token at `index` is the `!` of a macro call.
pub fn is_call(tokens: &[Token], index: usize) -> bool {
    is_at(tokens, index, &["!"])
        && tokens
            .get(index + 1)
            .is_some_and(|it| it.kind == Kind::Group)
}

/// The left-hand sides of a macro's `rules`.
pub fn matchers(rules: &Token) -> impl Iterator<Item = &Token> {
    let pairs = rules.inner.windows(2);
    pairs.filter(|pair| pair[1].is("=>")).map(|pair| &pair[0])
}

/// The right-hand sides of a macro's `rules`.
pub fn transcribers(rules: &Token) -> impl Iterator<Item = &Token> {
    let pairs = rules.inner.windows(2);
    pairs.filter(|pair| pair[0].is("=>")).map(|pair| &pair[1])
}

/// Like [`transcribers`], for editing.
pub fn transcribers_mut(rules: &mut Token) -> impl Iterator<Item = &mut Token> {
    let mut after_arrow = false;
    let tokens = rules.inner.iter_mut();
    tokens.filter(move |token| std::mem::replace(&mut after_arrow, token.is("=>")))
}

/// Whether the `::` at `index` starts a path, as in `::std`, rather than continuing one.
pub fn is_leading_colons(tokens: &[Token], index: usize) -> bool {
    let spaced = !tokens[index].space.is_empty();
    match &tokens[..index] {
        // In `a > ::b` and `$visibility ::b`, only the spacing tells.
        [.., last] if last.is(">") => spaced,
        [.., last] if last.kind == Kind::Variable => spaced,
        [.., last] => !last.is_name(),
        [] => true,
    }
}

/// The path that starts at `start`, and where it ends. An absolute one starts with `::`.
pub fn path_at(tokens: &[Token], start: usize) -> Option<(Vec<&str>, usize)> {
    let is_absolute = is_at(tokens, start, &["::"]);
    let mut segments = Vec::from_iter(is_absolute.then_some("::"));
    let mut next = start + usize::from(is_absolute || is_at(tokens, start, &["$", "crate"]));
    let mut end = None;
    while let Some(segment) = tokens.get(next).filter(|it| it.is_name()) {
        segments.push(segment.name());
        end = Some(next + 1);
        if !is_at(tokens, next + 1, &["::"]) {
            break;
        }
        next += 2;
    }
    Some((segments, end?))
}

/// The parts of a comma-separated list, without empty ones.
pub fn comma_separated(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let parts = tokens.split(|token| token.is(","));
    parts.filter(|part| !part.is_empty())
}
