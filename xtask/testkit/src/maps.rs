//! Random maps for generators.

use crate::shrink::MapTree;
use itertools::Itertools;
use proptest::prelude::RngExt;
use proptest::strategy::{NewTree, Strategy};
use proptest::test_runner::TestRunner;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// A proptest `Strategy` of maps that keep to these rules while they shrink.
///
/// ```
/// use testkit::proptest::prelude::*;
///
/// let mazes = testkit::Maps {
///     rows: 1..=20,
///     columns: 1..=20,
///     symbols: &[(".", 3), ("#", 1), ("123", 1)],
///     marks: "SE",
/// };
/// let inputs = mazes.prop_map(|map| format!("{} {}\n{map}", map.rows(), map.columns()));
/// ```
#[derive(Clone, Debug)]
pub struct Maps {
    /// How many rows a map may have.
    pub rows: RangeInclusive<usize>,
    /// How many columns a map may have.
    pub columns: RangeInclusive<usize>,
    /// Groups of symbols, each with its average weight. The weights vary from map to map,
    /// so that some are open and some crowded. A cell shrinks towards the first symbol.
    pub symbols: &'static [(&'static str, u32)],
    /// Symbols that appear exactly once each.
    pub marks: &'static str,
}

/// A generated map. It displays as its rows, each with a line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) cells: Vec<Vec<char>>,
}

impl Strategy for Maps {
    type Tree = MapTree;
    type Value = Map;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        if self.rows.is_empty() || self.columns.is_empty() {
            return Err("`rows` and `columns` must not be empty ranges".into());
        }
        if !self.fits(*self.rows.end(), *self.columns.end()) {
            return Err("even the largest map has no room for its marks".into());
        }
        let usable = |&(group, weight): &(&str, u32)| !group.is_empty() && weight > 0;
        if self.symbols.is_empty() || !self.symbols.iter().all(usable) {
            return Err("`symbols` needs groups that are not empty, with weights above 0".into());
        }
        if !self.marks.chars().chain(self.plain_symbols()).all_unique() {
            return Err("a symbol is listed twice among `symbols` and `marks`".into());
        }
        Ok(MapTree::new(self.clone(), self.random_map(runner.rng())))
    }
}

impl Maps {
    /// Whether a map of this size is allowed, and has room for the marks.
    pub(crate) fn fits(&self, rows: usize, columns: usize) -> bool {
        self.rows.contains(&rows)
            && self.columns.contains(&columns)
            && rows * columns >= self.marks.chars().count().max(1)
    }

    /// Every symbol but the marks, the simplest first.
    pub(crate) fn plain_symbols(&self) -> impl Iterator<Item = char> + Clone + use<> {
        self.symbols.iter().flat_map(|(group, _)| group.chars())
    }

    fn random_map(&self, rng: &mut impl RngExt) -> Map {
        let (rows, columns) = loop {
            let rows = rng.random_range(self.rows.clone());
            let columns = rng.random_range(self.columns.clone());
            if self.fits(rows, columns) {
                break (rows, columns);
            }
        };

        // This holds each symbol with the sum of the weights up to its own.
        let mut running_sums = Vec::new();
        let mut total = 0.0;
        for &(group, weight) in self.symbols {
            let weight = f64::from(weight) * rng.random_range(0.05..1.95);
            for symbol in group.chars() {
                total += weight / group.chars().count() as f64;
                running_sums.push((symbol, total));
            }
        }
        let mut random_symbol = || {
            let point = rng.random_range(0.0..total);
            running_sums[running_sums.partition_point(|&(_, sum)| sum < point)].0
        };
        let mut cells = (0..rows * columns).map(|_| random_symbol()).collect_vec();

        let places = std::iter::repeat_with(|| rng.random_range(0..rows * columns)).unique();
        for (mark, place) in self.marks.chars().zip(places) {
            cells[place] = mark;
        }
        Map {
            cells: cells.chunks(columns).map(Vec::from).collect(),
        }
    }
}

impl Map {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len()
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.cells[0].len()
    }
}

impl Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut rows = self.cells.iter();
        rows.try_for_each(|row| writeln!(f, "{}", row.iter().format("")))
    }
}
