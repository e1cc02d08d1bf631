//! Reading a problem's input and printing its answers.
//!
//! Input passes through three layers. [`source`] cuts it into pieces of whole words, [`text`]
//! holds those and knows the place in them, and [`input`], [`values`] and [`map`] give them a
//! meaning.

mod blanks;
mod digits;
mod error;
mod input;
mod map;
mod output;
mod print;
mod run;
mod simd;
mod source;
mod text;
mod textual;
mod values;

pub use self::error::{Error, Result};
pub use self::input::{Input, MAX_CELLS};
pub use self::map::{Map, ANY_SYMBOL};
pub use self::output::Output;
pub use self::print::{Printable, Shown};
pub use self::run::{run, run_on_files, run_with_stack};
pub use self::values::Readable;

/// Makes each snippet of the manual's page a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/input-and-output.md")]
struct Manual;
