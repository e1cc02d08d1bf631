//! A bundle's errors. A judge shows them to nobody, so they only say what was expected.
//! Each method has a fuller namesake in `local`.

use crate::{Error, Input, Map};
use std::fmt::Display;

impl Input {
    pub(super) fn bad_value(&mut self, what: &str, rule: &dyn Display) -> Error {
        Error::new(format!("expected {what} ({rule})"))
    }

    pub(super) fn unexpected(&mut self, expected: &str) -> Error {
        Error::new(format!("expected {expected}"))
    }

    pub(super) fn bad_size(&mut self, _: (usize, usize)) -> Error {
        self.unexpected("a map of another size")
    }

    pub(super) fn bad_cell(&mut self, _: usize, _: (usize, usize), _: &[u8]) -> Error {
        self.unexpected("a cell")
    }
}

impl Map {
    pub(super) fn bad_mark(&self, mark: u8, _: Option<usize>) -> Error {
        Error::new(format!("expected one `{}`", mark as char))
    }
}
