//! The numbers of towns and of one-way roads, then each road's ends and price. Four roads may be
//! taken for free. Prints the sum of the least prices to the towns that the first one reaches.
//!
//! Dijkstra over (town, coupons spent). O(roads x log roads).

use grid_common::{cheapest_first, Input, Output, Result};
use std::process::ExitCode;

const COUPONS: u8 = 4;

fn main() -> ExitCode {
    grid_common::run(solve)
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (towns, count): (usize, usize) = input.read()?;
    let mut roads = vec![Vec::new(); towns];
    for _ in 0..count {
        let (from, to) = (input.index(towns)?, input.index(towns)?);
        roads[from].push((to, input.read::<u64>()?));
    }

    let moves = |(town, spent): (usize, u8)| {
        let paid = roads[town]
            .iter()
            .map(move |&(to, price)| ((to, spent), price));
        let free = roads[town].iter().map(move |&(to, _)| ((to, spent + 1), 0));
        paid.chain(free.filter(move |_| spent < COUPONS))
    };
    let least = cheapest_first((0..towns, 0..=COUPONS), [(0, 0)], moves).distances();
    let price = |town| {
        (0..=COUPONS)
            .filter_map(|spent| least.get((town, spent)))
            .min()
    };
    output.print((0..towns).filter_map(price).sum::<u64>())
}
