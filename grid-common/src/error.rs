//! Why a solution stopped early.

use std::fmt::{self, Display};
use std::io;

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
#[derive(Debug)]
pub struct Error(pub(crate) io::Error);

impl Error {
    pub(crate) fn new(message: String) -> Self {
        Self(io::Error::new(io::ErrorKind::Other, message))
    }
}

/// `cause`, with what failed in its message.
pub fn cannot(action: &str, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot {action}: {cause}"))
}

impl Clone for Error {
    fn clone(&self) -> Self {
        Self(io::Error::new(self.0.kind(), self.to_string()))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source()
    }
}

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
    std::num::ParseIntError,
    std::num::ParseFloatError,
    std::char::ParseCharError,
    std::str::ParseBoolError
);
