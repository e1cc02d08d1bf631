//! Text for rustc that remembers where its tokens came from.

use super::token::{Origin, Token};
use std::ops::Range;

#[derive(Default)]
pub struct Listing {
    pub text: String,
    /// The offset of each token that has an origin, in ascending order.
    origins: Vec<(usize, Origin)>,
}

impl Listing {
    /// Appends all of `token` as it was written.
    pub fn write(&mut self, token: &Token) {
        self.write_with(token, &mut |_, _| {});
    }

    /// Like [`Self::write`], but `before_token` may add to the text in front of each token.
    pub fn write_with(
        &mut self,
        token: &Token,
        before_token: &mut impl FnMut(&mut String, &Token),
    ) {
        self.text += &token.space;
        before_token(&mut self.text, token);
        self.write_text(token);
        for inner in &token.inner {
            self.write_with(inner, before_token);
        }
        self.text += &token.end_space;
        self.text += token.closer();
    }

    /// Appends the text of `token`, which for a group is only its opening bracket.
    pub fn write_text(&mut self, token: &Token) {
        if let Some(origin) = &token.origin {
            self.origins.push((self.text.len(), origin.clone()));
        }
        self.text += &token.text;
    }

    /// Appends a part of `other`.
    pub fn copy(&mut self, other: &Self, part: Range<usize>) {
        let origins = other.count_before(part.start)..other.count_before(part.end);
        for (offset, origin) in &other.origins[origins] {
            let moved = self.text.len() + offset - part.start;
            self.origins.push((moved, origin.clone()));
        }
        self.text += &other.text[part];
    }

    /// Appends `other` without the blanks around it.
    pub fn copy_trimmed(&mut self, other: &Self) {
        let start = other.text.len() - other.text.trim_start().len();
        self.copy(other, start..start + other.text.trim().len());
    }

    pub fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
        self.origins.truncate(self.count_before(length));
    }

    /// The origin of the token at `offset`, or else of the last one before it that has one.
    pub fn origin_at(&self, offset: usize) -> Option<&Origin> {
        let earlier = &self.origins[..self.count_before(offset + 1)];
        earlier.last().map(|(_, origin)| origin)
    }

    fn count_before(&self, offset: usize) -> usize {
        self.origins.partition_point(|(at, _)| *at < offset)
    }
}
