//! A value for each state's number, in time and memory that follow the states in use.

use std::mem::{replace, size_of, take};

/// Filling so many bytes of an array is quicker than finding a place for one scattered value.
const QUICK_BYTES: u64 = 512;
/// A scattered value takes about so many bytes, with the free places around it.
const SCATTERED_BYTES: u64 = 48;

/// A value for each number, which is `blank` until it is set.
///
/// The lowest numbers are indices of an array. Values beyond it are scattered over a short list,
/// until there are enough of them to pay for an array that holds them all.
pub struct Table<V> {
    pub blank: V,
    array: Vec<V>,
    /// Each `(number, value)` is at the first free place from where its number points. Number 0
    /// is always in the array, so here it marks a free place.
    scattered: Vec<(u64, V)>,
    scattered_count: usize,
    /// An array of more bytes than this must save memory as well as time.
    spare_bytes: u64,
}

impl<V: Clone> Table<V> {
    pub fn new(blank: V, spare_bytes: u64) -> Self {
        Self {
            array: vec![blank.clone(); 32],
            blank,
            scattered: Vec::new(),
            scattered_count: 0,
            spare_bytes,
        }
    }

    pub fn get(&self, number: u64) -> &V {
        if number < self.array.len() as u64 {
            return &self.array[number as usize];
        }
        let place = self.place(number);
        place.map_or(&self.blank, |place| &self.scattered[place].1)
    }

    /// The value of a `number` below `count`, to set.
    #[inline(always)] // This is a search's inner loop.
    pub fn slot(&mut self, number: u64, count: u64) -> &mut V {
        if number < self.array.len() as u64 {
            return &mut self.array[number as usize];
        }
        self.slot_beyond_array(number, count)
    }

    #[cold]
    fn slot_beyond_array(&mut self, number: u64, count: u64) -> &mut V {
        if self.array_pays(count) {
            self.array.resize(count as usize, self.blank.clone());
            for (number, value) in take(&mut self.scattered) {
                if number != 0 {
                    self.array[number as usize] = value;
                }
            }
            self.scattered_count = 0;
            return &mut self.array[number as usize];
        }
        if self.scattered_count >= self.scattered.len() / 5 * 4 {
            let free = vec![(0, self.blank.clone()); self.scattered.len() / 2 * 3 + 20];
            let entries = replace(&mut self.scattered, free).into_iter();
            for entry in entries.filter(|entry| entry.0 != 0) {
                let place = self.place(entry.0).unwrap();
                self.scattered[place] = entry;
            }
        }
        let place = self.place(number).unwrap();
        let (owner, value) = &mut self.scattered[place];
        self.scattered_count += usize::from(replace(owner, number) == 0);
        value
    }

    fn array_pays(&self, count: u64) -> bool {
        let bytes = |count: u64| count.saturating_mul(size_of::<V>() as u64);
        let is_small = bytes(count) <= self.spare_bytes;
        let worth = if is_small {
            QUICK_BYTES
        } else {
            SCATTERED_BYTES
        };
        bytes(count - self.array.len() as u64) <= worth * (self.scattered_count as u64 + 1)
    }

    /// Where `number` is among the scattered values, or else the free place that it would take.
    fn place(&self, number: u64) -> Option<usize> {
        let length = self.scattered.len();
        // The product's high half spreads the scrambled numbers evenly over the places.
        let mut place = ((u128::from(scramble(number)) * length as u128) >> 64) as usize;
        while ![number, 0].contains(&self.scattered.get(place)?.0) {
            place = if place + 1 < length { place + 1 } else { 0 };
        }
        Some(place)
    }
}

/// Lets every bit of `number` change both ends of the result. The factor is 2^64 over the golden
/// ratio, whose bits have no pattern.
#[inline]
pub fn scramble(number: u64) -> u64 {
    let product = u128::from(number) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
