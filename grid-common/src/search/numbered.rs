//! The spaces that number all their states: a range, and a tuple with a range for each part.

use super::numbering::{Integer, Numbering, Part, Span};
use super::space::{Layout, Space};
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Range, RangeInclusive};

/// The layout with one layer, in which a state's index is its number.
#[derive(Clone)]
pub struct Numbered<N>(N);

impl<S: Copy + Eq + Hash + Debug, N: Numbering<S>> Layout<S> for Numbered<N> {
    type Key = S;
    type Layer = ();

    fn key(&self, state: &S) -> S {
        *state
    }

    fn address(&self, state: &S) -> Option<((), usize)> {
        Some(((), self.0.number(state)?))
    }

    fn layer_length(&self) -> usize {
        self.0.count()
    }

    fn check(&self, state: &S) {
        let space = &self.0;
        assert!(space.has(state), "the state {state:?} is outside {space:?}");
    }
}

impl<S: Integer> Space<S> for Range<S> {
    type Layout = Numbered<Span>;

    fn layout(&self) -> Self::Layout {
        Numbered(self.numbering())
    }
}

impl<S: Integer> Space<S> for RangeInclusive<S> {
    type Layout = Numbered<Span>;

    fn layout(&self) -> Self::Layout {
        Numbered(self.numbering())
    }
}

/// A tuple's number has a digit for each part, and each part's count is that digit's base.
macro_rules! tuple_space {
    ($($value:ident $part:ident $field:tt),+) => {
        impl<$($value: Copy + Eq + Hash + Debug, $part: Part<$value>),+> Space<($($value),+)>
            for ($($part),+)
        {
            type Layout = Numbered<($($part::Numbering),+)>;

            fn layout(&self) -> Self::Layout {
                Numbered(($(self.$field.numbering()),+))
            }
        }

        impl<$($value, $part: Numbering<$value>),+> Numbering<($($value),+)> for ($($part),+) {
            fn count(&self) -> usize {
                1usize$(.saturating_mul(self.$field.count()))+
            }

            #[inline]
            fn number(&self, state: &($($value),+)) -> Option<usize> {
                let mut number = 0usize;
                $(
                    number = number.wrapping_mul(self.$field.count());
                    number = number.wrapping_add(self.$field.number(&state.$field)?);
                )+
                Some(number)
            }

            fn has(&self, state: &($($value),+)) -> bool {
                $(self.$field.has(&state.$field))&&+
            }
        }
    };
}

tuple_space!(A P 0, B Q 1);
tuple_space!(A P 0, B Q 1, C R 2);
tuple_space!(A P 0, B Q 1, C R 2, D S 3);
tuple_space!(A P 0, B Q 1, C R 2, D S 3, E T 4);
