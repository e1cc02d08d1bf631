//! The peak memory of a search, each taken in a process of its own.
#![cfg(target_os = "linux")]

use grid_common::{breadth_first, cheapest_first, Grid, Hashed, Pos};
use std::process::Command;
use std::{env, fs, thread};

/// Checks that `$states` states of `$space` take at most half as much memory again as when hashed.
macro_rules! check_memory {
    ($search:ident, $space:expr, $states:expr, $start:expr, $next:expr) => {
        let [ours, hashed] = peak_kilobytes([
            &|| $search($space, [$start], $next).take($states).count(),
            &|| $search(Hashed, [$start], $next).take($states).count(),
        ]);
        assert!(2 * ours <= 3 * hashed, "{ours} KB against {hashed} KB");
    };
}

#[test]
fn a_thinly_used_range() {
    check_memory!(breadth_first, 0..=1_000_000_000, 500_000, 0, |at: u32| [
        at + 1999
    ]);
}

#[test]
fn a_grid_with_a_layer_for_each_state() {
    let grid = Grid::filled((16, 16), ());
    let next = |(at, count): (Pos, u64)| [((at, count + 1), 1)];
    check_memory!(cheapest_first, &grid, 200_000, (Pos::new(0, 0), 0), next);
}

/// Runs the calling test again for each search, and gives the peak memory of each run.
fn peak_kilobytes(searches: [&dyn Fn() -> usize; 2]) -> [usize; 2] {
    if let Ok(index) = env::var("BE_THE_SEARCH") {
        searches[index.parse::<usize>().unwrap()]();
        println!("{}", fs::read_to_string("/proc/self/status").unwrap());
        std::process::exit(0);
    }
    ["0", "1"].map(|index| {
        let run = Command::new(env::current_exe().unwrap())
            .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
            .env("BE_THE_SEARCH", index)
            .output();
        let status = String::from_utf8(run.unwrap().stdout).unwrap();
        let peak = status
            .split_whitespace()
            .skip_while(|&word| word != "VmHWM:")
            .nth(1);
        peak.unwrap().parse().unwrap()
    })
}
