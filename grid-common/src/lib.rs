//! Input, grids, directions and searches for contest problems, so that a solution
//! holds only the rules of its statement.
//!
//! | To | Use |
//! |---|---|
//! | write `main` | [`run`] |
//! | read and write | [`Input`], [`Map`], [`Output`] |
//! | move about | [`Grid`], [`Pos`], [`Direction`], [`ORTHOGONAL`], [`KING`], [`KNIGHT`] |
//! | find a distance | [`maze_distance`], [`bfs`], [`dijkstra`] |
//! | see the way | [`bfs_route`], [`dijkstra_route`], [`Grid::with_route`] |
//!
//! ```
//! use grid_common::{bfs, Input, KNIGHT};
//!
//! let mut input = Input::new("2 3\nS..\n..E\n".as_bytes());
//! let size = input.size()?;
//! let board = input.grid(size, b".SE")?;
//! let (start, end) = (board.only(b'S')?, board.only(b'E')?);
//!
//! let jumps = bfs(&board, start, |at| board.neighbors(at, KNIGHT), |at| at == end);
//! assert_eq!(jumps, Some(1));
//! # Ok::<(), grid_common::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod direction;
mod grid;
mod io;
mod maze;
mod route;
mod search;
mod state;

pub use crate::direction::{Direction, KING, KNIGHT, ORTHOGONAL};
pub use crate::grid::{Grid, Pos};
pub use crate::io::*;
pub use crate::maze::maze_distance;
pub use crate::route::{bfs_route, dijkstra_route};
pub use crate::search::{bfs, dijkstra};
pub use crate::state::State;
