//! Naming the settings under which a rejected output would pass.

use super::{Comparison, Spacing, Tolerance, words};
use itertools::Itertools;

/// The tolerances worth suggesting, as powers of ten, from the strictest.
const EXPONENTS: [i32; 6] = [-9, -6, -5, -4, -3, -2];

impl Comparison {
    /// Advice for an output that fails only by spacing, case or the last digits of a float.
    pub fn hint(self, answer: &str, output: &str) -> Option<String> {
        let loose = Self {
            spacing: Spacing::Words,
            ignore_case: true,
            ..self
        };
        let mut keys = Vec::new();
        let mut enough = loose;
        if !loose.accepts(answer, output) {
            // A tolerance would also let a large integer be a little wrong.
            let is_float = |word: &str| word.contains(['.', 'e', 'E']);
            let mut pairs = words(answer).zip(words(output));
            if !pairs.all(|(a, b)| loose.same_word(a, b) || is_float(a) || is_float(b)) {
                return None;
            }
            let exponent = EXPONENTS.into_iter().find(|&exponent| {
                enough.tolerance = Some(Tolerance::with_slack(10f64.powi(exponent)));
                enough.accepts(answer, output)
            })?;
            keys.push(format!("float-tolerance = 1e{exponent}"));
        }
        let Self {
            spacing,
            ignore_case,
            ..
        } = self;
        if !(Self { spacing, ..enough }).accepts(answer, output) {
            keys.push(r#"compare = "words""#.to_owned());
        }
        if !(Self {
            ignore_case,
            ..enough
        })
        .accepts(answer, output)
        {
            keys.push("ignore-case = true".to_owned());
        }
        let keys = keys.iter().map(|key| format!("`{key}`")).join(" and ");
        Some(format!(
            "{keys} in [package.metadata.judge] would accept it"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_only_the_settings_that_are_needed() {
        let keys = |answer, output| {
            let hint = Comparison::default().hint(answer, output)?;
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
