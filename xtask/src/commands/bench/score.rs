//! Summing up one entrant's rounds on one input.

use itertools::{Itertools, izip};
use process::Run;
use std::time::Duration;

/// What one run used.
#[derive(Clone, Copy)]
pub struct Cost {
    millis: f64,
    memory: u64,
}

pub struct Score {
    pub millis: f64,
    pub ratio: f64,
    pub peak_memory: u64,
}

impl Cost {
    pub fn of(run: &Run) -> Self {
        // Never 0, which a coarse clock can report and no ratio survives.
        let cpu = run.cpu.max(Duration::from_micros(1));
        Self {
            millis: cpu.as_secs_f64() * 1000.0,
            memory: run.peak_memory,
        }
    }
}

impl Score {
    /// The medians over one or more rounds. A ratio is taken within each round, because a
    /// machine's speed drifts, and two medians may come from a fast and a slow spell.
    pub fn of(own: &[Cost], base: &[Cost]) -> Self {
        Self {
            millis: median(own.iter().map(|cost| cost.millis)),
            ratio: median(izip!(own, base).map(|(own, base)| own.millis / base.millis)),
            peak_memory: own.iter().map(|cost| cost.memory).fold(0, u64::max),
        }
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds<const N: usize>(costs: [(f64, u64); N]) -> [Cost; N] {
        costs.map(|(millis, memory)| Cost { millis, memory })
    }

    #[test]
    fn a_score_is_the_median_time_and_the_most_memory() {
        let score = |own: &[Cost]| {
            let score = Score::of(own, own);
            (score.millis, score.peak_memory)
        };
        let all = rounds([(90.0, 1), (2.0, 5), (4.0, 3), (8.0, 2)]);
        assert_eq!(score(&all[..1]), (90.0, 1));
        assert_eq!(score(&all[..3]), (4.0, 5));
        assert_eq!(score(&all), (6.0, 5));
    }

    #[test]
    fn a_slowdown_in_the_middle_of_a_round_leaves_the_ratio_alone() {
        let base = rounds([(10.0, 0), (10.0, 0), (15.0, 0)]);
        let twice_as_slow = rounds([(20.0, 0), (30.0, 0), (30.0, 0)]);
        assert_eq!(Score::of(&twice_as_slow, &base).ratio, 2.0);
    }
}
