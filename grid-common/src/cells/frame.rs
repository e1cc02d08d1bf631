//! A flat copy of a grid with a closed gap after each row, on which a move is one addition.

use crate::grid::Bounds;
use crate::{Direction, Grid, Pos};

/// A cell's index in the flat copy. Half a `usize` keeps queues small.
pub(super) type Place = u32;

/// Where each cell lies in the flat copy. No move can jump the gap between two rows, so one that
/// leaves the grid ends in a gap or outside the copy.
pub(super) struct Frame {
    pub bounds: Bounds,
    /// From a cell to the one below it.
    stride: usize,
    /// 2^64 over the stride, rounded up. Multiplying by it is quicker than dividing.
    reciprocal: u64,
}

impl Frame {
    /// A frame for moves in `directions`, and what each adds to a place. A direction that leaves
    /// the grid from every cell is dropped, so that a thin grid needs no wide gap.
    pub fn new(bounds: Bounds, directions: &[Direction]) -> (Self, Vec<i32>) {
        let reach =
            |way: &Direction| Pos::new(way.down.unsigned_abs() as _, way.right.unsigned_abs() as _);
        let usable = directions.iter().filter(|way| bounds.contains(reach(way)));
        let gap = usable.clone().map(|way| reach(way).column).max();
        // A stride of 1 would have no reciprocal.
        let stride = (bounds.columns + gap.unwrap_or(0)).max(2);
        assert!(bounds.rows * stride < 1 << 31, "the grid is too large");
        let offsets = usable.map(|way| way.down * stride as i32 + way.right);
        let reciprocal = u64::MAX / stride as u64 + 1;
        (
            Self {
                bounds,
                stride,
                reciprocal,
            },
            offsets.collect(),
        )
    }

    /// The flat copy: `code(cell)` for each cell, and 0 in the gaps.
    pub fn copy<T>(&self, grid: &Grid<T>, mut code: impl FnMut(&T) -> u8) -> Vec<u8> {
        let mut codes = vec![0; grid.rows() * self.stride];
        for (row, cells) in grid.cells.chunks(grid.columns().max(1)).enumerate() {
            for (slot, cell) in codes[row * self.stride..].iter_mut().zip(cells) {
                *slot = code(cell);
            }
        }
        codes
    }

    /// Panics if `at` is off the grid.
    #[inline]
    pub fn place(&self, at: Pos) -> Place {
        (self.bounds.index_of(at) + at.row * (self.stride - self.bounds.columns)) as Place
    }

    #[inline]
    pub fn pos(&self, place: Place) -> Pos {
        let row = ((place as u128 * self.reciprocal as u128) >> 64) as usize;
        Pos::new(row, place as usize - row * self.stride)
    }
}
