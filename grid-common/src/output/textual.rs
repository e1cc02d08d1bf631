//! Printing bytes and characters as the text that they spell.

use crate::{Grid, Map, Output, Result};

/// What [`Output::text`] can print.
pub trait Textual {
    /// What stands between two of these: nothing between letters, and a line end between rows.
    const SEPARATOR: &'static [u8] = b"\n";

    fn append_to(&self, text: &mut Vec<u8>);
}

impl Output {
    /// Prints bytes or `char`s as text, then a line end. A [`Grid`] of either, or a vector of
    /// rows, gets a line a row. Bytes go out as they are, in whatever encoding.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("stop", |input, output| {
    ///     let mut word: Vec<u8> = input.read()?;
    ///     word.reverse();
    ///     output.text(&word)?;
    ///     output.text(&grid_common::Grid::filled((2, 3), '#'))
    /// })?;
    /// assert_eq!(printed, "pots\n###\n###\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn text(&mut self, text: impl Textual) -> Result<()> {
        let mut bytes = Vec::new();
        text.append_to(&mut bytes);
        self.bytes(&bytes)?;
        self.bytes(b"\n")
    }
}

impl Textual for u8 {
    const SEPARATOR: &'static [u8] = b"";

    #[inline]
    fn append_to(&self, text: &mut Vec<u8>) {
        text.push(*self);
    }
}

impl Textual for char {
    const SEPARATOR: &'static [u8] = b"";

    #[inline]
    fn append_to(&self, text: &mut Vec<u8>) {
        text.extend(self.encode_utf8(&mut [0; 4]).bytes());
    }
}

impl<T: Textual + ?Sized> Textual for &T {
    const SEPARATOR: &'static [u8] = T::SEPARATOR;

    fn append_to(&self, text: &mut Vec<u8>) {
        T::append_to(self, text);
    }
}

impl<T: Textual> Textual for [T] {
    fn append_to(&self, text: &mut Vec<u8>) {
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                text.extend_from_slice(T::SEPARATOR);
            }
            item.append_to(text);
        }
    }
}

impl<T: Textual, const N: usize> Textual for [T; N] {
    fn append_to(&self, text: &mut Vec<u8>) {
        self[..].append_to(text);
    }
}

impl<T: Textual> Textual for Vec<T> {
    fn append_to(&self, text: &mut Vec<u8>) {
        self[..].append_to(text);
    }
}

impl<T: Textual> Textual for Grid<T> {
    fn append_to(&self, text: &mut Vec<u8>) {
        Vec::from_iter(self.all_rows()).append_to(text);
    }
}

impl Textual for Map {
    fn append_to(&self, text: &mut Vec<u8>) {
        Grid::append_to(self, text);
    }
}
