//! A priority queue for small costs, in which the least cost never falls.

use std::mem::swap;

/// The room that an emptied bucket may keep. Without a limit, each would keep its peak.
pub const SPARE_ITEMS: usize = 1 << 14;

/// Bucket `extra` has the items that cost `extra` more than the last batch. There are only as many
/// buckets as the costs need, so that an emptied one is used again while it is still in the cache.
pub struct Buckets<T>(Vec<Vec<T>>);

impl<T> Buckets<T> {
    pub fn new() -> Self {
        Self(vec![Vec::new()])
    }

    #[inline]
    pub fn push(&mut self, extra: usize, item: T) {
        if extra >= self.0.len() {
            self.0.resize_with(extra + 1, Vec::new);
        }
        self.0[extra].push(item);
    }

    /// The least extra cost of any item. O(buckets).
    pub fn least(&self) -> Option<usize> {
        self.0.iter().position(|bucket| !bucket.is_empty())
    }

    /// Replaces `batch` with the items that cost `extra` more, if any. None may cost less.
    /// O(buckets).
    pub fn move_on(&mut self, extra: usize, batch: &mut Vec<T>) {
        if extra < self.0.len() {
            self.0.rotate_left(extra);
        }
        batch.clear();
        batch.shrink_to(SPARE_ITEMS);
        swap(batch, &mut self.0[0]);
    }
}
