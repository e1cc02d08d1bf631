//! Reads paths such as `::std::io`.

use super::{Kind, Token, is_at};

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
