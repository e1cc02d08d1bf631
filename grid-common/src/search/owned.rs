//! Lets a search's `moves` give references, as a list of edges does.

/// A `T` or a reference to one. Unlike `Borrow`, it clones only what is borrowed.
pub trait IntoOwned<T> {
    fn into_owned(self) -> T;
}

impl<T> IntoOwned<T> for T {
    fn into_owned(self) -> T {
        self
    }
}

impl<T: Clone> IntoOwned<T> for &T {
    fn into_owned(self) -> T {
        self.clone()
    }
}
