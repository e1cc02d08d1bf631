//! `cargo xtask bundle`, run on small projects.

mod cases;
mod command;
#[path = "../common/mod.rs"]
mod common;
mod functions;
mod itertools_programs;
mod judges;
mod library;
mod notices;
mod project;
