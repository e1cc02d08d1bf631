//! Printing values by their type.

use crate::{digits, Grid, Map, Output, Result};
use std::borrow::Cow;
use std::fmt::{Arguments, Display};

/// What [`Output::print`] can print: any integer or float, a `char`, a string, `format_args!`,
/// and tuples, slices, arrays and vectors of them with spaces between. A [`Map`] prints as it was
/// read, and a [`Grid`] as a line of values for each row.
/// For any other `Display`, see [`Shown`].
///
/// ```
/// # use grid_common::*;
/// struct Vertex(usize);
///
/// impl Printable for Vertex {
///     fn print_to(&self, output: &mut Output) -> Result<()> {
///         (self.0 + 1).print_to(output)
///     }
/// }
/// let printed = run_on_text("", |_, output| output.print([Vertex(0), Vertex(4)]))?;
/// assert_eq!(printed, "1 5\n");
/// # Ok::<(), grid_common::Error>(())
/// ```
pub trait Printable {
    /// Prints the value, with no line end after it.
    fn print_to(&self, output: &mut Output) -> Result<()>;
}

/// Makes any `Display`, such as a modular integer, [`Printable`].
///
/// ```
/// use grid_common::Shown;
///
/// let printed = grid_common::run_on_text("", |_, output| {
///     output.print((1, Shown(true)))?;
///     output.print_all([true, false].map(Shown))
/// })?;
/// assert_eq!(printed, "1 true\ntrue false\n");
/// # Ok::<(), grid_common::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Shown<T>(pub T);

impl Output {
    /// Prints `values` with spaces between, then a line end.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| {
    ///     output.print(&[3, 1, 2])?;
    ///     output.print((5, "apples"))
    /// })?;
    /// assert_eq!(printed, "3 1 2\n5 apples\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline]
    pub fn print(
        &mut self,
        values: impl Printable, // For a type with only `Display`, use `line(x)` or `Shown(x)`.
    ) -> Result<()> {
        values.print_to(self)?;
        self.bytes(b"\n")
    }

    /// Like [`print`](Self::print), for the values of an iterator or any collection.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| output.print_all(1..=3))?;
    /// assert_eq!(printed, "1 2 3\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn print_all(
        &mut self,
        values: impl IntoIterator<Item = impl Printable>, // For only `Display`, add `.map(Shown)`.
    ) -> Result<()> {
        self.separated(values, b' ')?;
        self.bytes(b"\n")
    }

    /// Prints each of `rows` on a line of its own, as [`print`](Self::print) does.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| output.lines([(1, 2), (2, 3)]))?;
    /// assert_eq!(printed, "1 2\n2 3\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn lines(
        &mut self,
        rows: impl IntoIterator<Item = impl Printable>, // For only `Display`, add `.map(Shown)`.
    ) -> Result<()> {
        rows.into_iter().try_for_each(|row| self.print(row))
    }

    /// Prints `Yes` or `No`, and a line end.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| output.yes_no(2 + 2 == 4))?;
    /// assert_eq!(printed, "Yes\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn yes_no(&mut self, answer: bool) -> Result<()> {
        self.print(if answer { "Yes" } else { "No" })
    }

    /// Prints `YES` or `NO`, and a line end.
    ///
    /// ```
    /// let printed = grid_common::run_on_text("", |_, output| output.yes_no_upper(2 + 2 == 5))?;
    /// assert_eq!(printed, "NO\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn yes_no_upper(&mut self, answer: bool) -> Result<()> {
        self.print(if answer { "YES" } else { "NO" })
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
}

// A bundle keeps all that one macro call makes, so each call makes what is used together.

macro_rules! printable_integers {
    ($($integer:ty)*) => {$(
        impl Printable for $integer {
            #[inline]
            fn print_to(&self, output: &mut Output) -> Result<()> {
                if self.lt(&0) {
                    output.bytes(b"-")?;
                }
                output.bytes(digits::spell(self.abs_diff(0) as u64, &mut [0; 20]))
            }
        }
    )*};
}
printable_integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);

impl Printable for u128 {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        write!(output, "{self}")
    }
}

impl Printable for i128 {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        write!(output, "{self}")
    }
}

/// Adding 0 changes only -0, which is what an empty sum gives.
impl Printable for f64 {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        write!(output, "{}", self + 0.0)
    }
}

impl Printable for f32 {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        write!(output, "{}", self + 0.0)
    }
}

impl Printable for char {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        write!(output, "{self}")
    }
}

impl Printable for Arguments<'_> {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.write_fmt(*self)
    }
}

impl Printable for str {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.bytes(self.as_bytes())
    }
}

impl Printable for String {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.bytes(self.as_bytes())
    }
}

impl Printable for Cow<'_, str> {
    fn print_to(&self, output: &mut Output) -> Result<()> {
        output.bytes(self.as_bytes())
    }
}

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

macro_rules! printable_tuple {
    ($($part:ident $index:tt)*) => {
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
    };
}
printable_tuple!(B 1);
printable_tuple!(B 1 C 2);
printable_tuple!(B 1 C 2 D 3);
printable_tuple!(B 1 C 2 D 3 E 4);
printable_tuple!(B 1 C 2 D 3 E 4 F 5);
printable_tuple!(B 1 C 2 D 3 E 4 F 5 G 6);
printable_tuple!(B 1 C 2 D 3 E 4 F 5 G 6 H 7);
