//! Explaining an output that is nearly right.

use super::{Comparison, Spacing, Tolerance, number, words};
use itertools::Itertools;

/// The tolerances worth suggesting, from the strictest.
const TOLERANCES: [f64; 6] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

impl Comparison {
    /// The largest absolute or relative error, if `output` differs only in the decimals of its
    /// numbers, and by at most `bound`.
    pub fn error_in_decimals(mut self, answer: &str, output: &str, bound: f64) -> Option<f64> {
        let mut largest = 0.0_f64;
        for (expected, found) in words(answer).zip(words(output)) {
            if !self.same_word(expected, found) {
                let difference = (number(expected)? - number(found)?).abs();
                if difference >= 1.0 || !(expected.contains('.') || found.contains('.')) {
                    return None;
                }
                largest = largest.max(difference / number(expected)?.abs().max(1.0));
            }
        }
        self.tolerance = Some(Tolerance::with_slack(bound));
        self.accepts(answer, output).then_some(largest)
    }

    /// The keys that would accept an output which fails only by spacing, case or last digits.
    pub fn accepting_keys(self, answer: &str, output: &str) -> Option<String> {
        let mut keys = Vec::new();
        let mut loose = self;
        loose.spacing = Spacing::Words;
        loose.ignore_case = true;
        if !loose.accepts(answer, output) {
            // A tolerance would also let a large integer be a little wrong.
            let is_float = |word: &str| word.contains(['.', 'e', 'E']);
            let mut pairs = words(answer).zip(words(output));
            if !pairs.all(|(a, b)| loose.same_word(a, b) || is_float(a) || is_float(b)) {
                return None;
            }
            let bound = TOLERANCES.into_iter().find(|&bound| {
                loose.tolerance = Some(Tolerance::with_slack(bound));
                loose.accepts(answer, output)
            })?;
            keys.push(format!("float-tolerance = {bound:e}"));
        }
        loose.spacing = self.spacing;
        if !loose.accepts(answer, output) {
            loose.spacing = Spacing::Words;
            keys.push(r#"compare = "words""#.to_owned());
        }
        loose.ignore_case = self.ignore_case;
        if !loose.accepts(answer, output) {
            keys.push("ignore-case = true".to_owned());
        }
        Some(keys.iter().map(|key| format!("`{key}`")).join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_only_small_errors_in_decimals() {
        for (answer, output, expected) in [
            ("3.1415926535", "3.1415930000", Some("1.1e-7")),
            ("x 0.5 0.25\n", "x 0.5000001 0.250001", Some("1.0e-6")),
            ("2", "2.000", Some("0.0e0")),
            ("1000000.25", "1000000.5", Some("2.5e-7")),
            ("0.5", "0.500002", None),
            ("1000000007", "1000000008", None),
            ("1000000007.0", "1000000008.0", None),
            ("7 0.5", "007 0.50", None),
            ("a 0.5", "b 0.50", None),
            ("0.5 1", "0.50\n1", None),
            ("0.5 1", "0.50", None),
            ("0.5", "NaN", None),
        ] {
            let error = Comparison::default().error_in_decimals(answer, output, 1e-6);
            let error = error.map(|error| format!("{error:.1e}"));
            assert_eq!(error.as_deref(), expected, "{output}");
        }
    }

    #[test]
    fn names_only_the_settings_that_are_needed() {
        let keys = |answer, output| {
            let hint = Comparison::default().accepting_keys(answer, output)?;
            Some(hint.split('`').skip(1).step_by(2).join(", "))
        };
        assert_eq!(keys("1 2", "1\n2").unwrap(), "compare = \"words\"");
        assert_eq!(keys("YES", "Yes").unwrap(), "ignore-case = true");
        assert_eq!(
            keys("0.3333333", "0.333333").unwrap(),
            "float-tolerance = 1e-6"
        );
        assert_eq!(
            keys("a 2", "A  2.0").unwrap(),
            "float-tolerance = 1e-9, compare = \"words\", ignore-case = true"
        );
        for (answer, output) in [("1000000007", "1000000008"), ("0.5", "0.7"), ("1 2", "1")] {
            assert_eq!(keys(answer, output), None, "{output}");
        }
    }
}
