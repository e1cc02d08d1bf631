//! Writes the inputs of `crucible`: costs of every size, and costs that are nearly all the same.

mod floors;

use floors::random;

fn main() -> std::io::Result<()> {
    floors::write(
        500,
        &[
            ("digits", |rng, size| random(rng, size, b"123456789")),
            ("even", |rng, size| random(rng, size, b"1112")),
        ],
    )
}
