//! Compares an output with its answer, and makes excerpts of both.
//!
//! These are the only loops of the tools over a whole output, so this crate alone is optimised.

mod excerpt;
mod hint;
mod report;

pub use excerpt::{end_of_stderr, first_lines, is_longer_than, last_lines, utf8, visible};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// What an output may differ by. By default that is only line ends and trailing space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub spacing: Spacing,
    pub ignore_case: bool,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spacing {
    /// Line ends and trailing space do not matter.
    #[default]
    Lines,
    /// The same words must be on the same lines. Blank lines do not matter.
    WordsByLine,
    /// No whitespace matters, as long as it parts the same words.
    Words,
    /// All whitespace matters. Only a Kattis flag asks for this.
    #[serde(skip)]
    Exact,
}

/// The error allowed in a number. Either bound is enough.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    absolute: f64,
    relative: f64,
}

impl Tolerance {
    /// testlib adds a little, so that rounding to binary fails no number that is on the bound.
    pub fn with_slack(bound: f64) -> Self {
        const SLACK: f64 = 1e-15;
        Self {
            absolute: bound + SLACK,
            relative: bound + SLACK,
        }
    }
}

impl Comparison {
    /// What Kattis's default validator does when it is given `flags`.
    pub fn of_kattis(flags: &[String]) -> Result<Self> {
        let mut comparison = Self {
            spacing: Spacing::Words,
            ignore_case: true,
            tolerance: None,
        };
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            match flag.as_str() {
                "case_sensitive" => comparison.ignore_case = false,
                "space_change_sensitive" => comparison.spacing = Spacing::Exact,
                "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                    let bound = flags.next().and_then(|word| number(word));
                    let bound = bound.filter(|&bound| bound >= 0.0);
                    let bound = bound.with_context(|| format!("`{flag}` needs a number"))?;
                    let tolerance = comparison.tolerance.get_or_insert_default();
                    if !flag.contains("relative") {
                        tolerance.absolute = bound;
                    }
                    if !flag.contains("absolute") {
                        tolerance.relative = bound;
                    }
                }
                _ => bail!("the default validator has no flag `{flag}`"),
            }
        }
        Ok(comparison)
    }

    fn accepts(self, answer: &str, output: &str) -> bool {
        answer == output || (self.pairs(answer, output)).all(|pair| self.agree(pair))
    }

    /// The lines or the words of both texts, side by side.
    fn pairs<'a>(self, answer: &'a str, output: &'a str) -> impl Iterator<Item = Pair<'a>> {
        let pairs = self.pieces(answer).zip_longest(self.pieces(output));
        pairs.map(|pair| pair.left_and_right())
    }

    fn pieces(self, text: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self.spacing {
            Spacing::Lines => {
                let lines = text.trim_ascii_end().lines();
                Box::new(lines.flat_map(|line| line.split('\r').map(str::trim_ascii_end)))
            }
            Spacing::WordsByLine => {
                let lines = text.split(['\r', '\n']);
                Box::new(lines.filter(|line| words(line).next().is_some()))
            }
            Spacing::Words => Box::new(words(text)),
            Spacing::Exact => Box::new(text.split_inclusive('\n')),
        }
    }

    fn agree(self, pair: Pair) -> bool {
        let (Some(expected), Some(found)) = pair else {
            return false;
        };
        if expected == found {
            return true;
        }
        let same_word = |(a, b)| self.same_word(a, b);
        match self.spacing {
            Spacing::Words => self.same_word(expected, found),
            Spacing::WordsByLine => {
                let mut pairs = words(expected).zip_longest(words(found));
                pairs.all(|pair| pair.both().is_some_and(same_word))
            }
            Spacing::Lines | Spacing::Exact => {
                let mut pairs = expected.split(is_space).zip(found.split(is_space));
                expected.matches(is_space).eq(found.matches(is_space)) && pairs.all(same_word)
            }
        }
    }

    fn same_word(self, expected: &str, found: &str) -> bool {
        if let (Some(bounds), Some(a), Some(b)) = (self.tolerance, number(expected), number(found))
        {
            return (a - b).abs() <= bounds.absolute.max(bounds.relative * a.abs());
        }
        expected == found || (self.ignore_case && expected.eq_ignore_ascii_case(found))
    }
}

/// A line or word of the answer and its counterpart in the output. One of the texts may have ended.
type Pair<'a> = (Option<&'a str>, Option<&'a str>);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}

/// As in C, where a vertical tab is one too.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r')
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|x: &f64| x.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_difference(answer: &str, output: &str, tolerance: Option<f64>) -> Option<String> {
        let comparison = Comparison {
            tolerance: tolerance.map(Tolerance::with_slack),
            ..Comparison::default()
        };
        comparison.first_difference(answer, output)
    }

    fn kattis(flags: &str) -> Result<Comparison> {
        Comparison::of_kattis(&flags.split_whitespace().map(String::from).collect_vec())
    }

    #[test]
    fn follows_the_flags_of_kattis() {
        for (flags, answer, right, wrong) in [
            ("", "a b\nc", "\n A\tb\x0bC", "ab c"),
            ("", "1", "1 ", "1.0"),
            ("case_sensitive", "a b", "a\nb", "a B"),
            ("space_change_sensitive", "a b\n", "A b\n", "a b"),
            ("space_change_sensitive", "a b\n", "a b\n", "a\tb\n"),
            (
                "float_tolerance 1e-6",
                "0.5 1e9",
                "0.5000009 1000000900",
                "0.500001 1e9",
            ),
            (
                "float_absolute_tolerance 0.1",
                "100 0",
                "100.05 0.05",
                "101 0",
            ),
            ("float_relative_tolerance 0.1", "100 0", "101 0", "100 0.05"),
        ] {
            let accepts = |output| kattis(flags).unwrap().accepts(answer, output);
            assert!(accepts(right) && !accepts(wrong), "{flags}: {answer:?}");
        }
        for flags in [
            "float_tolerance",
            "float_tolerance x",
            "float_tolerance -1",
            "fast",
        ] {
            assert!(kattis(flags).is_err(), "{flags}");
        }
    }

    #[test]
    fn words_by_line_forgives_all_spacing_but_a_line_end() {
        let comparison = Comparison {
            spacing: Spacing::WordsByLine,
            ..Comparison::default()
        };
        let accepts = |output| comparison.accepts("1 2\n3\n", output);
        assert!(accepts(" 1\t 2\r\n\n3") && !accepts("1\n2\n3") && !accepts("1 2 3"));
        for output in ["1\n\n3", "\n1\n", "\r\n1\r\n3\r\n"] {
            let difference = comparison.first_difference("1\n2", output).unwrap();
            assert!(difference.starts_with("line 3:"), "{difference}");
        }
    }

    #[test]
    fn a_wrong_word_is_found_by_its_line_in_the_output() {
        let difference = |output| {
            kattis("")
                .unwrap()
                .first_difference("1 2 3 4", output)
                .unwrap()
        };
        assert_eq!(
            difference("1\n2 5 4"),
            "line 2, word 2: expected `3`, found `5`"
        );
        assert_eq!(
            difference("1 2 3\n"),
            "line 1, word 4: expected `4`, found the end of the output"
        );
    }

    #[test]
    fn only_line_ends_and_trailing_space_are_forgiven() {
        let same = |text| {
            let same = first_difference("1 2\n\na\n", text, None).is_none();
            assert_eq!(same, first_difference(text, "1 2\n\na\n", None).is_none());
            same
        };
        for text in [
            "1 2\n\na",
            "1 2\r\n\r\na\r\n",
            "1 2\r\ra\r",
            "1 2\r\ra\n",
            "1 2\r\r\na",
            "1 2 \t\n \na \n\n",
        ] {
            assert!(same(text), "{text:?}");
        }
        for text in [
            "",
            "1 2",
            "1 2\na",
            "\n1 2\n\na",
            " 1 2\n\na",
            "1  2\n\na",
            "1 2.0\n\na",
            "1 2\n\nA",
            "1 2\n\na\nb",
        ] {
            assert!(!same(text), "{text:?}");
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_for_finite_numbers() {
        let same = |answer, output| first_difference(answer, output, Some(1e-3)).is_none();
        assert!(same("x 0", "x -0.0009") && same("5000", "5004") && same("100", "1e2"));
        assert!(same("1\t2", "1.0001\t2.0001") && !same("1\t2", "1 2"));
        assert!(first_difference("0.5", "0.500001", Some(1e-6)).is_none());
        for output in ["1.002", "NaN", "inf", "1e999", "one", "1 1", ""] {
            assert!(!same("1", output), "{output:?}");
        }
        assert!(!same("inf", "1") && !same("NaN", "1"));
    }

    #[test]
    fn the_report_is_short_and_shows_the_difference() {
        assert_eq!(
            first_difference("1.0\n2\n3", "1.0001\n2", Some(1e-3)).unwrap(),
            "line 3: expected `3`, found the end of the output"
        );
        let [answer, output] = ["a", "\x1b"].map(|end| ("é".repeat(999) + end + "\n").repeat(99));
        let report = first_difference(&answer, &output, None).unwrap();
        assert!(report.contains("éa`, found `...é") && report.contains("é\\u{1b}`"));
        assert!(report.chars().count() < 600, "{report}");
    }
}
