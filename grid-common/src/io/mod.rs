//! Reading a problem's input and printing its answers.

mod error;
mod input;
mod map;
mod output;
mod text;

pub use self::error::{Error, Result};
pub use self::input::{Input, MAX_CELLS};
pub use self::map::Map;
pub use self::output::{run, Output};
