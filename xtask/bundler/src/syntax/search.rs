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

/// Like [`visit`], for editing. `edit` is given a group and a position in it.
pub fn visit_mut(
    group: &mut Token,
    edit: &mut impl FnMut(&mut Token, usize) -> Result<()>,
) -> Result<()> {
    for index in 0..group.inner.len() {
        edit(group, index)?;
        visit_mut(&mut group.inner[index], edit)?;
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
