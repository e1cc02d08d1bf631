//! `walk`, `walk_by_cost` and `components`, on grids of every shape and with any directions.

use crate::naive::{check_search, Graph};
use crate::seeded;
use grid_common::{Direction, Grid, Pos, KING, KNIGHT, ORTHOGONAL};
use itertools::{iproduct, Itertools};
use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{select, Index};

/// The cost of each cell, or `None` for a wall.
type Tolls = Grid<Option<u8>>;

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn walks_find_the_least_costs(
        grid in tolls(),
        directions in directions(),
        starts in prop_oneof![3 => vec(any::<Index>(), 0..4), 1 => vec(any::<Index>(), 200)],
        goals in vec(any::<Index>(), 0..3),
    ) {
        let cells = grid.all_positions().collect_vec();
        let pick = |picks: Vec<Index>| picks.iter().map(|pick| *pick.get(&cells)).collect_vec();
        let (starts, goals) = (pick(starts), pick(goals));

        let search = || grid.walk_by_cost(starts.clone(), &directions, |&toll| toll);
        check_search!(graph(&grid, &directions), starts, goals, search());
        let steps = grid.map(|toll| toll.and(Some(1)));
        let search = || grid.walk(starts.clone(), &directions, Option::is_some);
        check_search!(graph(&steps, &directions), starts, goals, search());
    }

    #[test]
    fn components_are_what_a_flood_reaches(grid in tolls(), directions in directions()) {
        let both_ways = directions.iter().flat_map(|&way| [way, way.opposite()]);
        let graph = graph(&grid, &both_ways.collect_vec());
        let mut numbers = grid.map(|_| None);
        let mut floods: Vec<Vec<Pos>> = Vec::new();
        for at in grid.all_positions() {
            if grid[at].is_some() && numbers[at].is_none() {
                let flood = graph.least_costs(&[at]).into_keys().collect_vec();
                flood.iter().for_each(|&at| numbers[at] = Some(floods.len()));
                floods.push(flood);
            }
        }

        let components = grid.components(&directions, Option::is_some);
        prop_assert_eq!(components.count(), floods.len());
        prop_assert_eq!(Grid::from_fn(grid.size(), |at| components.get(at)), numbers);
        prop_assert_eq!(components.get(Pos::new(0, grid.columns())), None);
        prop_assert_eq!(components.sizes(), floods.iter().map(Vec::len).collect_vec());
        prop_assert_eq!(components.cells(), floods);
    }
}

#[test]
fn a_grid_without_cells_has_nothing_to_find() {
    for size in [(0, 0), (0, 3), (3, 0)] {
        let grid = Grid::filled(size, ());
        assert_eq!(grid.components(KING, |_| true).count(), 0);
        assert_eq!(grid.walk([], KING, |_| true).count(), 0);
    }
}

#[test]
#[should_panic(expected = "at most 254")]
fn a_cost_of_255_is_not_taken_for_a_wall() {
    let grid = Grid::from_rows([[1, 255, 1]]);
    let _ = grid.walk_by_cost([Pos::new(0, 0)], ORTHOGONAL, |&cost| Some(cost));
}

#[test]
#[should_panic(expected = "off the grid")]
fn a_start_off_the_grid_panics() {
    let _ = Grid::filled((2, 2), ()).walk([Pos::new(0, 2)], ORTHOGONAL, |_| true);
}

/// Small, thin, or with rows around a word of 64 cells; from nearly all walls to none.
fn tolls() -> impl Strategy<Value = Tolls> {
    let size = prop_oneof![
        (1..13usize, 1..13usize),
        (1..4usize, 61..67usize),
        (61..67usize, 1..3usize)
    ];
    (size, 0.2..1.0).prop_flat_map(|((rows, columns), open)| {
        let toll = weighted(open, prop_oneof![4 => 0..4u8, 1 => 250..=254u8]);
        vec(vec(toll, columns), rows).prop_map(Grid::from_rows)
    })
}

fn directions() -> impl Strategy<Value = Vec<Direction>> {
    let part = || prop_oneof![9 => -3..=3, 1 => select(&[-i32::MAX, -63, 64, i32::MAX][..])];
    let any = (part(), part()).prop_map(|(down, right)| Direction::new(down, right));
    let table = select(&[ORTHOGONAL, KING, KNIGHT][..]).prop_map(<[_]>::to_vec);
    prop_oneof![table, vec(any, 0..7)]
}

fn graph(grid: &Tolls, directions: &[Direction]) -> Graph<Pos> {
    let edges = iproduct!(grid.all_positions(), directions).filter_map(|(from, &direction)| {
        let to = grid.step(from, direction)?;
        Some((from, to, grid[to]?.into()))
    });
    Graph(edges.collect())
}
