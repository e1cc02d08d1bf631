//! Shrinking a map until no single edit of it still fails.
//!
//! Every edit lowers the area, or else the cells' symbols, or else the spread of the marks,
//! so shrinking ends.

use crate::{Map, Maps};
use itertools::{Itertools, iproduct};
use proptest::strategy::ValueTree;
use std::ops::Range;
use std::{iter, mem};

type Pos = (usize, usize);

#[derive(Clone)]
enum Edit {
    /// Deletes these rows and columns. A mark on them moves to the nearest cell that is left.
    Delete(Range<usize>, Range<usize>),
    /// Turns a run of cells, in reading order, into the simplest symbol.
    Clear(Range<usize>),
    /// Turns a cell into a simpler symbol.
    Lower(Pos, char),
    /// Moves a mark nearer to the others, or as near but earlier in reading order.
    Move(char, Pos),
}

/// The state of shrinking one map.
pub struct MapTree {
    rules: Maps,
    /// The simplest map known to fail.
    failing: Map,
    /// An edit of it that is being tried.
    candidate: Option<Map>,
    /// What is left of this round of edits.
    edits: Box<dyn Iterator<Item = Edit>>,
    another_round: bool,
}

impl ValueTree for MapTree {
    type Value = Map;

    fn current(&self) -> Map {
        self.candidate.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(simpler) = self.candidate.take() {
            if simpler.size() != self.failing.size() {
                // The round's remaining edits are for the old size.
                self.edits = Box::new(iter::empty());
            }
            self.failing = simpler;
            self.another_round = true;
        }
        self.next_candidate();
        self.candidate.is_some()
    }

    /// Returns true even when no edit is left, because the current map then changes back to the
    /// one that failed.
    fn complicate(&mut self) -> bool {
        let was_trying = self.candidate.is_some();
        if was_trying {
            self.next_candidate();
        }
        was_trying
    }
}

impl MapTree {
    pub(crate) fn new(rules: Maps, map: Map) -> Self {
        Self {
            rules,
            failing: map,
            candidate: None,
            edits: Box::new(iter::empty()),
            another_round: true,
        }
    }

    fn next_candidate(&mut self) {
        loop {
            let apply = |edit: Edit| edit.apply(&self.failing, &self.rules);
            self.candidate = self.edits.find_map(apply);
            if self.candidate.is_some() || !mem::take(&mut self.another_round) {
                return;
            }
            self.edits = Box::new(Edit::all(self.failing.size(), &self.rules));
        }
    }
}

impl Edit {
    /// The edits of a map of this size, the boldest first.
    fn all((rows, columns): (usize, usize), rules: &Maps) -> impl Iterator<Item = Self> + use<> {
        let cells = iproduct!(0..rows, 0..columns);
        let delete_rows = runs(rows).map(|run| Self::Delete(run, 0..0));
        let delete_columns = runs(columns).map(|run| Self::Delete(0..0, run));
        let delete_cross =
            iproduct!(0..rows, 0..columns).map(|(r, c)| Self::Delete(r..r + 1, c..c + 1));
        let moves = iproduct!(rules.marks.chars(), cells.clone());
        let lowerings = iproduct!(cells, rules.plain_symbols().skip(1));
        (delete_rows.interleave(delete_columns))
            .chain(runs(rows * columns).map(Self::Clear))
            .chain(moves.map(|(mark, to)| Self::Move(mark, to)))
            .chain(delete_cross)
            .chain(lowerings.map(|(at, symbol)| Self::Lower(at, symbol)))
    }

    /// The edited map, if it is simpler and keeps the rules.
    fn apply(self, map: &Map, rules: &Maps) -> Option<Map> {
        let floor = rules.plain_symbols().next()?;
        let is_mark = |symbol| rules.marks.contains(symbol);
        match self {
            Self::Delete(rows, columns) => {
                let fits = rules.fits(map.rows() - rows.len(), map.columns() - columns.len());
                fits.then(|| map.without(rows, columns, rules.marks))?
            }
            Self::Clear(run) => {
                let cells = run.map(|index| (index / map.columns(), index % map.columns()));
                let cells = cells.filter(|&at| map.get(at) != floor && !is_mark(map.get(at)));
                let changes = cells.map(|at| (at, floor)).collect_vec();
                (!changes.is_empty()).then(|| map.with(&changes))
            }
            Self::Lower(at, symbol) => {
                let rank = |symbol| rules.plain_symbols().position(|other| other == symbol);
                (rank(symbol)? < rank(map.get(at))?).then(|| map.with(&[(at, symbol)]))
            }
            Self::Move(mark, to) => {
                let from = map.find(mark)?;
                let others = rules.marks.chars().filter(|&other| other != mark);
                let others = others.filter_map(|other| map.find(other)).collect_vec();
                let distances = |at| others.iter().map(move |&other| distance(at, other));
                let spread = |at| distances(at).sum::<usize>();
                let simpler = (spread(to), to) < (spread(from), from) && !is_mark(map.get(to));
                simpler.then(|| map.with(&[(from, floor), (to, mark)]))
            }
        }
    }
}

/// `0..length` whole, then in halves, in quarters, and so on down to single steps.
fn runs(length: usize) -> impl Iterator<Item = Range<usize>> {
    let steps = iter::successors(Some(length), |&step| (step > 1).then(|| step.div_ceil(2)));
    steps.flat_map(move |step| {
        let starts = (0..length).step_by(step);
        starts.map(move |start| start..length.min(start + step))
    })
}

fn distance(a: Pos, b: Pos) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

impl Map {
    fn size(&self) -> (usize, usize) {
        (self.rows(), self.columns())
    }

    fn get(&self, (row, column): Pos) -> char {
        self.cells[row][column]
    }

    fn find(&self, mark: char) -> Option<Pos> {
        iproduct!(0..self.rows(), 0..self.columns()).find(|&at| self.get(at) == mark)
    }

    fn with(&self, changes: &[(Pos, char)]) -> Self {
        let mut map = self.clone();
        for &((row, column), symbol) in changes {
            map.cells[row][column] = symbol;
        }
        map
    }

    fn without(&self, rows: Range<usize>, columns: Range<usize>, marks: &str) -> Option<Self> {
        let mut map = self.clone();
        map.cells.drain(rows.clone());
        for row in &mut map.cells {
            row.drain(columns.clone());
        }
        let shifted = |index: usize, gone: &Range<usize>| {
            index - (index.clamp(gone.start, gone.end) - gone.start)
        };
        for mark in marks.chars() {
            if map.find(mark).is_none() {
                let (row, column) = self.find(mark)?;
                let gap = (shifted(row, &rows), shifted(column, &columns));
                let (row, column) = iproduct!(0..map.rows(), 0..map.columns())
                    .filter(|&at| !marks.contains(map.get(at)))
                    .min_by_key(|&at| distance(at, gap))?;
                map.cells[row][column] = mark;
            }
        }
        Some(map)
    }
}
