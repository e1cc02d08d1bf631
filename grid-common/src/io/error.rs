//! Why a solution stopped early.

use std::char::ParseCharError;
use std::fmt::{self, Display};
use std::io;
use std::num::{ParseFloatError, ParseIntError};
use std::str::ParseBoolError;

/// A value, or the reason why the input could not be read or the answer written.
///
/// ```
/// # use grid_common::*;
/// fn read_sum(input: &mut Input) -> Result<i64> {
///     Ok(input.vec::<i64>(2)?.iter().sum())
/// }
/// assert_eq!(read_sum(&mut Input::new("3 4".as_bytes()))?, 7);
/// # Ok::<(), grid_common::Error>(())
/// ```
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input or failed output. It displays as one line.
/// `?` makes one from the error of `parse()` for a number, a `char` or a `bool`, and
/// [`Input::error`](crate::Input::error) from any complaint.
///
/// ```
/// # use grid_common::*;
/// let mut input = Input::new("12\n300".as_bytes());
/// let first: u8 = input.line()?.parse()?;
/// let error = input.read::<u8>().unwrap_err();
/// assert_eq!(first, 12);
/// assert_eq!(error.to_string(), "line 2, column 1: expected an integer (u8), found `300`");
/// # Ok::<(), grid_common::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    message: String,
    /// Whoever read the output has left, as `head` does.
    pub(super) closed_pipe: bool,
}

impl Error {
    pub(super) fn new(message: String) -> Self {
        Self {
            message,
            closed_pipe: false,
        }
    }

    /// The one form that every complaint about the input takes.
    #[cold]
    pub(super) fn mismatch(place: &dyn Display, expected: &str, found: &str) -> Self {
        Self::new(format!("{place}: expected {expected}, found {found}"))
    }

    pub(super) fn writing(cause: io::Error) -> Self {
        Self {
            message: format!("cannot write the output: {cause}"),
            closed_pipe: cause.kind() == io::ErrorKind::BrokenPipe,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Lets `?` follow a solution's own `parse()`, whose error knows no place in the input.
macro_rules! from_parse_errors {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::new(format!("cannot parse the input: {cause}"))
            }
        }
    )*};
}
from_parse_errors!(
    ParseIntError,
    ParseFloatError,
    ParseCharError,
    ParseBoolError
);
