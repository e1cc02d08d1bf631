//! Writes the benchmark's inputs: a square map for each family. The one argument is their side.

use fastrand::Rng;
use grid_common::{Grid, Pos};
use std::error::Error;
use std::path::Path;
use std::{env, fs};

/// Each family, with the cells that it draws from. The search reaches nearly all of them.
const FAMILIES: [(&str, &[u8]); 3] = [
    ("digits", b"0123456789"),
    ("mixed", b"....#0123456789"),
    ("dear", b"#123456789"),
];
/// The side of the corners that have no walls, so that neither end is walled in.
const CORNER: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let dir = args.next().ok_or("the folder to write to comes first")?;
    let side = match args.next().map_or(Ok(2000), |side| side.parse()) {
        Ok(side @ CORNER..=5000) => side,
        _ => return Err("the argument is a side from 5 to 5000".into()),
    };
    for (family, cells) in FAMILIES {
        let mut rng = Rng::with_seed(0);
        let mut map = Grid::from_fn((side, side), |Pos { row, column }| {
            match row.max(column) < CORNER || row.min(column) >= side - CORNER {
                true => b'1',
                false => cells[rng.usize(..cells.len())],
            }
        });
        map[Pos::new(0, 0)] = b'*';
        map[Pos::new(side - 1, side - 1)] = b'+';
        let path = Path::new(&dir).join(format!("{family}.in"));
        fs::write(path, format!("{side} {side} 1000000\n{map}\n"))?;
    }
    Ok(())
}
