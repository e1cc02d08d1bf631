//! A tuple of spaces, whose states have a value from each.

use super::ranges::outside;
use super::space::{Numbering, Space};
use std::collections::BTreeMap;
use std::fmt::Debug;

/// Numbers a tuple with a digit for each of its `N` parts. A part's count is that digit's base.
#[derive(Clone)]
pub struct Digits<Parts, const N: usize> {
    parts: Parts,
    bases: [u64; N],
    count: u64,
    /// Where the bases' product is too large for a `u64`, states are numbered as they turn up.
    in_order: Option<BTreeMap<[u64; N], u64>>,
}

impl<Parts, const N: usize> Digits<Parts, N> {
    fn new(parts: Parts, bases: [u64; N]) -> Self {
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

    #[cold]
    fn number_in_order(&mut self, digits: [u64; N]) -> u64 {
        let in_order = self.in_order.get_or_insert_with(BTreeMap::new);
        let number = *in_order.entry(digits).or_insert(self.count);
        self.count = in_order.len() as u64;
        number
    }
}

/// Each part must have its numbers from the start. Only such numberings are `Debug`.
macro_rules! tuple_space {
    ($length:literal: $($value:ident $part:ident $field:tt),+) => {
        impl<$($value: Copy + Debug, $part: Space<$value>),+> Space<($($value),+)> for ($($part),+)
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

        impl<$($value: Copy + Debug, $part: Numbering<$value> + Debug),+> Numbering<($($value),+)>
            for Digits<($($part),+), $length>
        {
            fn count(&self) -> u64 {
                self.count
            }

            fn find(&self, state: &($($value),+)) -> Option<u64> {
                let digits = [$(self.parts.$field.find(&state.$field)?),+];
                match &self.in_order {
                    None => Some(self.join(digits)),
                    Some(in_order) => in_order.get(&digits).copied(),
                }
            }

            #[inline(always)] // This is a search's inner loop.
            fn number(&mut self, &state: &($($value),+)) -> u64 {
                let digits = [$(match self.parts.$field.find(&state.$field) {
                    Some(digit) => digit,
                    None => outside(state, &self.parts),
                }),+];
                match self.in_order {
                    None => self.join(digits),
                    // Passing a copy lets the digits stay in registers on the usual path.
                    Some(_) => self.number_in_order([$(digits[$field]),+]),
                }
            }
        }
    };
}
tuple_space!(2: A P 0, B Q 1);
tuple_space!(3: A P 0, B Q 1, C R 2);
tuple_space!(4: A P 0, B Q 1, C R 2, D S 3);
tuple_space!(5: A P 0, B Q 1, C R 2, D S 3, E T 4);
