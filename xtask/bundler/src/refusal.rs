//! The errors for a program that cargo builds, but that cannot be one file for this judge.

use crate::crates::Crate;
use crate::syntax::Origin;
use anyhow::Error;
use cargo_metadata::Edition;
use itertools::Itertools;
use std::fmt::{self, Display};

/// Why a program cannot be one file for this judge.
#[derive(Debug)]
pub struct Refusal {
    /// What is in the way, where it is, and how to do without it.
    pub message: String,
    /// The user's own dependency that brings in the obstacle. A judge that has it may help.
    pub dependency: Option<String>,
}

/// A call that goes around the buffers of grid-common, with its line and what to write instead.
/// The program is wrong under cargo too, so this may explain a wrong answer.
#[derive(Debug)]
pub struct Bypass(pub String);

/// rustc's errors in code that the bundler has changed. They may be the fault of the source, of
/// pruning or of the judge's compiler, and only the last makes a [`Refusal`].
#[derive(Debug)]
pub struct CompileErrors(pub String);

/// The refusal of the code at `origin` in `krate`. `way_out` is for a user who can change that code.
pub fn refusal(krate: &Crate, origin: Option<&Origin>, reason: &str, way_out: &str) -> Error {
    let mut message = format!("cannot bundle {}: {reason}", krate.package.name);
    if let Some(origin) = origin {
        message += &format!("\n  --> {origin}");
    }
    if krate.chain.len() > 1 {
        let chain = krate.chain.iter().map(|it| &it.name).join(" -> ");
        message += &format!("\nIt comes in through {chain}.");
    }
    let dependency = krate.chain.iter().find(|it| it.source.is_some());
    message += &match dependency {
        None => format!("\n{way_out}"),
        Some(own) if own.id == krate.package.id => {
            format!("\nDo without that part of {}.", own.name)
        }
        Some(own) => format!(
            "\nTurn off the feature of {} that needs it (`default-features = false`), \
             and do not call what it adds.",
            own.name
        ),
    };
    let dependency = dependency.map(|it| it.name.to_string());
    Error::new(Refusal {
        message,
        dependency,
    })
}

/// The refusal of code that may run differently in `edition`.
pub fn changes_meaning(
    krate: &Crate,
    origin: Option<&Origin>,
    edition: Edition,
    change: &str,
    rewrite: &str,
) -> Error {
    let own = krate.edition;
    let reason = format!("it is edition {own}, and may behave differently in {edition}: {change}");
    let way_out = format!(
        "{rewrite}, move the crate to edition {edition}, or pass --edition {own} if the judge has it."
    );
    refusal(krate, origin, &reason, &way_out)
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Display for Bypass {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Display for CompileErrors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}
impl std::error::Error for Bypass {}
impl std::error::Error for CompileErrors {}
