//! Input, grids, directions and searches for contest problems, so that a solution
//! holds only the rules of its statement.
//!
//! | To | Use |
//! |---|---|
//! | see a kind of problem solved | [`recipes`] |
//! | write `main` | [`run`](run()), [`run_on_files`], [`run_with_stack`], [`run_on_text`], [`debug!`] |
//! | read and write | [`Input`], [`Map`], [`Output`] |
//! | move about | [`Grid`], [`Pos`], [`Direction`], [`ORTHOGONAL`], [`KING`], [`KNIGHT`] |
//! | sum rectangles | [`Grid::prefix_sums`] |
//! | search cells | [`Grid::walk`], [`Grid::walk_by_cost`], [`Grid::components`], [`maze_distance`] |
//! | search any states | [`breadth_first`], [`cheapest_first`], [`Space`], [`Frontier`] |
//! | ask a search | [`Search`], [`Route`], [`Distances`] |
//! | search and ask in one call | [`bfs`], [`dijkstra`], [`bfs_route`], [`dijkstra_route`] |
//!
//! ```
//! use grid_common::{Input, KNIGHT};
//!
//! let mut input = Input::new("2 3\nS..\n..E\n".as_bytes());
//! let size = input.size()?;
//! let board = input.grid(size, b".#SE")?;
//! let (start, end) = (board.only(b'S')?, board.only(b'E')?);
//!
//! let jumps = board.walk([start], KNIGHT, |&square| square != b'#');
//! assert_eq!(jumps.distance_to(|at| at == end), Some(1));
//! # Ok::<(), grid_common::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cells;
mod debug;
mod digits;
mod error;
mod grid;
mod input;
mod output;
pub mod recipes;
mod run;
mod search;

pub use cells::{maze_distance, Components};
pub use error::{Error, Result};
pub use grid::{Direction, Grid, Pos, PrefixSums, KING, KNIGHT, ORTHOGONAL};
pub use input::{Input, Map, Readable, ANY_SYMBOL, MAX_CELLS};
pub use output::{Output, Printable, Shown};
pub use run::{run, run_on_files, run_on_text, run_with_stack};
pub use search::{bfs, bfs_route, breadth_first, cheapest_first, dijkstra, dijkstra_route};
pub use search::{Distances, Frontier, Hashed, Located, Route, Search, Space, State};

/// Makes each snippet of the manual's pages a test.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/grid-common.md")]
#[doc = include_str!("../../docs/input-and-output.md")]
struct Manual;
