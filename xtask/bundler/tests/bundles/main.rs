//! The bundler, run on small projects.

mod cache;
mod cases;
mod functions;
mod itertools_programs;
mod judges;
mod notices;
mod project;
