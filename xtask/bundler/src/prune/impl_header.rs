//! Reads what an impl or a type alias is about.

use crate::syntax::{Kind, Token, is_at, path_at};

pub type Path<'a> = Vec<&'a str>;

/// The default is an impl of which nothing is known.
#[derive(Clone, Default)]
pub struct Header<'a> {
    pub has_trait: bool,
    /// A trait that a macro call names has none.
    pub trait_path: Option<Path<'a>>,
    /// The `Heap` of `&Heap<Max>`. A tuple, a projection and the like have none.
    pub outer_type: Option<Path<'a>>,
    /// All the paths in it, unless a projection or a macro may stand for a type that is not named.
    pub paths: Vec<Path<'a>>,
}

impl<'a> Header<'a> {
    /// Reads what follows the keyword `impl`.
    pub fn of_impl(tokens: &'a [Token]) -> Self {
        let (generics, rest) = split_generics(tokens);
        let has_body = rest.last().is_some_and(|last| last.is("{"));
        let bounds = rest.iter().position(|token| token.is("where"));
        let subject = &rest[..bounds.unwrap_or(rest.len() - usize::from(has_body))];
        let own_type = position_of_for(subject).map_or(0, |at| at + 1);
        let is_indirect = is_at(subject, own_type, &["<"]) || subject.iter().any(|it| it.is("!"));
        Self {
            has_trait: own_type > 0,
            trait_path: outer_path(subject, generics).filter(|_| own_type > 0),
            outer_type: outer_path(&subject[own_type..], generics),
            paths: paths_in(if is_indirect { &[] } else { subject }),
        }
    }

    /// Its trait and its outer type, as far as it has them.
    pub fn subjects(&self) -> impl Iterator<Item = &Path<'a>> {
        self.trait_path.iter().chain(&self.outer_type)
    }
}

/// The outer type of the alias whose keyword `tokens` follow.
pub fn aliased_type(tokens: &[Token]) -> Option<Path<'_>> {
    let (generics, rest) = split_generics(tokens.get(1..)?);
    let equals = rest.iter().position(|token| token.is("="))?;
    outer_path(&rest[equals + 1..], generics)
}

/// The paths anywhere in `tokens`. `()` counts, as it is the one type that has no name in it.
pub fn paths_in(tokens: &[Token]) -> Vec<Path<'_>> {
    let mut paths = Vec::new();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        index += 1;
        match path_at(tokens, index - 1) {
            Some((path, end)) => {
                paths.push(path);
                index = end;
            }
            None if token.is("(") && token.inner.is_empty() => paths.push(vec!["()"]),
            None => paths.extend(paths_in(&token.inner)),
        }
    }
    paths
}

/// The path that starts the type in `tokens`, unless it is one of `generics` or calls a macro.
fn outer_path<'a>(tokens: &'a [Token], generics: &[Token]) -> Option<Path<'a>> {
    let is_prefix = |it: &Token| it.kind == Kind::Lifetime || it.is_any(&["&", "mut", "dyn"]);
    let (path, end) = path_at(tokens, tokens.iter().position(|it| !is_prefix(it))?)?;
    let declares_it = |pair: &[Token]| pair[1].name() == path[0] && pair[0].is_any(&["<", ","]);
    (!generics.windows(2).any(declares_it) && !is_at(tokens, end, &["!"])).then_some(path)
}

fn position_of_for(subject: &[Token]) -> Option<usize> {
    // `for<'a>` is a binder, but `for <T as Trait>::Output` is not.
    let is_binder = |at: usize| {
        is_at(subject, at + 1, &["<"])
            && (subject.get(at + 2)).is_some_and(|it| it.kind == Kind::Lifetime)
    };
    (0..subject.len()).find(|&at| subject[at].is("for") && !is_binder(at))
}

/// Splits off a leading `<..>`.
fn split_generics(tokens: &[Token]) -> (&[Token], &[Token]) {
    if !is_at(tokens, 0, &["<"]) {
        return (&[], tokens);
    }
    let mut depth = 0;
    let end = tokens.iter().position(|token| {
        depth += i32::from(token.is("<")) - i32::from(token.is(">"));
        depth == 0
    });
    tokens.split_at(end.map_or(0, |end| end + 1))
}
