//! Summing up one program's rounds on one input.

use itertools::{Itertools, izip};
use process::Run;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct Timings {
    /// The CPU time of each round.
    milliseconds: Vec<f64>,
    pub peak_memory: u64,
}

impl Timings {
    pub fn add(&mut self, run: &Run) {
        // A coarse clock can report 0, which no ratio survives.
        let cpu = run.cpu.max(Duration::from_micros(1));
        self.milliseconds.push(cpu.as_secs_f64() * 1000.0);
        self.peak_memory = self.peak_memory.max(run.peak_memory);
    }

    pub fn median_milliseconds(&self) -> f64 {
        median(self.milliseconds.iter().copied())
    }

    /// A ratio is taken within each round, because a machine's speed drifts, and two medians may
    /// come from a fast and a slow spell.
    pub fn median_ratio_to(&self, base: &Self) -> f64 {
        median(izip!(&self.milliseconds, &base.milliseconds).map(|(own, base)| own / base))
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds(milliseconds: &[f64]) -> Timings {
        Timings {
            milliseconds: milliseconds.to_vec(),
            peak_memory: 0,
        }
    }

    #[test]
    fn the_time_is_the_median_of_any_number_of_rounds() {
        let all = [90.0, 2.0, 4.0, 8.0];
        let medians = [1, 3, 4].map(|count| rounds(&all[..count]).median_milliseconds());
        assert_eq!(medians, [90.0, 4.0, 6.0]);
    }

    #[test]
    fn a_slowdown_in_the_middle_of_a_round_leaves_the_ratio_alone() {
        let base = rounds(&[10.0, 10.0, 15.0]);
        assert_eq!(rounds(&[20.0, 30.0, 30.0]).median_ratio_to(&base), 2.0);
    }
}
