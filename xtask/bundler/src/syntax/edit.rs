//! Edits to a group that leave each comment with the code it is about.

use super::{Kind, Token};
use rustc_lexer::FrontmatterAllowed;
use std::mem::take;
use std::ops::Range;

impl Token {
    /// Puts `replacement` in the place of `range`, under the same comments and with its origin.
    pub fn replace(&mut self, range: Range<usize>, mut replacement: Vec<Token>) {
        let origin = self.inner.get(range.start).and_then(|it| it.origin.clone());
        for token in &mut replacement {
            if token.origin.is_none() && token.kind != Kind::Punctuation {
                token.origin.clone_from(&origin);
            }
        }
        let space = take(self.space_at(range.start));
        if let Some(first) = replacement.first_mut() {
            first.space = space;
        } else {
            let next = self.space_at(range.end);
            *next = space + next.trim_start();
        }
        self.inner.splice(range, replacement);
    }

    /// Removes the item in `range`, with the comments above it and at the end of its line.
    pub fn cut(&mut self, range: Range<usize>) {
        let is_last = range.end == self.inner.len();
        let above = take(self.space_at(range.start));
        let kept = unattached_comments(&above, range.start == 0);
        let below = self.space_at(range.end);
        let rest = match pieces(below).position(is_line_break) {
            Some(first_break) => pieces(below).skip(first_break).collect(),
            None if kept.is_empty() => below.clone(),
            None => format!("\n{below}"),
        };
        *below = match rest.trim_start_matches('\n') {
            rest if range.start == 0 && kept.is_empty() && above.starts_with('\n') => {
                format!("\n{rest}")
            }
            rest if above.contains("\n\n") && !is_last => format!("{kept}\n\n{rest}"),
            _ => kept + &rest,
        };
        self.inner.drain(range);
    }

    fn space_at(&mut self, index: usize) -> &mut String {
        match self.inner.get_mut(index) {
            Some(token) => &mut token.space,
            None => &mut self.end_space,
        }
    }
}

/// The comments in `space` that are not about the item after it: one that ends the line
/// before, the module's own docs, and any that a blank line sets apart.
fn unattached_comments(space: &str, is_first: bool) -> String {
    let pieces: Vec<&str> = pieces(space).collect();
    let mut kept = 0;
    for (index, piece) in pieces.iter().enumerate() {
        if piece.starts_with("///") || piece.starts_with("/**") {
            break;
        }
        let ends_a_line = !is_first && !pieces[..index].iter().copied().any(is_line_break);
        let is_module_doc = piece.starts_with("//!") || piece.starts_with("/*!");
        let next = pieces.get(index + 1).unwrap_or(&"");
        let is_set_apart = next.contains("\n\n");
        if piece.starts_with('/') && (ends_a_line || is_module_doc || is_set_apart) {
            kept = index + 1;
        }
    }
    pieces[..kept].concat()
}

/// Each comment and each run of blanks in a token's `space`.
pub fn pieces(mut space: &str) -> impl Iterator<Item = &str> {
    rustc_lexer::tokenize(space, FrontmatterAllowed::No).map(move |lexeme| {
        let piece;
        (piece, space) = space.split_at(lexeme.len as usize);
        piece
    })
}

fn is_line_break(piece: &str) -> bool {
    !piece.starts_with('/') && piece.contains('\n')
}
