//! Uses a little of each dependency, so that bundling it needs them all.

use itertools::Itertools;

/// Unused code makes the bundler ask `cargo check`, whose builds must be ready too.
#[allow(dead_code)]
fn unused() {}

fn main() -> std::process::ExitCode {
    #[cfg(feature = "atcoder")]
    {
        proconio::input!(size: usize);
        ac_library::Dsu::new(size);
    }
    grid_common::run(|_, output| output.print((1..3).join(" ")))
}
