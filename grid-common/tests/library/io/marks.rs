//! Marks and strays at every place in maps that end inside, on and beyond a block of cells.

use grid_common::{Input, Map, Pos, Result};
use itertools::{iproduct, Itertools};
use std::io::Cursor;

const SIZES: [(usize, usize); 7] = [
    (1, 1),
    (5, 5),
    (3, 31),
    (4, 32),
    (4, 33),
    (16, 16),
    (2, 257),
];

#[test]
fn a_mark_is_found_anywhere() {
    for size in SIZES {
        for at in positions(size) {
            let map = read(size, |here| if here == at { 'S' } else { '.' }).unwrap();
            assert_eq!(map.only(b'S').unwrap(), at);
        }
    }
}

#[test]
fn a_second_mark_is_found_anywhere() {
    for size in SIZES {
        for at in positions(size).skip(1) {
            let marks = [Pos::new(0, 0), at];
            let map = read(size, |here| if marks.contains(&here) { 'S' } else { '.' }).unwrap();
            let place = format!("line {}, cell {}", at.row + 1, at.column + 1);
            let expected = format!("{place}: expected only one `S`, found a second");
            assert_eq!(map.optional(b'S').unwrap_err().to_string(), expected);
        }
    }
}

#[test]
fn a_stray_is_refused_anywhere() {
    for size in SIZES {
        for at in positions(size) {
            let error = read(size, |here| if here == at { 'x' } else { '.' }).unwrap_err();
            let place = format!("line {}, column {}", at.row + 1, at.column + 1);
            let expected = format!("{place}: expected one of `.S`, found `x`");
            assert_eq!(error.to_string(), expected);
        }
    }
}

fn positions((rows, columns): (usize, usize)) -> impl Iterator<Item = Pos> {
    iproduct!(0..rows, 0..columns).map(|(row, column)| Pos::new(row, column))
}

fn read((rows, columns): (usize, usize), cell: impl Fn(Pos) -> char) -> Result<Map> {
    let line = |row| String::from_iter((0..columns).map(|column| cell(Pos::new(row, column))));
    let text = (0..rows).map(line).join("\n");
    Input::new(Cursor::new(text)).grid((rows, columns), b".S")
}
