//! The errors for a program that cargo builds, but that cannot be one file for this judge.

use crate::crates::Crate;
use crate::syntax::Origin;
use anyhow::Error;
use cargo_metadata::Edition;
use itertools::Itertools;

/// Why a program cannot be one file for this judge.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// What is in the way, where it is, and how to do without it.
    pub message: String,
    /// The user's own dependency that brings in the obstacle. A judge that has it may help.
    pub dependency: Option<String>,
}

/// A call that goes around the buffers of grid-common, with its line and what to write instead.
/// The program is wrong under cargo too, so this may explain a wrong answer.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Bypass(pub String);

/// rustc's errors in code that the bundler has changed. They may be the fault of the source, of
/// pruning or of the judge's compiler, and only the last makes a [`Refusal`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct CompileErrors(pub String);

impl Refusal {
    pub(crate) fn new(message: String) -> Self {
        Self {
            message,
            dependency: None,
        }
    }
}

/// The refusal of the code at `origin` in `krate`. `way_out` is for a user who can change that
/// code.
pub fn refusal(krate: &Crate, origin: Option<&Origin>, reason: &str, way_out: &str) -> Error {
    let mut message = format!("cannot bundle {}: {reason}", krate.package.name);
    if let Some(origin) = origin {
        message += &format!("\n  --> {origin}");
    }
    if krate.chain.len() > 1 {
        let chain = krate.chain.iter().map(|it| &it.name).join(" -> ");
        message += &format!("\nIt comes in through {chain}.");
    }
    let third_party = krate.chain.iter().find(|package| package.source.is_some());
    let dependency = third_party.map(|package| package.name.to_string());
    message += &match &dependency {
        None => format!("\n{way_out}"),
        Some(name) if krate.package.name == *name => format!("\nDo without that part of {name}."),
        Some(name) => format!(
            "\nTurn off the feature of {name} that needs it (`default-features = false`), \
             and do not call what it adds."
        ),
    };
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
