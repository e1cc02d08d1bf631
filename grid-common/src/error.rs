//! Why a solution stopped early.

use std::fmt::{self, Display};
use std::{char, num, str};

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
    pub(crate) message: String,
    /// Whoever read the output has left, as `head` does.
    pub(crate) closed_pipe: bool,
}

impl Error {
    pub(crate) fn new(message: String) -> Self {
        Self {
            message,
            closed_pipe: false,
        }
    }

    pub(crate) fn cannot(action: &str, cause: impl Display) -> Self {
        Self::new(format!("cannot {action}: {cause}"))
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
                Self::cannot("parse the input", cause)
            }
        }
    )*};
}
from_parse_errors!(
    num::ParseIntError,
    num::ParseFloatError,
    char::ParseCharError,
    str::ParseBoolError
);
