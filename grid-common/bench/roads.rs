//! Writes the inputs of `coupons`: a ring of towns with random roads across it, dear or cheap.

use fastrand::Rng;
use itertools::Itertools;
use std::path::Path;
use std::{env, fs, io};

const TOWNS: usize = 200_000;
const ROADS: usize = 3 * TOWNS;

fn main() -> io::Result<()> {
    let dir = env::args_os().nth(1).expect("the folder to write to");
    for (family, highest_price) in [("dear", 1_000_000_000), ("cheap", 9)] {
        let mut rng = Rng::with_seed(0);
        let mut roads = (1..=ROADS).map(|road| {
            let (from, to) = match road {
                1..=TOWNS => (road, road % TOWNS + 1),
                _ => (rng.usize(1..=TOWNS), rng.usize(1..=TOWNS)),
            };
            format!("{from} {to} {}", rng.u32(1..=highest_price))
        });
        let path = Path::new(&dir).join(format!("{family}.in"));
        fs::write(path, format!("{TOWNS} {ROADS}\n{}\n", roads.join("\n")))?;
    }
    Ok(())
}
