//! The searches over any states, on arbitrary graphs laid over each kind of space.

use crate::naive::{check_search, Graph};
use crate::seeded;
use grid_common::{bfs, bfs_route, breadth_first, cheapest_first, dijkstra, dijkstra_route};
use grid_common::{Direction, Frontier, Grid, Hashed, Pos, Route, State, KING, ORTHOGONAL};
use itertools::{assert_equal, iproduct, Itertools};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::HashMap;
use std::fmt::Debug;

/// Checks both searches on a [`Problem`] in `$space`.
macro_rules! check_both {
    ($space:expr, $problem:expr) => {{
        let (edges, starts, goals) = $problem;
        let graph = unweighted(&edges);
        let search = || breadth_first($space, starts.clone(), |at| graph.targets(at));
        check_search!(graph, starts, goals, search());
        let graph = Graph(edges);
        let search = || cheapest_first($space, starts.clone(), |at| graph.leaving(at));
        check_search!(graph, starts, goals, search());

        let mut frontier = Frontier::new($space);
        for &start in &starts {
            frontier.offer(start, 0);
        }
        let found = std::iter::from_fn(|| {
            let (at, so_far) = frontier.pop()?;
            for (to, cost) in graph.leaving(at) {
                frontier.offer(to, so_far.saturating_add(cost));
            }
            Some((at, so_far))
        });
        graph.check_order(&starts, found);
    }};
}

/// Checks that both searches give in `$space` just what they give when [`Hashed`], on a random
/// graph over `$states` that is large enough for tables to become arrays on the way.
macro_rules! check_against_hashed {
    ($space:expr, $states:expr, $seed:expr) => {{
        let states = $states.collect_vec();
        let mut rng = fastrand::Rng::with_seed($seed);
        let mut edge = || (states[rng.usize(..states.len())], rng.u64(..100));
        let edges: HashMap<_, _> = states.iter().map(|&at| (at, [edge(), edge()])).collect();
        let (starts, targets) = ([states[0]], |at| edges[&at].map(|(to, _)| to));
        assert_equal(
            breadth_first($space, starts, targets),
            breadth_first(Hashed, starts, targets),
        );
        let ours = cheapest_first($space, starts, |at| &edges[&at]).distances();
        let hashed = cheapest_first(Hashed, starts, |at| &edges[&at]).distances();
        assert!(states.iter().all(|at| ours.get(at) == hashed.get(at)));
    }};
}

/// Directions whose low bits are the same.
const LONG_MOVES: [Direction; 3] = [
    Direction::new(0, 1),
    Direction::new(8, 1),
    Direction::new(0, -7),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Diver(Pos, u8);

impl State for Diver {
    fn pos(self) -> Pos {
        self.0
    }

    fn layer(self) -> usize {
        self.1.into()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, ..seeded() })]

    #[test]
    fn every_space_agrees_with_hashed(rows in 1..8usize, columns in 1..8usize, low in -9..9i8, seed: u64) {
        let (grid, other) = (&Grid::filled((rows, columns), ()), &Grid::filled((columns, 3), ()));
        let cells = |grid: &Grid<()>| grid.all_positions().collect_vec();
        let ways = ORTHOGONAL.iter().copied();
        check_against_hashed!((grid, ORTHOGONAL, 0..=3), iproduct!(cells(grid), ways, 0..=3u8), seed);
        check_against_hashed!((0..rows, low..=9), iproduct!(0..rows, low..=9), seed);
        check_against_hashed!((grid, other), iproduct!(cells(grid), cells(other)), seed);
        check_against_hashed!((LONG_MOVES, grid), iproduct!(LONG_MOVES, cells(grid)), seed);
        check_against_hashed!(
            (false..=true, 0..2, 1..=rows, low..10, KING),
            iproduct!([false, true], 0..2u64, 1..=rows, low..10, KING.iter().copied()),
            seed
        );
        check_against_hashed!(grid, iproduct!(cells(grid), low..30), seed);
        check_against_hashed!(grid, iproduct!(cells(grid), 0..9).map(|(at, air)| Diver(at, air)), seed);
        let (whole, ends) = (u64::MIN..=u64::MAX, [0, 1, u64::MAX - 1, u64::MAX]);
        check_against_hashed!(whole.clone(), ends.iter().copied(), seed);
        check_against_hashed!((whole.clone(), whole.clone()), iproduct!(ends, ends), seed);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn cells(grid in grid(), problem in problem(pos(4))) {
        check_both!(&grid, problem);
    }

    #[test]
    fn tuples_on_a_grid(grid in grid(), problem in problem((pos(2), any::<bool>(), -1..1i64))) {
        check_both!(&grid, problem);
    }

    #[test]
    fn integers(end in prop_oneof![9..5000i64, Just(i64::MAX)], problem in problem(-9..9i64)) {
        check_both!(-9..end, problem.clone());
        check_both!(-9..=8, problem);
    }

    #[test]
    fn a_range_for_each_part(grid in grid(), problem in problem((pos(2), select(ORTHOGONAL), 1..3u8))) {
        check_both!((&grid, ORTHOGONAL, 1..=9), problem);
    }

    #[test]
    fn hashed_states(problem in problem([0..3u8, 0..3, 0..2])) {
        check_both!(Hashed, problem);
    }

    #[test]
    fn one_call_searches(
        grid in grid(),
        start in layered(),
        (edges, _, goals) in problem(layered()),
    ) {
        let is_goal = |at| goals.contains(&at);
        let graph = unweighted(&edges);
        let moves = |at| graph.targets(at);
        let steps = bfs(&grid, start, moves, is_goal);
        graph.check_cost(&[start], &goals, steps.map(|steps| steps as u64));
        let found = bfs_route(&grid, start, moves, is_goal);
        graph.check_route(&[start], &goals, found.map(|(steps, route)| (steps as u64, route)));

        let graph = Graph(edges);
        let moves = |at| graph.leaving(at);
        graph.check_cost(&[start], &goals, dijkstra(&grid, start, moves, is_goal));
        graph.check_route(&[start], &goals, dijkstra_route(&grid, start, moves, is_goal));
    }
}

/// Edges, starts and goals.
type Problem<S> = (Vec<(S, S, u64)>, Vec<S>, Vec<S>);

fn problem<S: Debug>(state: impl Strategy<Value = S> + Clone) -> impl Strategy<Value = Problem<S>> {
    // Costs either side of 64 wait in different parts of the queue, and the largest overflow.
    let cost = prop_oneof![4 => 0..4u64, 4 => 60..68u64, 2 => 0..200u64, 1 => any::<u64>()];
    let edges = vec((state.clone(), state.clone(), cost), 0..70);
    (edges, vec(state.clone(), 0..4), vec(state, 0..3))
}

fn unweighted<S: Copy>(edges: &[(S, S, u64)]) -> Graph<S> {
    Graph(edges.iter().map(|&(from, to, _)| (from, to, 1)).collect())
}

/// Of such sizes that a table is an array from the start, becomes one on the way, or never does.
fn grid() -> impl Strategy<Value = Grid<()>> {
    (4..70usize, 4..70usize).prop_map(|size| Grid::filled(size, ()))
}

fn pos(side: usize) -> impl Strategy<Value = Pos> + Clone {
    (0..side, 0..side).prop_map(|(row, column)| Pos::new(row, column))
}

fn layered() -> impl Strategy<Value = (Pos, usize)> + Clone {
    (
        pos(2),
        prop_oneof![0..2usize, Just(100_000_000), Just(usize::MAX)],
    )
}

#[test]
fn a_small_search_of_a_vast_grid_stays_small() {
    // A byte for each of these cells would be a terabyte.
    let plain = &Grid::filled((1 << 20, 1 << 20), ());
    let (start, goal) = (Pos::new(500, 500), Pos::new(510, 520));
    let moves = |at| plain.neighbors(at, ORTHOGONAL);
    assert_eq!(bfs(plain, start, moves, |at| at == goal), Some(30));
    let search = cheapest_first(plain, [start], |at| moves(at).map(|to| (to, 100)));
    assert_eq!(search.route_to(|at| at == goal).unwrap().distance, 3000);
}

#[test]
fn a_search_tries_no_move_beyond_its_answer() {
    let count_up = |number: u64| {
        assert!(number < 5, "the moves of {number} were not needed");
        [number + 1]
    };
    assert_eq!(breadth_first(Hashed, [0], count_up).nth(5), Some((5, 5)));
    let search = cheapest_first(Hashed, [0], |at| count_up(at).map(|to| (to, 2)));
    assert_eq!(search.distance_to(|number| number == 5), Some(10));
}

#[test]
fn a_state_outside_the_space_has_no_distance() {
    let hall = Grid::filled((2, 2), ());
    let steps = breadth_first(&hall, hall.all_positions(), |at| [at]).distances();
    assert_eq!(
        (steps[Pos::new(1, 0)], steps.get(Pos::new(0, 2))),
        (0, None)
    );
    let steps = breadth_first(1..3, [1, 2], |at| [at]).distances();
    assert_eq!([0, 1, 3].map(|at| steps.get(at)), [None, Some(0), None]);
}

#[test]
#[should_panic(expected = "did not reach")]
fn indexing_by_a_state_that_was_not_reached_panics() {
    let _ = breadth_first(0..2, [0], |at| [at]).distances()[1];
}

#[test]
#[should_panic(expected = "the state 3 is outside 0..3")]
fn a_move_out_of_a_range_panics() {
    breadth_first(0..3, [0], |at| [at + 1]).count();
}

#[test]
#[should_panic(expected = "the state (0, 5) is outside (0..3, 0..5)")]
fn a_part_out_of_its_range_panics_and_never_wraps_into_the_next() {
    breadth_first((0..3, 0..=4), [(0, 0)], |(town, spent)| [(town, spent + 1)]).count();
}

#[test]
#[should_panic(expected = "the state (0, Direction { down: -1, right: 1 }) is outside")]
fn a_direction_that_is_not_listed_panics() {
    breadth_first((0..1, ORTHOGONAL), [(0, Direction::UP)], |_| [(0, KING[1])]).count();
}

#[test]
#[should_panic(expected = "the total cost fell from 5 to 4")]
fn a_frontier_refuses_a_cost_that_falls() {
    let mut frontier = Frontier::new(0..2);
    frontier.offer(0, 5);
    frontier.pop();
    frontier.offer(1, 4);
}

#[test]
fn moves_may_be_a_borrowed_list() {
    let adjacent = [vec![1], vec![0, 2], vec![]];
    let reached = breadth_first(0..3, [0], |vertex: usize| &adjacent[vertex]);
    assert_eq!(reached.collect_vec(), [(0, 0), (1, 1), (2, 2)]);
}

#[test]
#[should_panic(expected = "row 0, column 2 is off the grid")]
fn a_move_off_the_grid_panics() {
    let hall = Grid::filled((2, 2), ());
    breadth_first(&hall, [Pos::new(0, 0)], |at| [at + Direction::RIGHT]).count();
}

#[test]
#[should_panic(expected = "already given a state")]
fn a_route_cannot_start_in_the_middle_of_a_search() {
    let mut search = breadth_first(0..9, [0], |at| [at + 1]);
    search.nth(3);
    search.route_to(|at| at == 5);
}

#[test]
fn a_route_gives_its_moves_and_letters() {
    let route = route_through(&[(1, 0), (0, 0), (0, 1), (1, 1), (1, 0)]);
    assert_eq!(route.moves(), ORTHOGONAL);
    assert_eq!(route.letters(b"NESW"), "NESW");
    assert_eq!(route_through(&[(3, 3)]).letters(b"NESW"), "");
}

#[test]
#[should_panic(expected = "no letter stands for the move Direction { down: 0, right: -2 }")]
fn a_jump_has_no_letter() {
    route_through(&[(0, 2), (0, 0)]).letters(b"URDL");
}

fn route_through(cells: &[(usize, usize)]) -> Route {
    let states = cells.iter().map(|&(row, column)| Pos::new(row, column));
    Route {
        distance: cells.len().saturating_sub(1),
        states: states.collect_vec(),
    }
}

#[test]
fn a_cost_that_overflows_is_no_way() {
    let hall = &Grid::filled((1, 4), ());
    let moves = |at| hall.step(at, Direction::RIGHT).map(|to| (to, u64::MAX / 2));
    let cost_to = |column| dijkstra(hall, Pos::new(0, 0), moves, |at| at.column == column);
    assert_eq!(cost_to(2), Some(u64::MAX - 1));
    assert_eq!(cost_to(3), None);
}

#[test]
fn a_heading_tells_states_apart() {
    // Going forward and turning right take a move each, so turning back takes two.
    let hall = &Grid::filled((1, 3), ());
    let moves = |(at, heading): (Pos, Direction)| {
        let forward = hall.step(at, heading).map(|to| (to, heading));
        forward.into_iter().chain([(at, heading.turn_right())])
    };
    let start = (Pos::new(0, 2), Direction::RIGHT);
    assert_eq!(bfs(hall, start, moves, |(at, _)| at.column == 0), Some(4));

    // A one-call search takes any state on a grid.
    let counted = |(at, heading, count): (Pos, Direction, i64)| {
        moves((at, heading)).map(move |(at, heading)| (at, heading, count + 1))
    };
    let is_goal = |(at, _, count): (Pos, _, _)| at.column == 0 && count > 4;
    assert_eq!(bfs(hall, (start.0, start.1, 0), counted, is_goal), Some(5));
}

#[test]
fn a_route_is_drawn_between_its_ends() {
    let draw = |cells: &[(usize, usize)]| {
        let grid = Grid::filled((2, 4), b'.');
        grid.with_route(&route_through(cells).cells()).to_string()
    };
    assert_eq!(draw(&[]), "....\n....");
    assert_eq!(draw(&[(0, 0)]), "....\n....");
    assert_eq!(
        draw(&[(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0)]),
        ".>v.\n^<<."
    );
    // A wait, a jump, and a cell that is left twice.
    assert_eq!(draw(&[(0, 0), (0, 1), (0, 1), (1, 3)]), ".o..\n....");
    assert_eq!(
        draw(&[(0, 0), (0, 1), (0, 2), (0, 1), (1, 1)]),
        ".v<.\n...."
    );
}
