//! `cargo xtask bundle`, run on small projects.

mod buffers;
mod command;
#[path = "../../bundler/tests/bundles/functions.rs"]
mod functions;
mod judges;
mod library;
mod project;
mod reader;
mod sizes;
