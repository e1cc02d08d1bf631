//! What the generators of maps share. Their one argument is the maps' side.

use fastrand::Rng;
use grid_common::Grid;
use std::path::Path;
use std::{env, fs, io};

/// A name, and how to draw a map of a given size.
pub type Family = (&'static str, fn(&mut Rng, (usize, usize)) -> Grid<u8>);

/// Writes a square map of each family to the folder that the command line names.
pub fn write(default_side: usize, families: &[Family]) -> io::Result<()> {
    let mut args = env::args().skip(1);
    let dir = args.next().expect("the folder to write to");
    let side = args.next().map_or(Ok(default_side), |side| side.parse());
    let side = side.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
    for (name, draw) in families {
        let map = draw(&mut Rng::with_seed(0), (side, side));
        let path = Path::new(&dir).join(format!("{name}.in"));
        fs::write(path, format!("{side} {side}\n{map}\n"))?;
    }
    Ok(())
}

/// A map whose cells are drawn from `symbols`, in which a repeat makes a symbol more likely.
pub fn random(rng: &mut Rng, size: (usize, usize), symbols: &[u8]) -> Grid<u8> {
    Grid::from_fn(size, |_| symbols[rng.usize(..symbols.len())])
}
