//! The commands, run as users run them. They are one executable, so that a test which waits runs
//! beside one that builds.

mod bench;
mod bundle;
mod common;
mod docs;
mod judging;
mod new;
mod round;
