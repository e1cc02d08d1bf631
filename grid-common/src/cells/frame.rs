//! A flat copy of a grid with a closed margin, on which a move is one addition and needs no check.

use crate::grid::Bounds;
use crate::{Direction, Grid, Pos};

/// A cell's index in the flat copy. Half a `usize` keeps queues small.
pub(super) type Place = u32;

/// Where each cell lies in the flat copy. The rows follow each other with a gap between them, and
/// there is a margin before the first and after the last. No move can jump a gap or a margin.
pub(super) struct Frame {
    pub bounds: Bounds,
    /// From a cell to the one below it.
    stride: usize,
    margin: usize,
    /// 2^64 over the stride, rounded up. Multiplying by it is quicker than dividing.
    reciprocal: u64,
}

impl Frame {
    /// A frame for moves in `directions`, and what each adds to a place. A direction that leaves
    /// the grid from every cell is dropped, so that a thin grid needs no wide margin.
    pub fn new(bounds: Bounds, directions: &[Direction]) -> (Self, Vec<i32>) {
        let mut usable = Vec::new();
        let mut margin_rows = 0;
        let mut gap = 0;
        for way in directions {
            let reach = Pos::new(way.down.unsigned_abs() as _, way.right.unsigned_abs() as _);
            if bounds.contains(reach) {
                usable.push(way);
                (margin_rows, gap) = (reach.row.max(margin_rows), reach.column.max(gap));
            }
        }
        // A stride of 1 would have no reciprocal.
        let stride = (bounds.columns + gap).max(2);
        let margin = margin_rows * stride + gap;
        let places = bounds.rows * stride + 2 * margin;
        assert!(places <= i32::MAX as usize, "the grid is too large");
        let offset = |way: &Direction| way.down * stride as i32 + way.right;
        let frame = Self {
            bounds,
            stride,
            margin,
            reciprocal: u64::MAX / stride as u64 + 1,
        };
        (frame, usable.into_iter().map(offset).collect())
    }

    /// The flat copy: `code(cell)` for each cell, and 0 in the gaps and the margins.
    pub fn copy<T>(&self, grid: &Grid<T>, mut code: impl FnMut(&T) -> u8) -> Vec<u8> {
        let mut codes = vec![0; grid.rows() * self.stride + 2 * self.margin];
        for (row, cells) in grid.cells.chunks(grid.columns().max(1)).enumerate() {
            let slots = &mut codes[self.margin + row * self.stride..];
            for (slot, cell) in slots.iter_mut().zip(cells) {
                *slot = code(cell);
            }
        }
        codes
    }

    /// Panics if `at` is off the grid.
    #[inline]
    pub fn place(&self, at: Pos) -> Place {
        let index = self.bounds.index_of(at);
        (self.margin + index + at.row * (self.stride - self.bounds.columns)) as Place
    }

    #[inline]
    pub fn pos(&self, place: Place) -> Pos {
        let index = place as usize - self.margin;
        let row = ((index as u128 * u128::from(self.reciprocal)) >> 64) as usize;
        Pos::new(row, index - row * self.stride)
    }
}
