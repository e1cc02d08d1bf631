//! Reading values by their type.

use super::blanks::{is_blank, line_end_length};
use super::input::{parse, LENGTH_RULE};
use super::source::MAX_LENGTH;
use super::{digits, Input, Result};
use crate::{Grid, Pos};
use std::any::type_name;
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
    ///
    /// ```
    /// # use grid_common::*;
    /// let mut input = Input::new("1 2\n3 -4".as_bytes());
    /// let heights: Grid<i64> = input.table((2, 2))?;
    /// assert_eq!(heights[1], [3, -4]);
    /// # Ok::<(), grid_common::Error>(())
    /// ```
    pub fn table<T: Readable>(&mut self, size: (usize, usize)) -> Result<Grid<T>> {
        self.check_size(size)?;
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

    /// Reads a number from 1 to `most`.
    #[inline]
    pub(super) fn up_to(&mut self, most: usize, what: &str) -> Result<usize> {
        let is_allowed = |number: &usize| (1..=most).contains(number);
        let fits = |number| usize::try_from(number).ok().filter(is_allowed);
        if let Some(number) = self.plain_integer(false, fits) {
            return Ok(number);
        }
        let parse = |word: &[u8]| parse(word).filter(is_allowed);
        self.text
            .parse_word(what, &format_args!("1 to {most}"), parse)
    }

    #[inline(always)]
    fn integer<T: TryFrom<i128> + FromStr>(&mut self, signed: bool) -> Result<T> {
        let plain = self.plain_integer(signed, |number| number.try_into().ok());
        plain.map_or_else(|| self.number("an integer"), Ok)
    }

    /// Reads the usual integer in place: one that follows at most one space or line end, and that
    /// `fits` accepts. Any other word is left for std's parser, which also finds every error.
    #[inline(always)]
    fn plain_integer<T>(&mut self, signed: bool, fits: impl Fn(i128) -> Option<T>) -> Option<T> {
        let unread = self.text.unread();
        let is_spaced = unread.starts_with(b" ");
        let gap = if is_spaced {
            1
        } else {
            line_end_length(unread)
        };
        let word = &unread[gap..];
        let sign = usize::from(signed && word.starts_with(b"-"));
        let (magnitude, digits) = digits::parse(&word[sign..])?;
        if !is_blank(word[sign + digits]) {
            return None;
        }
        let magnitude = i128::from(magnitude);
        let number = fits(if sign == 1 { -magnitude } else { magnitude })?;
        if is_spaced {
            self.text.pass(1, 1);
        } else if gap > 0 {
            self.text.pass_lines(gap, 1);
        }
        self.text.consume(sign + digits, sign + digits);
        Some(number)
    }

    /// std reads a float that is too large as infinite, which only `inf` should be.
    fn float<T: FromStr + Into<f64> + Copy>(&mut self) -> Result<T> {
        let finite = |word: &[u8]| {
            let number: T = parse(word)?;
            let overflows = number.into().is_infinite() && word.iter().any(u8::is_ascii_digit);
            (!overflows).then_some(number)
        };
        self.text.parse_word("a number", &type_name::<T>(), finite)
    }
}

/// Makes each of some types read as the closure says.
macro_rules! readable {
    ($($type:ty),* => |$input:ident| $read:expr) => {$(
        impl Readable for $type {
            #[inline(always)] // A call would cost as much as reading a short number.
            fn read_from($input: &mut Input) -> Result<Self> {
                $read
            }
        }
    )*};
}

readable!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => |input| {
    input.integer(Self::MIN != 0)
});
readable!(f32, f64 => |input| input.float());
readable!(char => |input| input.number("a single character"));
readable!(String => |input| input.word("a word"));
readable!(Vec<char> => |input| Ok(input.word("a word")?.chars().collect()));
readable!(Vec<u8> => |input| input.text.parse_word("a word", &LENGTH_RULE, |word| Some(word.into())));

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(input: &mut Input) -> Result<Self> {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(input.read()?);
        }
        Ok(values.map(Option::unwrap))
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
