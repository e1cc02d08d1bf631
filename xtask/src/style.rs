//! How every command's output looks. `anstream`'s print macros drop the colours in a pipe and
//! under `NO_COLOR`.

use anstyle::{AnsiColor, Style};
use process::MEGABYTE;
use std::fmt::Display;

/// Prints `error` and its causes on stderr.
pub fn print_error(error: &anyhow::Error) {
    anstream::eprintln!("{}: {error:#}", bad("error"));
}

pub fn print_warning(text: &str) {
    let style = AnsiColor::Yellow.on_default().bold();
    anstream::eprintln!("{}: {text}", paint(style, "warning"));
}

pub fn print_note(text: &str) {
    anstream::eprintln!("{}: {text}", bold("note"));
}

/// Prints what a build has to say, which is no part of a command's result.
pub fn print_progress(text: &str) {
    anstream::eprintln!("{text}");
}

pub fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}

/// Marks a success.
pub fn good(text: impl Display) -> String {
    paint(AnsiColor::Green.on_default().bold(), text)
}

/// Marks a failure.
pub fn bad(text: impl Display) -> String {
    paint(AnsiColor::Red.on_default().bold(), text)
}

/// Marks a heading.
pub fn bold(text: impl Display) -> String {
    paint(Style::new().bold(), text)
}

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
