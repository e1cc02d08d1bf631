//! Recognises macro definitions, their rules and their calls.

use super::{Kind, Token, attributes_before, is_at};

/// std's macros, whose arguments are ordinary code.
pub fn is_std_macro(name: &str) -> bool {
    const NAMES: &str = "assert assert_eq assert_ne cfg column compile_error concat dbg \
        debug_assert debug_assert_eq debug_assert_ne env eprint eprintln file format format_args \
        include include_bytes include_str line matches module_path option_env panic print println \
        stringify thread_local todo unimplemented unreachable vec write writeln";
    NAMES.split(' ').any(|known| known == name)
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
    let mut attributes = attributes_before(&before[..before.len() - 3]);
    attributes.any(|attribute| is_at(&attribute.inner, 0, &["macro_export"]))
}

/// The name of the macro whose head ends `before`, if it is exported under a name of its own.
pub fn exported_macro(before: &[Token]) -> Option<&str> {
    match MacroPart::after(before)? {
        MacroPart::Rules(name) if is_exported(before) && !name.starts_with('$') => Some(name),
        _ => None,
    }
}

/// Whether the token at `index` is the `!` of a macro call.
pub fn is_call(tokens: &[Token], index: usize) -> bool {
    matches!(tokens.get(index..), Some([bang, next, ..]) if bang.is("!") && next.kind == Kind::Group)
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
