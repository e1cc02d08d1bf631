//! A tuple of spaces, whose states have a value from each.

use super::ranges::outside;
use super::space::{Numbering, Space};
use std::collections::BTreeMap;
use std::fmt::Debug;

/// A tuple of `N` numberings, one for each part of a state.
pub trait Parts<S, const N: usize>: Clone + Debug {
    /// The number of each part of `state`, unless one is outside its space.
    fn digits(&self, state: &S) -> Option<[u64; N]>;
}

/// Numbers a tuple with a digit for each of its `N` parts. A part's count is that digit's base.
#[derive(Clone)]
pub struct Digits<P, const N: usize> {
    parts: P,
    bases: [u64; N],
    count: u64,
    /// Where the bases' product is too large for a `u64`, states are numbered as they turn up.
    in_order: Option<BTreeMap<[u64; N], u64>>,
}

impl<P, const N: usize> Digits<P, N> {
    fn new(parts: P, bases: [u64; N]) -> Self {
        let product = bases.into_iter().fold(1, u64::saturating_mul);
        let is_too_large = product == u64::MAX;
        Self {
            parts,
            bases,
            count: if is_too_large { 0 } else { product },
            in_order: is_too_large.then(BTreeMap::new),
        }
    }

    #[inline]
    fn join(&self, digits: [u64; N]) -> u64 {
        (0..N).fold(0, |number, part| number * self.bases[part] + digits[part])
    }

    /// All that is rare is in this one call, which keeps a search's inner loop short.
    #[cold]
    #[inline(never)]
    fn number_in_order<S: Debug>(&mut self, state: &S) -> u64
    where
        P: Parts<S, N>,
    {
        let digits = self.parts.digits(state);
        let digits = digits.unwrap_or_else(|| outside(state, &self.parts));
        let in_order = self.in_order.get_or_insert_with(BTreeMap::new);
        let number = *in_order.entry(digits).or_insert(self.count);
        self.count = in_order.len() as u64;
        number
    }
}

impl<S: Debug, P: Parts<S, N>, const N: usize> Numbering<S> for Digits<P, N> {
    fn count(&self) -> u64 {
        self.count
    }

    fn find(&self, state: &S) -> Option<u64> {
        let digits = self.parts.digits(state)?;
        match &self.in_order {
            None => Some(self.join(digits)),
            Some(in_order) => in_order.get(&digits).copied(),
        }
    }

    // With `#[inline]`, a loop over four moves would be too long for the compiler to unroll.
    fn number(&mut self, state: &S) -> u64 {
        match self.parts.digits(state) {
            Some(digits) if self.in_order.is_none() => self.join(digits),
            _ => self.number_in_order(state),
        }
    }
}

/// Each part must have its numbers from the start. Only such numberings are `Debug`.
macro_rules! tuple_space {
    ($length:literal: $($value:ident $part:ident $field:tt),+) => {
        impl<$($value: Debug, $part: Space<$value>),+> Space<($($value),+)> for ($($part),+)
        where
            $($part::Numbering: Debug),+
        {
            type Numbering = Digits<($($part::Numbering),+), $length>;

            fn numbering(&self) -> Self::Numbering {
                let parts = ($(self.$field.numbering()),+);
                let bases = [$(parts.$field.count()),+];
                Digits::new(parts, bases)
            }
        }

        impl<$($value, $part: Numbering<$value> + Debug),+> Parts<($($value),+), $length>
            for ($($part),+)
        {
            #[inline(always)] // This is a search's inner loop.
            fn digits(&self, state: &($($value),+)) -> Option<[u64; $length]> {
                Some([$(self.$field.find(&state.$field)?),+])
            }
        }
    };
}
tuple_space!(2: A P 0, B Q 1);
tuple_space!(3: A P 0, B Q 1, C R 2);
tuple_space!(4: A P 0, B Q 1, C R 2, D S 3);
tuple_space!(5: A P 0, B Q 1, C R 2, D S 3, E T 4);
