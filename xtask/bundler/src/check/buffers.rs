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
/// The start of `File::from_raw_fd` and of `File::from_raw_handle`.
const RAW_FILE: &str = "<std::fs::File as std::os::";

pub fn ensure_no_bypass(
    crates: &[Crate],
    functions: &[Function],
    is_interactive: bool,
) -> Result<()> {
    let Some(library) = crates.iter().find(|it| it.package.name == "grid-common") else {
        return Ok(());
    };
    let module = &library.module;
    let calls = users_calls(crates, functions, library);
    let calls_of = |callee: &str| {
        let found = calls.iter().filter(|(name, _)| name.starts_with(callee));
        found.map(|(_, place)| &place.origin).collect_vec()
    };
    let names = || functions.iter().map(|function| &function.name);
    let reaches = |start: String| names().any(|name| name.starts_with(&start));

    let calls_output = |method| reaches(format!("<{module}::output::Output>::{method}"));
    let writes = calls_output("bytes") || calls_output("write_fmt");
    let reads = reaches(format!("<{module}::input::Input>::refill"));
    let runs_on_stdio = reaches(format!("{module}::run::run::"));
    let runs_on_files = reaches(format!("{module}::run::run_on_files"));
    let flushes = !calls_of(&format!("<{module}::output::Output>::flush")).is_empty();
    let new_input = format!("<{module}::input::Input>::new::");
    let wraps_stdin = names().any(|name| name.starts_with(&new_input) && name.contains("::Stdin"));
    // An `Input` that the solution makes itself accounts for one call of `stdin()`.
    let shares_stdin = runs_on_stdio || (wraps_stdin && calls_of(STDIN).len() > 1);

    let forbid = |callee, advice| {
        let lines = calls_of(callee)
            .into_iter()
            .map(|origin| format!("\n  --> {origin}"));
        let lines: String = lines.unique().collect();
        if !lines.is_empty() {
            bail!(Bypass(format!("{advice}{lines}")));
        }
        Ok(())
    };
    if writes && runs_on_stdio {
        let advice = "`print!` and `println!` print out of order beside `Output`: \
            use `output.print(..)?` or `write!(output, ..)?`";
        forbid(PRINT, advice)?;
        let advice = "`stdout()` prints out of order beside `Output`: use `write!(output, ..)?`";
        forbid(STDOUT, advice)?;
    }
    if writes && (runs_on_stdio || runs_on_files) {
        let advice = "`process::exit` loses what `Output` holds: use `return Ok(())`";
        forbid(EXIT, advice)?;
    }
    if reads && shares_stdin {
        let advice = "this reads `stdin()`, and loses input beside `Input`: \
            use `input.read()?` or `input.line()?`";
        forbid(STDIN, advice)?;
    }
    if writes && runs_on_stdio && is_interactive && !flushes {
        let advice = "this waits on `stdin()` while `Output` holds the last answer: \
            use `input.read()?`, which sends it first";
        forbid(STDIN, advice)?;
    }
    // The descriptor's number is not known, so it is wrong for sure only beside both buffers.
    if reads && writes && runs_on_stdio {
        let advice = "a `File` on a raw descriptor goes around `Input` or `Output`: use those";
        forbid(RAW_FILE, advice)?;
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
    let local_crates = crates.iter().filter(|krate| !krate.is_third_party());
    let local_modules = local_crates
        .chain([library])
        .map(|krate| &krate.module)
        .collect_vec();
    let mut reached_from = vec![None; functions.len()];
    let mut calls = Vec::new();
    for (caller, function) in functions.iter().enumerate() {
        for call in &function.calls {
            let place = match &call.place {
                Some(place) if local_modules.contains(&&place.module) => Some(place),
                _ => reached_from[caller],
            };
            if let Some(place) = place.filter(|place| place.module != library.module) {
                reached_from[call.callee].get_or_insert(place);
                calls.push((functions[call.callee].name.as_str(), place));
            }
        }
    }
    calls
}
