//! Numbering from 0 all the values that one part of a state can have.

use crate::grid::Bounds;
use crate::{Direction, Grid, Map, Pos};
use std::fmt::{self, Debug};
use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

/// What lists the values `S` of one part of a state: a range, a grid or some directions.
pub trait Part<S> {
    type Numbering: Numbering<S>;

    fn numbering(&self) -> Self::Numbering;
}

/// Gives each value a number below the count. Its `Debug` names the values in a panic.
pub trait Numbering<S>: Clone + Debug {
    /// `usize::MAX` stands for that many or more, and then the numbers mean nothing.
    fn count(&self) -> usize;

    /// `None` if `value` is not among them, or is too far along for a `usize`.
    fn number(&self, value: &S) -> Option<usize>;

    fn has(&self, value: &S) -> bool {
        self.number(value).is_some()
    }
}

impl<S, P: Part<S> + ?Sized> Part<S> for &P {
    type Numbering = P::Numbering;

    fn numbering(&self) -> P::Numbering {
        P::numbering(self)
    }
}

/// An integer of up to 64 bits, or a `bool`.
pub trait Integer: Copy + Eq + Hash + Debug {
    fn widen(self) -> i128;
}

macro_rules! integers {
    ($($type:ty)+) => {$(
        impl Integer for $type {
            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }
        }
    )+};
}

integers!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

/// Numbers the integers of a range.
#[derive(Clone)]
pub struct Span {
    range: Range<i128>,
    count: usize,
}

impl Span {
    fn new(range: Range<i128>) -> Self {
        let count = (range.end - range.start).clamp(0, usize::MAX as i128) as usize;
        Self { range, count }
    }
}

impl<S: Integer> Part<S> for Range<S> {
    type Numbering = Span;

    fn numbering(&self) -> Span {
        Span::new(self.start.widen()..self.end.widen())
    }
}

impl<S: Integer> Part<S> for RangeInclusive<S> {
    type Numbering = Span;

    fn numbering(&self) -> Span {
        Span::new(self.start().widen()..self.end().widen() + 1)
    }
}

impl<S: Integer> Numbering<S> for Span {
    fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn number(&self, value: &S) -> Option<usize> {
        // A value before the start wraps around to beyond the end.
        let offset = (value.widen() - self.range.start) as u64;
        (offset < self.count as u64).then_some(offset as usize)
    }

    fn has(&self, value: &S) -> bool {
        self.range.contains(&value.widen())
    }
}

impl Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.range.fmt(f)
    }
}

impl<T> Part<Pos> for Grid<T> {
    type Numbering = Bounds;

    fn numbering(&self) -> Bounds {
        self.bounds
    }
}

impl Part<Pos> for Map {
    type Numbering = Bounds;

    fn numbering(&self) -> Bounds {
        self.bounds
    }
}

impl Numbering<Pos> for Bounds {
    #[inline]
    fn count(&self) -> usize {
        self.rows * self.columns
    }

    #[inline]
    fn number(&self, &at: &Pos) -> Option<usize> {
        self.contains(at).then(|| self.index_of(at))
    }
}

impl Part<Direction> for [Direction] {
    type Numbering = Directions;

    fn numbering(&self) -> Directions {
        let mut guesses = [0; 64];
        for (number, &direction) in self.iter().enumerate() {
            guesses[low_bits(direction)] = number;
        }
        let list = self.to_vec();
        Directions { list, guesses }
    }
}

impl<const N: usize> Part<Direction> for [Direction; N] {
    type Numbering = Directions;

    fn numbering(&self) -> Directions {
        self[..].numbering()
    }
}

/// Numbers directions by their place in a list.
#[derive(Clone)]
pub struct Directions {
    list: Vec<Direction>,
    /// The number of a direction with these [`low_bits`]. A search of the list would end at a
    /// place that the processor cannot predict, so it is left for the long moves that collide.
    guesses: [usize; 64],
}

#[inline]
fn low_bits(direction: Direction) -> usize {
    ((direction.down & 7) << 3 | direction.right & 7) as usize
}

impl Numbering<Direction> for Directions {
    #[inline]
    fn count(&self) -> usize {
        self.list.len()
    }

    #[inline]
    fn number(&self, direction: &Direction) -> Option<usize> {
        let guess = self.guesses[low_bits(*direction)];
        if self.list.get(guess) == Some(direction) {
            return Some(guess);
        }
        self.list.iter().position(|known| known == direction)
    }
}

impl Debug for Directions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.list.fmt(f)
    }
}
