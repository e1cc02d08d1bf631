//! The workspace's commands, run as `cargo xtask`. Each is a module.

mod bench;
mod bundle;
mod judge;
mod limit_flags;
mod new;
mod stress;
mod style;
mod watch;
mod workspace;

use clap::Parser;
use std::process::ExitCode;

/// Tools for the contest problems in this workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Watch(watch::Args),
    New(new::Args),
    Judge(judge::Args),
    Bundle(bundle::Args),
    Stress(stress::Args),
    Bench(bench::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Watch(args) => watch::run(args),
        Task::New(args) => new::run(args),
        Task::Judge(args) => judge::run(args),
        Task::Bundle(args) => bundle::run(args),
        Task::Stress(args) => stress::run(args),
        Task::Bench(args) => bench::run(args),
    };
    outcome.unwrap_or_else(|error| {
        style::print_error(&error);
        ExitCode::FAILURE
    })
}
