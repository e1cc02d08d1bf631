//! Kinds of problem, each with the lines that solve it.
//!
//! The recipes build their maps with `Grid::from_rows`. A map from `input.grid(size, symbols)?` has
//! all the same methods.
//!
//! # Cells
//!
//! ## The way through a maze
//!
//! Letters are always listed clockwise from up.
//!
//! ```
//! use grid_common::*;
//!
//! let maze = Grid::from_rows([*b"S#E", *b"..."]);
//! let search = maze.walk(maze.find_all(b'S'), ORTHOGONAL, |&cell| cell != b'#');
//! let route = search.route_to(|at| maze[at] == b'E').unwrap();
//! assert_eq!((route.distance, route.letters(b"URDL")), (4, "DRRU".to_string()));
//! assert_eq!(maze.with_route(&route.cells()).to_string(), "S#E\n>>^");
//! ```
//!
//! ## Outrunning a fire: many starts, and every distance
//!
//! ```
//! use grid_common::*;
//!
//! let hall = Grid::from_rows([*b"F...S.....F"]);
//! let from = |mark| hall.walk(hall.find_all(mark), ORTHOGONAL, |&cell| cell != b'#');
//! let fire = from(b'F').distances();
//! let safe = from(b'S').filter(|&(at, steps)| fire.get(at).map_or(true, |burns| steps < burns));
//! assert_eq!(safe.count(), 4);
//! ```
//!
//! ## Flooding from outside
//!
//! ```
//! use grid_common::*;
//!
//! let mut map = Grid::from_rows([*b"###.", *b"#.#.", *b"###."]).padded(b'.');
//! for (at, _) in map.walk([Pos::new(0, 0)], ORTHOGONAL, |&cell| cell == b'.') {
//!     map[at] = b'~';
//! }
//! assert_eq!(map.row(2), b"~#.#~~");
//! ```
//!
//! ## Rooms and islands
//!
//! ```
//! use grid_common::*;
//!
//! let map = Grid::from_rows([*b"..#.", *b"##.#"]);
//! let rooms = map.components(ORTHOGONAL, |&cell| cell == b'.');
//! assert_eq!((rooms.count(), rooms.sizes()), (3, vec![2, 1, 1]));
//! assert_eq!(rooms.get(Pos::new(0, 0)), rooms.get(Pos::new(0, 1)));
//! ```
//!
//! ## Regions of one colour
//!
//! Where it takes both cells to tell whether they are joined, flood each region with
//! `breadth_first`. That is linear in all. A `walk` for each region would be quadratic.
//!
//! ```
//! use grid_common::*;
//!
//! let garden = &Grid::from_rows([*b"aab", *b"bab"]);
//! let alike = |at| garden.neighbors(at, ORTHOGONAL).filter(move |&to| garden[to] == garden[at]);
//! let mut region = garden.map(|_| None);
//! for first in garden.all_positions() {
//!     if region[first].is_none() {
//!         breadth_first(garden, [first], alike).for_each(|(at, _)| region[at] = Some(first));
//!     }
//! }
//! assert_eq!(region.find_all(Some(Pos::new(0, 2))).count(), 2);
//! ```
//!
//! # States
//!
//! `moves` takes a state and gives the next ones, or references to them: an iterator, an array, a
//! `Vec`, a slice or an `Option`. Two habits make it compile:
//!
//! - **Bind the map by reference**, as in `let map = &input.grid(..)?`. The iterator outlives the
//!   call of `moves`, so an inner closure that uses the state must be `move`. That moves all that
//!   it uses, and only a reference can be moved again and again. The same holds for a vector or a
//!   helper closure.
//! - **Write the state's type** where `moves` calls a method on it:
//!   `|(at, heading): (Pos, Direction)|`.
//!
//! ## Keys and doors
//!
//! ```
//! use grid_common::*;
//!
//! let map = &Grid::from_rows([*b"a.SA.!"]);
//! let moves = |(at, keys): (Pos, u32)| {
//!     map.neighbors(at, ORTHOGONAL).filter_map(move |to| match map[to] {
//!         key @ b'a'..=b'j' => Some((to, keys | 1 << (key - b'a'))),
//!         door @ b'A'..=b'J' if keys >> (door - b'A') & 1 == 0 => None,
//!         _ => Some((to, keys)),
//!     })
//! };
//! let search = breadth_first(map, map.find_all(b'S').map(|at| (at, 0)), moves);
//! assert_eq!(search.distance_to(|(at, _)| map[at] == b'!'), Some(7));
//! ```
//!
//! With a range for each part, a [`Space`](crate::Space) needs no hashing when a move changes more
//! than the cell. Two agents are in `(map, map)`, a limit on going straight in
//! `(map, ORTHOGONAL, 0..=3)`, and a stack of maps in `(0..floors, map)`.
//!
//! ## Arrows, and costs of 0 and 1
//!
//! ```
//! use grid_common::*;
//!
//! // The fewest arrows to turn, so that they lead from the top left to the bottom right.
//! let map = &Grid::from_rows([*b">v<", *b"^<^"]);
//! let moves = |at| {
//!     let arrow = Direction::from_letter(map[at], b"^>v<");
//!     let step = move |&way| Some((map.step(at, way)?, u64::from(arrow != Some(way))));
//!     ORTHOGONAL.iter().filter_map(step)
//! };
//! let search = cheapest_first(map, [Pos::new(0, 0)], moves);
//! assert_eq!(search.distance_to(|at| at == Pos::new(1, 2)), Some(1));
//! ```
//!
//! ## Sliding on ice
//!
//! `letters` names single steps only, and panics on any other move. For longer ones, use `moves()`
//! or `names`.
//!
//! ```
//! use grid_common::*;
//!
//! let ice = &Grid::from_rows([*b"S..#", *b"....", *b"..E."]);
//! let slide = |at, way| ice.ray(at, way).take_while(|&to| ice[to] != b'#').last();
//! let moves = |at| ORTHOGONAL.iter().filter_map(move |&way| slide(at, way));
//! let search = breadth_first(ice, ice.find_all(b'S'), moves);
//! let route = search.route_to(|at| ice[at] == b'E').unwrap();
//! assert_eq!(route.moves(), [Direction::new(0, 2), Direction::new(2, 0)]);
//! ```
//!
//! ## A graph, or a bitmask
//!
//! ```
//! use grid_common::*;
//!
//! let roads = vec![vec![(1, 700), (2, 100)], vec![], vec![(1, 200)]];
//! let least = cheapest_first(0..3, [0], |town: usize| roads[town].iter().copied()).distances();
//! assert_eq!(least[1], 300);
//!
//! // Put out five lamps, with switches that each turn two neighbours.
//! let switch = |lamps: u32| (0..4).map(move |first| lamps ^ 0b11 << first);
//! let search = breadth_first(0..1 << 5, [0b10001], switch);
//! assert_eq!(search.distance_to(|lamps| lamps == 0), Some(4));
//! ```
//!
//! ## A whole board as the state
//!
//! ```
//! use grid_common::*;
//!
//! let slides = |board: Grid<u8>| {
//!     let gap = board.find_all(b' ').next().unwrap();
//!     board.neighbors(gap, ORTHOGONAL).map(move |tile| {
//!         let mut next = board.clone();
//!         (next[gap], next[tile]) = (board[tile], b' ');
//!         next
//!     })
//! };
//! let search = breadth_first(Hashed, [Grid::from_rows([*b" 12", *b"453"])], slides);
//! assert_eq!(search.distance_to(|board| board.to_string() == "123\n45 "), Some(3));
//! ```
//!
//! # Input and output
//!
//! ## Values of many kinds
//!
//! ```
//! use grid_common::{Input, Output, Result};
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
//!     let (n, k): (usize, i64) = input.read()?;
//!     let heights: Vec<i64> = input.vec(n)?;
//!     let edges = input.vec_with(n - 1, |input| Ok((input.index(n)?, input.index(n)?)))?;
//!     if edges.iter().any(|(from, to)| from == to) {
//!         return Err(input.error("an edge is a loop"));
//!     }
//!     let title = input.line()?;
//!     output.print(&heights)?;
//!     output.print((k, "apples in", title))?;
//!     writeln!(output, "{:.6}", k as f64 / 3.0)
//! }
//! ```
//!
//! ## A whole solution with many cases
//!
//! The least time from `S` to `E` with enough kinds of jewel. Digits are jewels, and jumping between
//! portals `$` takes no time.
//!
//! ```
//! use grid_common::{dijkstra, Grid, Input, Output, Pos, Result, ORTHOGONAL};
//! use itertools::Itertools;
//!
//! let cases = "2\n1 6 1\nS$#$0E\n1 2 1\nSE";
//! let printed = grid_common::run_on_text(cases, |input, output| {
//!     input.each_case(|input| solve(input, output))
//! });
//! assert_eq!(printed.unwrap(), "3\noop!\n");
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
//!     let size = input.size()?;
//!     let needed: u32 = input.read()?;
//!     let maze = &input.grid(size, b".#$SE01234")?;
//!     let (start, exit) = (maze.only(b'S')?, maze.only(b'E')?);
//!     // Free jumps around a ring reach every portal, with one move from each.
//!     let portals = maze.find_all(b'$').collect_vec();
//!     let mut next_portal = Grid::filled(size, None);
//!     for (&from, &to) in portals.iter().circular_tuple_windows() {
//!         next_portal[from] = Some(to);
//!     }
//!
//!     let moves = |(from, jewels): (Pos, u8)| {
//!         let steps = maze.neighbors(from, ORTHOGONAL);
//!         let steps = steps.filter_map(move |to| match maze[to] {
//!             b'#' => None,
//!             kind @ b'0'..=b'4' => Some(((to, jewels | (1 << (kind - b'0'))), 1)),
//!             _ => Some(((to, jewels), 1)),
//!         });
//!         steps.chain(next_portal[from].map(|to| ((to, jewels), 0)))
//!     };
//!     let is_goal = |(at, jewels): (Pos, u8)| at == exit && jewels.count_ones() >= needed;
//!     output.line_or(dijkstra(maze, (start, 0), moves, is_goal), "oop!")
//! }
//! ```
//!
//! ## An interactive problem
//!
//! The output is flushed whenever the input is about to wait, so a dialogue needs no `flush`.
//!
//! ```
//! use grid_common::{Input, Output, Result};
//!
//! fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
//!     for _ in 0..input.read::<usize>()? {
//!         let (mut low, mut high): (u64, u64) = input.read()?;
//!         while low < high {
//!             let middle = (low + high) / 2;
//!             output.print(('?', middle))?;
//!             match input.read()? {
//!                 '>' => low = middle + 1,
//!                 _ => high = middle,
//!             }
//!         }
//!         output.print(('!', low))?;
//!     }
//!     Ok(())
//! }
//! ```
//!
//! # Beyond grids
//!
//! ## Union-find, modular arithmetic and trees
//!
//! These are in ac-library-rs. After `cargo add -p my-problem ac-library-rs`, a bundle holds just
//! the parts that the solution uses.
//!
//! ```
//! use ac_library::{Dsu, ModInt998244353};
//! use grid_common::*;
//!
//! // The ways to paint a graph in two colours, so that each edge joins one colour.
//! fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
//!     let (vertices, edges): (usize, usize) = input.read()?;
//!     let mut groups = Dsu::new(vertices);
//!     for _ in 0..edges {
//!         groups.merge(input.index(vertices)?, input.index(vertices)?);
//!     }
//!     let count = groups.groups().len();
//!     output.print((count, Shown(ModInt998244353::new(2).pow(count as u64))))
//! }
//!
//! assert_eq!(run_on_text("3 1\n1 2", solve).unwrap(), "2 4\n");
//! ```
//!
//! ## A library of your own
//!
//! Any crate in the workspace is bundled in the same way. Make one, put your `pub` items in
//! `mine/src/lib.rs`, and call them as `mine::gcd(a, b)`.
//!
//! ```sh
//! cargo new --lib mine
//! cargo add -p my-problem --path mine
//! ```
