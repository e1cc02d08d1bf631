//! Looks for tokens in a tree.

use super::Token;
use anyhow::Result;

/// Whether `tokens` has the texts of `pattern` from `index` on.
pub fn is_at(tokens: &[Token], index: usize, pattern: &[&str]) -> bool {
    for (offset, text) in pattern.iter().enumerate() {
        if index + offset >= tokens.len() || !tokens[index + offset].is(text) {
            return false;
        }
    }
    true
}

/// Whether the token before `index` is `text`.
pub fn follows(tokens: &[Token], index: usize, text: &str) -> bool {
    index > 0 && tokens[index - 1].is(text)
}

/// Calls `look` at every position of `tokens` and of the groups in it.
pub fn visit<'a>(tokens: &'a [Token], look: &mut impl FnMut(&'a [Token], usize)) {
    for (index, token) in tokens.iter().enumerate() {
        look(tokens, index);
        visit(&token.inner, look);
    }
}

/// Like [`visit`], for editing. `edit` is given the tokens before each token, and that token.
pub fn visit_mut(
    tokens: &mut [Token],
    edit: &mut impl FnMut(&[Token], &mut Token) -> Result<()>,
) -> Result<()> {
    for index in 0..tokens.len() {
        let (before, rest) = tokens.split_at_mut(index);
        edit(before, &mut rest[0])?;
        visit_mut(&mut rest[0].inner, edit)?;
    }
    Ok(())
}

/// The first token, here or in a group, at which `is_wanted` holds. That is given the token and
/// those that follow it in its group.
pub fn find<'a>(
    mut tokens: &'a [Token],
    is_wanted: &impl Fn(&[Token]) -> bool,
) -> Option<&'a Token> {
    while let [first, rest @ ..] = tokens {
        if is_wanted(tokens) {
            return Some(first);
        }
        if let Some(found) = find(&first.inner, is_wanted) {
            return Some(found);
        }
        tokens = rest;
    }
    None
}

/// Whether [`find`] finds anything.
pub fn occurs(tokens: &[Token], is_wanted: &impl Fn(&[Token]) -> bool) -> bool {
    find(tokens, is_wanted).is_some()
}

/// The parts of a comma-separated list, without empty ones.
pub fn comma_separated(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let parts = tokens.split(|token| token.is(","));
    parts.filter(|part| !part.is_empty())
}
