//! Refuses a program that goes around the buffers of grid-common's `Input` and `Output`.
//!
//! Such a call may be on a branch that no sample takes, so this goes by all that `main` reaches.

use crate::crates::Crate;
use crate::refusal::Bypass;
use crate::rustc::{Function, Place};
use anyhow::{Result, bail};
use itertools::Itertools;

const PRINT: &str = "std::io::stdio::_print";
const STDOUT: &str = "std::io::stdio::stdout";
const STDIN: &str = "std::io::stdio::stdin";
const EXIT: &str = "std::process::exit";

pub fn ensure_no_bypass(
    crates: &[Crate],
    functions: &[Function],
    is_interactive: bool,
) -> Result<()> {
    let Some(library) = crates
        .iter()
        .find(|krate| krate.package.name == "grid-common")
    else {
        return Ok(());
    };
    let calls = users_calls(crates, functions, library);
    // `pattern` is the start of a function's name, with `@` for the library's path.
    let is_named =
        |name: &str, pattern: &str| name.starts_with(&pattern.replace('@', &library.module));
    let reaches = |pattern| {
        functions
            .iter()
            .any(|function| is_named(&function.name, pattern))
    };
    let lines_calling = |callee: &str| {
        let found = calls.iter().filter(|(name, _)| is_named(name, callee));
        found
            .map(|(_, place)| place.origin.to_string())
            .unique()
            .collect_vec()
    };

    let writes = reaches("<@::output::Output>::append");
    let reads = reaches("<@::input::Input>::refill");
    let has_standard_streams = reaches("@::run::run::");
    // An `Input` that the solution makes itself takes one call of `stdin()`.
    let has_own_input = reaches("<@::input::Input>::new::<std::io::stdio::Stdin");
    let loses_input = has_standard_streams || (has_own_input && lines_calling(STDIN).len() > 1);
    let flushes = !lines_calling("<@::output::Output>::flush").is_empty();
    let rules = [
        (
            PRINT,
            writes && has_standard_streams,
            "`print!` and `println!` print out of order beside `Output`: use `output.print(..)?` or `write!(output, ..)?`",
        ),
        (
            STDOUT,
            writes && has_standard_streams,
            "`stdout()` prints out of order beside `Output`: use `write!(output, ..)?`",
        ),
        (
            EXIT,
            writes && (has_standard_streams || reaches("@::run::run_on_files")),
            "`process::exit` loses what `Output` holds: use `return Ok(())`",
        ),
        (
            STDIN,
            reads && loses_input,
            "this reads `stdin()`, and loses input beside `Input`: use `input.read()?` or `input.line()?`",
        ),
        (
            STDIN,
            writes && has_standard_streams && is_interactive && !flushes,
            "this waits on `stdin()` while `Output` holds the last answer: use `input.read()?`, which sends it first",
        ),
    ];
    for (callee, applies, advice) in rules {
        let lines = lines_calling(callee);
        if applies && !lines.is_empty() {
            bail!(Bypass(format!(
                "{advice}\n  --> {}",
                lines.join("\n  --> ")
            )));
        }
    }
    Ok(())
}

/// Each call that `library` does not make itself: the callee's name, and the last line of the
/// user's own on the way there.
fn users_calls<'f>(
    crates: &[Crate],
    functions: &'f [Function],
    library: &Crate,
) -> Vec<(&'f str, &'f Place)> {
    let is_local = |place: &&Place| {
        let is_its_crate = |krate: &Crate| krate.module == place.module && !krate.is_third_party();
        place.module == library.module || crates.iter().any(is_its_crate)
    };
    let mut reached_from = vec![None; functions.len()];
    let mut calls = Vec::new();
    for (caller, function) in functions.iter().enumerate() {
        for call in &function.calls {
            let place = call
                .place
                .as_ref()
                .filter(is_local)
                .or(reached_from[caller]);
            if let Some(place) = place.filter(|place| place.module != library.module) {
                reached_from[call.callee].get_or_insert(place);
                calls.push((functions[call.callee].name.as_str(), place));
            }
        }
    }
    calls
}
