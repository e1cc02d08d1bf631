//! Writes the inputs of `many-sums`: a million pairs for each family of numbers. With the argument
//! `crlf`, their lines end as on Windows.

use fastrand::Rng;
use itertools::Itertools;
use std::path::Path;
use std::{env, fs, io};

const PAIRS: usize = 1_000_000;

/// Each family, with the fewest and the most digits that a number's bound has.
const FAMILIES: [(&str, u32, u32); 4] = [
    ("long", 18, 18),
    ("nine-digits", 9, 9),
    ("any-length", 1, 18),
    ("short", 2, 2),
];

fn main() -> io::Result<()> {
    let dir = env::args_os().nth(1).expect("the folder to write to");
    let is_crlf = env::args().nth(2).as_deref() == Some("crlf");
    let line_end = if is_crlf { "\r\n" } else { "\n" };
    for (family, fewest, most) in FAMILIES {
        let mut rng = Rng::with_seed(0);
        let mut number = || {
            let bound = 10u64.pow(rng.u32(fewest..=most));
            rng.u64(..bound)
        };
        let mut pairs = (0..PAIRS).map(|_| format!("{} {}", number(), number()));
        let path = Path::new(&dir).join(format!("{family}.in"));
        let pairs = pairs.join(line_end);
        fs::write(path, format!("{PAIRS}{line_end}{pairs}{line_end}"))?;
    }
    Ok(())
}
