//! Writes the inputs of `many-sums`: a million pairs for each family of numbers.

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
    for (family, fewest, most) in FAMILIES {
        let mut rng = Rng::with_seed(0);
        let mut number = || {
            let bound = 10u64.pow(rng.u32(fewest..=most));
            rng.u64(..bound)
        };
        let mut pairs = (0..PAIRS).map(|_| format!("{} {}", number(), number()));
        let path = Path::new(&dir).join(format!("{family}.in"));
        fs::write(path, format!("{PAIRS}\n{}\n", pairs.join("\n")))?;
    }
    Ok(())
}
