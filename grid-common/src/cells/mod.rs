//! Searches in which a state is a cell, and only a cell's content decides whether it can be
//! entered. Each first packs the whole grid into a form that it can search quickly.

mod bits;
mod components;
mod frame;
mod maze;
mod walk;

pub use components::Components;
pub use maze::maze_distance;
