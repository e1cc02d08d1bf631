//! Reading values by their type.

use super::input::MAX_NUMBER_BYTES;
use super::text::{is_blank, MAX_LENGTH};
use super::{digits, Input, Result};
use crate::{Grid, Pos};
use std::any::type_name;
use std::str::FromStr;

/// What [`Input::read`] can read: any integer or float, a `char` that is a word by itself,
/// a word as a `String` or as a `Vec<u8>`, and a tuple of up to eight of them.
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
        if count > MAX_LENGTH {
            return Err(self.error(format!(
                "expected at most {MAX_LENGTH} values, found a count of {count}"
            )));
        }
        if values.try_reserve_exact(count).is_err() {
            return Err(self.error(format!("there is no memory for {count} values")));
        }
        for _ in 0..count {
            values.push(read(self)?);
        }
        Ok(values)
    }

    /// Reads a grid of `(rows, columns)` values, row by row.
    pub fn table<T: Readable>(&mut self, size: (usize, usize)) -> Result<Grid<T>> {
        self.check_size(size)?;
        Ok(Grid::from_cells(size, self.vec(size.0 * size.1)?))
    }

    /// Reads a number from 1 to `count`, and gives it counted from 0.
    #[inline]
    pub fn index(&mut self, count: usize) -> Result<usize> {
        self.one_based(count, "an index")
    }

    /// Reads a row and a column of a grid of `(rows, columns)`, both counted from 1.
    pub fn position(&mut self, (rows, columns): (usize, usize)) -> Result<Pos> {
        let row = self.one_based(rows, "a row")?;
        Ok(Pos::new(row, self.one_based(columns, "a column")?))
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

    #[inline]
    fn one_based(&mut self, count: usize, what: &str) -> Result<usize> {
        let fits = |it| {
            usize::try_from(it)
                .ok()
                .filter(|it| (1..=count).contains(it))
        };
        match self.plain_integer(false, fits) {
            Some(number) => Ok(number - 1),
            None => Ok(self.up_to(count, what)? - 1),
        }
    }

    /// Reads the usual integer in place: one that follows a single blank, has arrived whole, and
    /// that `fits` accepts. Any other word is left for std's parser, which also finds every error.
    #[inline(always)]
    fn plain_integer<T>(&mut self, signed: bool, fits: impl Fn(i128) -> Option<T>) -> Option<T> {
        let unread = self.text.unread();
        let blank = *unread.first().filter(|&&byte| is_blank(byte))?;
        let is_negative = signed && *unread.get(1)? == b'-';
        let start = 1 + usize::from(is_negative);
        let (magnitude, length) = digits::parse(&unread[start..])?;
        if !is_blank(unread[start + length]) {
            return None;
        }
        let magnitude = i128::from(magnitude);
        let number = fits(if is_negative { -magnitude } else { magnitude })?;
        self.text.consume(1, usize::from(blank == b'\n'));
        self.text.consume(start - 1 + length, 0);
        Some(number)
    }

    /// std reads a float that is too large as infinite, which only `inf` should be.
    fn float<T: FromStr + Into<f64> + Copy>(&mut self) -> Result<T> {
        let parse = |word: &str| {
            let overflows = |it: &T| (*it).into().is_infinite() && word.contains(char::is_numeric);
            word.parse().ok().filter(|it| !overflows(it))
        };
        (self.text).token("a number", MAX_NUMBER_BYTES, type_name::<T>(), parse)
    }
}

macro_rules! readable_integers {
    ($($integer:ty)*) => {$(
        impl Readable for $integer {
            #[inline(always)] // A call would cost as much as reading a short number.
            fn read_from(input: &mut Input) -> Result<Self> {
                match input.plain_integer(Self::MIN != 0, |it| it.try_into().ok()) {
                    Some(number) => Ok(number),
                    None => input.number("an integer"),
                }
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

impl Readable for Vec<u8> {
    fn read_from(input: &mut Input) -> Result<Self> {
        input.read().map(String::into_bytes)
    }
}

macro_rules! readable_tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            #[inline]
            fn read_from(input: &mut Input) -> Result<Self> {
                Ok(($($part::read_from(input)?,)*))
            }
        }
    )*};
}
readable_tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));
