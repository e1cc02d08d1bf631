//! Random inputs, and a slow reference that plays the rules literally.

use testkit::proptest::prelude::*;
use testkit::Maps;

// To compare only with `--vs COMMAND`, leave out the reference.
testkit::stress_test!(generator(), reference);

/// Valid inputs, small enough for the reference.
fn generator() -> impl Strategy<Value = String> {
    let maps = Maps {
        rows: 1..=8,
        columns: 1..=8,
        symbols: &[(".", 3), ("#", 1)],
        marks: "SE",
    };
    maps.prop_map(|map| format!("{} {}\n{map}", map.rows(), map.columns()))
}

/// The right output, found without any of the solution's code.
fn reference(input: &str) -> String {
    let map: Vec<&str> = input.lines().skip(1).collect();
    todo!("write the reference in {}, to answer {map:?}", file!())
}
