//! Reading values by their type.

use super::blanks::is_blank;
use super::words::{parse, LENGTH_RULE};
use crate::{digits, Grid, Input, Pos, Result};
use std::str::FromStr;

/// What [`Input::read`] can read: any integer or float, a `char` that is a word by itself,
/// a word as a `String`, a `Vec<char>` or a `Vec<u8>`, and an array of them or a tuple of up to
/// eight. A `Vec<u8>` has the word's own bytes, in whatever encoding.
///
/// ```
/// # use grid_common::*;
/// struct Item { weight: u32, worth: u64 }
///
/// impl Readable for Item {
///     fn read_from(input: &mut Input) -> Result<Self> {
///         Ok(Self { weight: input.read()?, worth: input.read()? })
///     }
/// }
/// let items: Vec<Item> = Input::new("3 30\n4 50".as_bytes()).vec(2)?;
/// assert_eq!((items[1].weight, items[1].worth), (4, 50));
/// # Ok::<(), grid_common::Error>(())
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(input: &mut Input) -> Result<Self>;
}

impl Input {
    /// Reads a value of any [`Readable`] type. A number that does not fit is an error.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("3 -2.5\n10 20 30".as_bytes());
    /// let (count, factor): (usize, f64) = input.read()?;
    /// let heights: Vec<i64> = input.vec(count)?;
    /// assert_eq!((factor, heights), (-2.5, vec![10, 20, 30]));
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Reads `count` values, at most 100 million, however they are spread over lines.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("1 a\n2 b".as_bytes());
    /// assert_eq!(input.vec::<(u8, char)>(2)?, [(1, 'a'), (2, 'b')]);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        self.vec_with(count, T::read_from)
    }

    /// Like [`vec`](Self::vec), but each value comes from a call of `read`.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("1 2\n2 3".as_bytes());
    /// let edges = input.vec_with(2, |input| Ok((input.index(3)?, input.index(3)?)))?;
    /// assert_eq!(edges, [(0, 1), (1, 2)]);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn vec_with<T>(
        &mut self,
        count: usize,
        mut read: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        #[cfg(not(bundled))]
        self.check_count(count)?;
        if values.try_reserve_exact(count).is_err() {
            return Err(self.error(format!("there is no memory for {count} values")));
        }
        for _ in 0..count {
            values.push(read(self)?);
        }
        Ok(values)
    }

    /// Reads a grid of `(rows, columns)` values, row by row. With no rows or no columns, it is empty.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("1 2\n3 -4".as_bytes());
    /// let heights: Grid<i64> = input.table((2, 2))?;
    /// assert_eq!(heights[1], [3, -4]);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn table<T: Readable>(&mut self, size: (usize, usize)) -> Result<Grid<T>> {
        if size.0 > 0 && size.1 > 0 {
            self.check_size(size)?;
        }
        Ok(Grid::from_cells(size, self.vec(size.0 * size.1)?))
    }

    /// Reads a number from 1 to `count`, and gives it counted from 0.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("5 6".as_bytes());
    /// assert_eq!(input.index(5)?, 4);
    /// assert!(input.index(5).is_err());
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    #[inline]
    pub fn index(&mut self, count: usize) -> Result<usize> {
        Ok(self.up_to(count, "an index")? - 1)
    }

    /// Reads a row and a column of a grid of `(rows, columns)`, both counted from 1.
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("2 3".as_bytes());
    /// assert_eq!(input.position((2, 3))?, Pos::new(1, 2));
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn position(&mut self, (rows, columns): (usize, usize)) -> Result<Pos> {
        let row = self.up_to(rows, "a row")?;
        Ok(Pos::new(row - 1, self.up_to(columns, "a column")? - 1))
    }

    /// Reads a value, or gives `None` at `terminator` or at the end of the input.
    ///
    /// ```
    /// let mut input = grid_common::Input::new("1 2\n.#\n0 0".as_bytes());
    /// while let Some(size) = input.until((0, 0))? {
    ///     assert_eq!(input.grid(size, b".#")?.to_string(), ".#");
    /// }
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn until<T: Readable + PartialEq>(&mut self, terminator: T) -> Result<Option<T>> {
        if self.at_end()? {
            return Ok(None);
        }
        Ok(Some(self.read()?).filter(|value| *value != terminator))
    }

    /// Reads a count of cases, then calls `solve` that many times. It reads nothing beyond them,
    /// so it suits an interactive problem too.
    /// Where a judge's count cannot be trusted, read it and loop with [`at_end`](Self::at_end).
    ///
    /// ```
    /// let printed = grid_common::run_on_text("2\nab\nc d", |input, output| {
    ///     input.each_case(|input| output.print(input.line()?.len()))
    /// })?;
    /// assert_eq!(printed, "2\n3\n");
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn each_case(&mut self, mut solve: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let cases: usize = self.number("the number of cases")?;
        (0..cases).try_for_each(|_| solve(self))
    }

    /// Reads a number from 1 to `most`.
    #[inline]
    pub(super) fn up_to(&mut self, most: usize, what: &str) -> Result<usize> {
        let number = match self.plain_integer(false) {
            None => parse(self.next_word()?),
            plain => plain,
        };
        self.check_range(number, most, what)
    }

    /// Reads the usual integer in place: one between ASCII blanks that fits its type. Any other
    /// word is left for std's parser, which also finds every error.
    #[inline(always)]
    fn plain_integer<T: TryFrom<i128>>(&mut self, signed: bool) -> Option<T> {
        let text = &self.window[self.next..];
        let start = text.iter().position(|byte| !is_blank(byte))?;
        let sign = usize::from(signed && text[start] == b'-');
        let (magnitude, digits) = digits::parse(&text[start + sign..])?;
        let number = T::try_from(if sign == 1 { -magnitude } else { magnitude }).ok()?;
        let end = start + sign + digits;
        is_blank(&text[end]).then(|| {
            #[cfg(not(bundled))]
            self.places.note_value(self.next + start);
            self.next += end;
            number
        })
    }

    /// std reads a float that is too large as infinite, which only `inf` should be.
    fn float<T: FromStr + Into<f64> + Copy>(&mut self) -> Result<T> {
        let word = self.next_word()?;
        let number = parse(word).filter(|&number: &T| {
            !(number.into().is_infinite() && word.iter().any(u8::is_ascii_digit))
        });
        number.ok_or_else(|| self.bad_value("a number", &std::any::type_name::<T>()))
    }
}

// A bundle keeps all that one macro call makes, so each call makes what is used together.

macro_rules! readable_integers {
    ($($integer:ty)*) => {$(
        impl Readable for $integer {
            #[inline(always)] // A call would cost as much as reading a short number.
            fn read_from(input: &mut Input) -> Result<Self> {
                let plain = input.plain_integer(Self::MIN != 0);
                plain.map_or_else(|| input.number("an integer"), Ok)
            }
        }
    )*};
}
readable_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

impl Readable for f32 {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.float()
    }
}

impl Readable for f64 {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.float()
    }
}

impl Readable for char {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.number("a single character")
    }
}

impl Readable for String {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.word("a word")
    }
}

impl Readable for Vec<char> {
    fn read_from(input: &mut Input) -> Result<Self> {
        Ok(input.word("a word")?.chars().collect())
    }
}

impl Readable for Vec<u8> {
    fn read_from(input: &mut Input) -> Result<Self> {
        match input.next_word_in_any_encoding()? {
            [] => Err(input.bad_value("a word", &LENGTH_RULE)),
            word => Ok(word.into()),
        }
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(input: &mut Input) -> Result<Self> {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(input.read()?);
        }
        Ok(values.map(Option::unwrap))
    }
}

/// Implements the trait for the tuple of all these parts, and then for each shorter one.
macro_rules! readable_tuples {
    () => {};
    ($first:ident $($part:ident)*) => {
        impl<$first: Readable, $($part: Readable),*> Readable for ($first, $($part),*) {
            #[inline]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok((input.read()?, $($part::read_from(input)?),*))
            }
        }
        readable_tuples!($($part)*);
    };
}
readable_tuples!(A B C D E F G H);
