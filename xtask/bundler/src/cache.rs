//! Names for the work that one run leaves for the next.

use std::hash::{DefaultHasher, Hash, Hasher};

/// A short name for `inputs`. What is kept goes by the contents of its inputs, never by a date.
pub fn key(inputs: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    inputs.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}
