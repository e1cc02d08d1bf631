//! Showing where an output first differs from its answer.

use super::{Comparison, Pair, Spacing, is_space, words};
use crate::excerpt::visible_within;
use itertools::Itertools;

const LINE_WIDTH: usize = 60;

impl Comparison {
    /// Where `output` first differs from `answer`.
    pub fn first_difference(self, answer: &str, output: &str) -> Option<String> {
        if answer == output {
            return None;
        }
        let (index, pair) =
            (self.pairs(answer, output)).find_position(|&pair| !self.agree(pair))?;
        let contrast = self.contrast(pair);
        let place = match self.spacing {
            Spacing::Words => place_of_word(output, index),
            Spacing::WordsByLine => format!("line {}", number_of_filled_line(output, index)),
            Spacing::Lines | Spacing::Exact => format!("line {}", index + 1),
        };
        Some(format!("{place}: {contrast}"))
    }

    /// Shows two lines or two words, either of which is `None` at the end of its text. A long one is
    /// shown from a little before the difference.
    fn contrast(self, (expected, found): Pair) -> String {
        let both = expected.zip(found);
        let agreed = both.map_or(0, |(expected, found)| self.agreed_length(expected, found));
        let skip = agreed.saturating_sub(LINE_WIDTH / 2);
        let [expected, found] = [expected, found].map(|piece| match piece {
            Some(piece) => format!("`{}`", clip(piece, skip)),
            None => "the end of the output".to_owned(),
        });
        format!("expected {expected}, found {found}")
    }

    /// How many characters of `expected` come before the first that `found` gets wrong.
    fn agreed_length(self, expected: &str, found: &str) -> usize {
        let mut length = 0;
        for (a, b) in expected.split(is_space).zip(found.split(is_space)) {
            if !self.same_word(a, b) {
                return length + a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
            }
            length += a.chars().count() + 1;
        }
        length
    }
}

/// Where the word with this index is in `output`, or would be.
fn place_of_word(output: &str, mut index: usize) -> String {
    let mut lines = output.trim_end().split('\n').peekable();
    let mut line_number = 1;
    while let Some(count) = lines.next().map(|line| words(line).count())
        && index >= count
        && lines.peek().is_some()
    {
        index -= count;
        line_number += 1;
    }
    format!("line {line_number}, word {}", index + 1)
}

/// The number that the line with this index among those with a word has in `output`, or would have.
fn number_of_filled_line(output: &str, index: usize) -> usize {
    let lines = output.trim_end().lines();
    let mut filled = lines.clone().positions(|line| words(line).next().is_some());
    filled.nth(index).unwrap_or(lines.count()) + 1
}

fn clip(text: &str, skip: usize) -> String {
    // With one character too many, `visible_within` ends the text with dots.
    let rest: String = text.chars().skip(skip).take(LINE_WIDTH + 1).collect();
    let before = if skip > 0 { "..." } else { "" };
    format!("{before}{}", visible_within(&rest, LINE_WIDTH))
}
