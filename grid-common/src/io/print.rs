//! Printing values by their type.

use super::{digits, Map, Output, Result};
use crate::Grid;
use std::borrow::Cow;
use std::fmt::{Arguments, Display};

/// What [`Output::print`] can print: any integer or float, a `char`, a string, `format_args!`,
/// and tuples, slices, arrays and vectors of them with spaces between. A [`Map`] prints as it was
/// read, and a [`Grid`] as a line of values for each row.
/// For any other `Display`, see [`Shown`].
///
/// ```no_run
/// # use grid_common::*;
/// struct Vertex(usize);
///
/// impl Printable for Vertex {
///     fn print_to(&self, output: &mut Output) -> Result<()> {
///         (self.0 + 1).print_to(output)
///     }
/// }
/// # run(|_, output|
/// output.print([Vertex(0), Vertex(4)]) // 1 5
/// # );
/// ```
pub trait Printable {
    /// Prints the value, with no line end after it.
    fn print_to(&self, output: &mut Output) -> Result<()>;
}

/// Makes any `Display`, such as a modular integer, [`Printable`].
///
/// ```no_run
/// use grid_common::Shown;
///
/// # grid_common::run(|_, output| {
/// output.print((1, Shown(true)))?; // 1 true
/// output.print_all([true, false].map(Shown))?; // true false
/// # Ok(()) });
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shown<T>(pub T);

impl Output {
    /// Prints `values` with spaces between, then a line end.
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// output.print(&[3, 1, 2])?; // 3 1 2
    /// output.print((5, "apples"))?; // 5 apples
    /// # Ok(()) });
    /// ```
    #[inline]
    pub fn print(&mut self, values: impl Printable) -> Result<()> {
        values.print_to(self)?;
        self.bytes(b"\n")
    }

    /// Like [`print`](Self::print), for the values of an iterator or any collection.
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// output.print_all((0..3).map(|vertex| vertex + 1))?; // 1 2 3
    /// # Ok(()) });
    /// ```
    pub fn print_all(&mut self, values: impl IntoIterator<Item = impl Printable>) -> Result<()> {
        self.separated(values, b' ')?;
        self.bytes(b"\n")
    }

    /// Prints each of `rows` on a line of its own, as [`print`](Self::print) does.
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// output.lines([(1, 2), (2, 3)])?; // 1 2, then 2 3
    /// # Ok(()) });
    /// ```
    pub fn lines(&mut self, rows: impl IntoIterator<Item = impl Printable>) -> Result<()> {
        rows.into_iter().try_for_each(|row| self.print(row))
    }

    /// Prints `Yes` or `No`, and a line end.
    ///
    /// ```no_run
    /// # grid_common::run(|_, output| {
    /// output.yes_no(2 + 2 == 4)?; // Yes
    /// # Ok(()) });
    /// ```
    pub fn yes_no(&mut self, answer: bool) -> Result<()> {
        self.print(if answer { "Yes" } else { "No" })
    }

    fn separated(
        &mut self,
        values: impl IntoIterator<Item = impl Printable>,
        separator: u8,
    ) -> Result<()> {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.bytes(&[separator])?;
            }
            value.print_to(self)?;
        }
        Ok(())
    }

    #[inline]
    fn integer(&mut self, number: impl TryInto<i128> + Display + Copy) -> Result<()> {
        // std prints the few numbers that need more than 64 bits.
        let wide = number.try_into().unwrap_or(i128::MAX);
        let magnitude = match u64::try_from(wide.unsigned_abs()) {
            Ok(magnitude) => magnitude,
            Err(_) => return write!(self, "{number}"),
        };
        self.append(|buffer| {
            if wide < 0 {
                buffer.push(b'-');
            }
            digits::append(buffer, magnitude);
        })
    }

    #[inline]
    pub(super) fn bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.append(|buffer| buffer.extend_from_slice(bytes))
    }
}

/// Makes each of some types print as the closure says.
macro_rules! printable {
    ($($type:ty),* => |$value:ident, $output:ident| $print:expr) => {$(
        impl Printable for $type {
            #[inline]
            fn print_to(&self, $output: &mut Output) -> Result<()> {
                let $value = self;
                $print
            }
        }
    )*};
}

printable!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => |number, output| {
    output.integer(*number)
});
// Adding 0 changes only -0, which is what an empty sum gives.
printable!(f32, f64 => |number, output| write!(output, "{}", number + 0.0));
printable!(char, Arguments<'_> => |value, output| write!(output, "{value}"));
printable!(str, String, Cow<'_, str> => |text, output| output.bytes(text.as_bytes()));

// This is apart from the macro, because a bundle keeps all that one call of it makes.
impl Printable for Map {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        write!(output, "{self}")
    }
}

impl<T: Display> Printable for Shown<T> {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        write!(output, "{}", self.0)
    }
}

impl<T: Printable + ?Sized> Printable for &T {
    #[inline]
    fn print_to(&self, output: &mut Output) -> Result<()> {
        T::print_to(self, output)
    }
}

impl<T: Printable> Printable for [T] {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.separated(self, b' ')
    }
}

impl<T: Printable, const N: usize> Printable for [T; N] {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.separated(self, b' ')
    }
}

impl<T: Printable> Printable for Vec<T> {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.separated(self, b' ')
    }
}

impl<T: Printable> Printable for Grid<T> {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.separated(self.cells.chunks(self.columns().max(1)), b'\n')
    }
}

macro_rules! printable_tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<A: Printable, $($part: Printable),*> Printable for (A, $($part),*) {
            #[inline]
            fn print_to(&self, output: &mut Output) -> Result<()> {
                self.0.print_to(output)?;
                $(
                    output.bytes(b" ")?;
                    self.$index.print_to(output)?;
                )*
                Ok(())
            }
        }
    )*};
}
printable_tuples! {
    (B 1)
    (B 1 C 2)
    (B 1 C 2 D 3)
    (B 1 C 2 D 3 E 4)
    (B 1 C 2 D 3 E 4 F 5)
    (B 1 C 2 D 3 E 4 F 5 G 6)
    (B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}
