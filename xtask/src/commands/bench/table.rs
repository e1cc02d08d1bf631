//! The results: a column for each entrant, and a row for each input as soon as it is done.

use super::benchmark::Entrant;
use super::timings::Timings;
use crate::style::megabytes;
use anstream::println;
use itertools::{Itertools, izip};
use referee::Case;

const MEAN: &str = "geometric mean";
const CELL_WIDTH: usize = 15;

pub struct Table {
    label_width: usize,
    columns: Vec<Column>,
}

struct Column {
    width: usize,
    ratios: Vec<f64>,
    peak_memory: u64,
}

impl Table {
    pub fn start(entrants: &[Entrant], cases: &[Case]) -> Self {
        let names = || entrants.iter().map(|entrant| entrant.name.clone());
        let labels = cases.iter().map(|case| case.name.chars().count());
        let columns = names().map(|name| Column {
            width: name.chars().count().max(CELL_WIDTH),
            ratios: Vec::new(),
            peak_memory: 0,
        });
        let table = Self {
            label_width: labels.fold(MEAN.len(), usize::max),
            columns: columns.collect(),
        };
        table.print_row("", names());
        table
    }

    pub fn add(&mut self, case: &Case, timings: &[Timings]) {
        let mut cells = Vec::new();
        for (column, own) in izip!(&mut self.columns, timings) {
            let time = own.median_milliseconds();
            let ratio = own.median_ratio_to(&timings[0]);
            column.ratios.push(ratio);
            column.peak_memory = column.peak_memory.max(own.peak_memory);
            let decimals = if time < 10.0 { 2 } else { 1 };
            cells.push(format!("{time:.decimals$} {ratio:6.2}x"));
        }
        self.print_row(&case.to_string(), cells);
    }

    pub fn finish(self) {
        let mean = |column: &Column| format!("{:.2}x", geometric_mean(&column.ratios));
        self.print_row(MEAN, self.columns.iter().map(mean));
        let memory = |column: &Column| megabytes(column.peak_memory);
        self.print_row("peak memory", self.columns.iter().map(memory));
    }

    fn print_row(&self, label: &str, cells: impl IntoIterator<Item = String>) {
        let cells = izip!(cells, &self.columns)
            .map(|(cell, &Column { width, .. })| format!("{cell:>width$}"))
            .join(" ");
        println!("{label:0$} {cells}", self.label_width);
    }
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
