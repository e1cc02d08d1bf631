//! `cargo xtask judge`, `cargo xtask stress` and the snapshot tests, in scratch workspaces.

#![cfg(unix)]

mod actor;
mod checkers;
mod freshness;
mod interactive;
mod judge;
mod packages;
mod processes;
mod rules;
mod snapshots;
mod stress;
mod unconfirmed;
