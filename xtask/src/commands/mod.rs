//! A module for each command. It parses its flags, calls plain functions and prints.

pub mod bench;
pub mod bundle;
pub mod judge;
pub mod new;
pub mod remove;
pub mod run;
pub mod setup;
pub mod stress;
pub mod submit;
pub mod watch;
