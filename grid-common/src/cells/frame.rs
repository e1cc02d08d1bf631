//! A flat copy of a grid with a closed margin, on which a move is one addition and needs no check.

use crate::grid::Bounds;
use crate::{Direction, Grid, Pos};
use std::num::NonZeroU32;

/// A cell's index in the flat copy. Half a `usize` keeps queues small.
pub(super) type Place = u32;

/// Where each cell lies in the flat copy. The rows follow each other with a gap between them, and
/// there is a margin before the first and after the last. No move can jump a gap or a margin.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) bounds: Bounds,
    /// From a cell to the one below it.
    stride: NonZeroU32,
    margin: Place,
}

impl Frame {
    /// A frame for moves in `directions`, and what each adds to a place. A direction that leaves
    /// the grid from every cell is dropped, so that a thin grid needs no wide margin.
    pub(super) fn new(bounds: Bounds, directions: &[Direction]) -> (Self, Vec<i32>) {
        let length = |part: i32| part.unsigned_abs() as usize;
        let fits =
            |way: &&Direction| bounds.contains(Pos::new(length(way.down), length(way.right)));
        let directions = directions.iter().filter(fits);
        let gap = directions.clone().map(|way| length(way.right)).max();
        let stride = (bounds.columns + gap.unwrap_or(0)).max(1);
        let offset = |way: &Direction| i64::from(way.down) * stride as i64 + i64::from(way.right);
        let offsets = directions.map(offset);
        let margin = offsets.clone().map(i64::unsigned_abs).max().unwrap_or(0);

        let places = bounds.rows as u64 * stride as u64 + 2 * margin;
        assert!(
            places <= Place::MAX.into(),
            "the grid is too large to search"
        );
        let frame = Self {
            bounds,
            stride: NonZeroU32::new(stride as u32).expect("a stride of at least 1"),
            margin: margin as Place,
        };
        (frame, offsets.map(|offset| offset as i32).collect())
    }

    /// The flat copy: `code(cell)` for each cell, and 0 in the gaps and the margins.
    #[inline]
    pub(super) fn copy<T>(self, grid: &Grid<T>, mut code: impl FnMut(&T) -> u8) -> Vec<u8> {
        let (stride, margin) = (self.stride.get() as usize, self.margin as usize);
        let mut codes = vec![0; grid.rows() * stride + 2 * margin];
        for (codes, row) in codes[margin..].chunks_mut(stride).zip(grid.all_rows()) {
            for (slot, cell) in codes.iter_mut().zip(row) {
                *slot = code(cell);
            }
        }
        codes
    }

    /// Panics if `at` is off the grid.
    #[inline]
    pub(super) fn place(self, at: Pos) -> Place {
        let gaps = at
            .row
            .wrapping_mul(self.stride.get() as usize - self.bounds.columns);
        self.margin + (self.bounds.index_of(at) + gaps) as Place
    }

    #[inline]
    pub(super) fn pos(self, place: Place) -> Pos {
        let index = place - self.margin;
        Pos::new(
            (index / self.stride) as usize,
            (index % self.stride) as usize,
        )
    }
}
