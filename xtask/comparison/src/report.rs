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
        let before = text_before(output, pair.1);
        let line = || before.split('\n').count();
        let place = match self.spacing {
            Spacing::Words => {
                let line_start = before.rsplit('\n').next().unwrap_or_default();
                format!("line {}, word {}", line(), words(line_start).count() + 1)
            }
            Spacing::WordsByLine if pair.1.is_some() => format!("line {}", line()),
            Spacing::WordsByLine => format!("line {}", before.lines().count() + 1),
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

/// The part of `output` before `piece`, which is a slice of it, or is `None` after its last word.
fn text_before<'a>(output: &'a str, piece: Option<&str>) -> &'a str {
    match piece {
        Some(piece) => &output[..piece.as_ptr().addr() - output.as_ptr().addr()],
        None => output.trim_end(),
    }
}

fn clip(text: &str, skip: usize) -> String {
    // With one character too many, `visible_within` ends the text with dots.
    let rest: String = text.chars().skip(skip).take(LINE_WIDTH + 1).collect();
    let before = if skip > 0 { "..." } else { "" };
    format!("{before}{}", visible_within(&rest, LINE_WIDTH))
}
