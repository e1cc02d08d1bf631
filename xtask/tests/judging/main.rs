//! `cargo xtask judge`, `cargo xtask stress` and the snapshot tests, in scratch workspaces.

#![cfg(unix)]

mod actor;
#[path = "../common/mod.rs"]
mod common;
mod judge;
mod processes;
mod snapshots;
mod stress;
