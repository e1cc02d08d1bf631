//! The spaces that list their states: a range of integers, and a list of directions.

use super::space::{Numbering, Space};
use crate::Direction;
use std::fmt::{self, Debug};
use std::ops::{Range, RangeInclusive};

/// An integer of up to 64 bits, or a `bool`.
pub trait Integer: Copy + Debug {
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

impl<S: Integer> Space<S> for Range<S> {
    type Numbering = Span;

    fn numbering(&self) -> Span {
        Span::new(self.start.widen()..self.end.widen())
    }
}

impl<S: Integer> Space<S> for RangeInclusive<S> {
    type Numbering = Span;

    fn numbering(&self) -> Span {
        Span::new(self.start().widen()..self.end().widen() + 1)
    }
}

/// Numbers the integers of a range from its start.
#[derive(Clone)]
pub struct Span {
    range: Range<i128>,
    count: u64,
}

impl Span {
    fn new(range: Range<i128>) -> Self {
        let count = (range.end - range.start).clamp(0, u64::MAX.into()) as u64;
        Self { range, count }
    }
}

impl<S: Integer> Numbering<S> for Span {
    #[inline]
    fn count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn find(&self, state: &S) -> Option<u64> {
        // A state before the start wraps around to beyond the end. The slower second test is for
        // the last of 2^64 integers, which is one more than the count can tell.
        let number = (state.widen() - self.range.start) as u64;
        (number < self.count || self.range.contains(&state.widen())).then_some(number)
    }

    #[inline]
    fn number(&mut self, state: &S) -> u64 {
        self.find(state).unwrap_or_else(|| outside(*state, self))
    }
}

impl Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.range.fmt(f)
    }
}

impl Space<Direction> for [Direction] {
    type Numbering = Directions;

    fn numbering(&self) -> Directions {
        let mut guesses = [0; 64];
        for (number, direction) in self.iter().enumerate() {
            guesses[low_bits(direction)] = number;
        }
        let list = self.to_vec();
        Directions { list, guesses }
    }
}

impl<const N: usize> Space<Direction> for [Direction; N] {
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
fn low_bits(direction: &Direction) -> usize {
    ((direction.down & 7) << 3 | direction.right & 7) as usize
}

impl Numbering<Direction> for Directions {
    #[inline]
    fn count(&self) -> u64 {
        self.list.len() as u64
    }

    #[inline]
    fn find(&self, direction: &Direction) -> Option<u64> {
        let guess = self.guesses[low_bits(direction)];
        if self.list.get(guess) == Some(direction) {
            return Some(guess as u64);
        }
        Some(self.list.iter().position(|known| known == direction)? as u64)
    }

    fn number(&mut self, direction: &Direction) -> u64 {
        self.find(direction)
            .unwrap_or_else(|| outside(direction, self))
    }
}

impl Debug for Directions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.list.fmt(f)
    }
}

#[cold]
pub fn outside(state: impl Debug, space: &dyn Debug) -> ! {
    panic!("the state {state:?} is outside {space:?}")
}
