//! The workspace's commands, run as `cargo xtask`.
//!
//! Each is a module of [`commands`], and none imports another. The other modules are what they share.

mod adding;
mod commands;
mod limit_flags;
mod members;
mod report;
mod style;
mod submission;
mod transaction;

use anyhow::Result;
use clap::Parser;
use commands::{bench, bundle, judge, new, remove, run, setup, stress, submit, watch};
use process::{Cancel, Cancelled};
use std::process::ExitCode;

/// Tools for the contest problems in this workspace
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Setup(setup::Args),
    Watch(watch::Args),
    New(new::Args),
    Remove(remove::Args),
    Run(run::Args),
    Judge(judge::Args),
    Stress(stress::Args),
    Bundle(bundle::Args),
    Submit(submit::Args),
    Bench(bench::Args),
}

fn main() -> ExitCode {
    dispatch(Task::parse()).unwrap_or_else(|error| {
        if error.is::<Cancelled>() {
            return ExitCode::from(Cancelled::STATUS);
        }
        style::print_error(&error);
        ExitCode::FAILURE
    })
}

fn dispatch(task: Task) -> Result<ExitCode> {
    let cancel = &Cancel::on_signals()?;
    match task {
        Task::Setup(args) => setup::run(args, cancel),
        Task::Watch(args) => watch::run(args, cancel),
        Task::New(args) => new::run(args, cancel),
        Task::Remove(args) => remove::run(args, cancel),
        Task::Run(args) => run::run(args, cancel),
        Task::Judge(args) => judge::run(args, cancel),
        Task::Stress(args) => stress::run(args, cancel),
        Task::Bundle(args) => bundle::run(args, cancel),
        Task::Submit(args) => submit::run(args, cancel),
        Task::Bench(args) => bench::run(args, cancel),
    }
}
