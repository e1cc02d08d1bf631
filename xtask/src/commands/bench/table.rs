//! The results: a column for each entrant, and a row for each input as soon as it is done.

use super::benchmark::Entrant;
use super::timings::Timings;
use crate::style::megabytes;
use anstream::println;
use anyhow::Result;
use itertools::{Itertools, izip};
use referee::Case;

const MEAN: &str = "geometric mean";
const CELL_WIDTH: usize = 15;

/// `time` gives each entrant's timings on one case.
pub fn print(
    entrants: &[Entrant],
    cases: &[Case],
    time: impl Fn(&Case) -> Result<Vec<Timings>>,
) -> Result<()> {
    let names = entrants.iter().map(|it| it.name.clone()).collect_vec();
    let labels = cases.iter().map(|case| case.name.chars().count());
    let label_width = labels.fold(MEAN.len(), usize::max);
    let print_row = |label: &str, cells: &[String]| {
        let widths = names
            .iter()
            .map(|name| name.chars().count().max(CELL_WIDTH));
        let cells = izip!(cells, widths).map(|(cell, width)| format!("{cell:>width$}"));
        println!("{label:label_width$} {}", cells.format(" "));
    };
    print_row("", &names);

    let mut ratios = vec![Vec::new(); entrants.len()];
    let mut peaks = vec![0; entrants.len()];
    for case in cases {
        let timings = time(case)?;
        let mut cells = Vec::new();
        for (own, ratios, peak) in izip!(&timings, &mut ratios, &mut peaks) {
            let time = own.median_milliseconds();
            let ratio = own.median_ratio_to(&timings[0]);
            ratios.push(ratio);
            *peak = own.peak_memory.max(*peak);
            let decimals = if time < 10.0 { 2 } else { 1 };
            cells.push(format!("{time:.decimals$} {ratio:6.2}x"));
        }
        print_row(&case.to_string(), &cells);
    }
    let means = ratios.iter().map(|ratios| geometric_mean(ratios));
    print_row(MEAN, &means.map(|mean| format!("{mean:.2}x")).collect_vec());
    print_row(
        "peak memory",
        &peaks.into_iter().map(megabytes).collect_vec(),
    );
    Ok(())
}

fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    #[test]
    fn opposite_ratios_cancel_in_the_mean() {
        assert!((super::geometric_mean(&[4.0, 0.25, 8.0]) - 2.0).abs() < 1e-9);
    }
}
