//! Refuses live code that cannot work in a single file, and says how to do without it.

use super::load::{Contents, Crate};
use super::syntax::{ItemKind, Kind, Token, is_at, items, occurs, visit};
use anyhow::{Error, Result};
use itertools::Itertools;
use std::fmt::{self, Display};

/// The error for a program that cargo builds, but that cannot be one file for this judge.
#[derive(Debug)]
pub struct Refusal {
    /// What is in the way, where it is, and how to do without it.
    pub message: String,
    /// The user's own dependency that brings in the obstacle. A judge that has it may help.
    pub dependency: Option<String>,
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

/// Fails if the program needs a crate that was not read. That is known before any build script has run.
pub fn ensure_no_stand_in(crates: &[Crate]) -> Result<()> {
    for krate in crates {
        let reason = match krate.contents {
            Contents::Source => None,
            Contents::Bindings => Some("it binds the libraries of one system".to_owned()),
            Contents::ProcMacros => items(&krate.code.inner)
                .find(|it| it.kind == ItemKind::MacroRules)
                .map(|it| krate.original_name(it.name()))
                .map(|it| {
                    format!("the program uses its proc macro `{it}`, which only cargo can build")
                }),
        };
        if let Some(reason) = reason {
            return Err(refusal(krate, &reason));
        }
    }
    Ok(())
}

pub fn ensure_self_contained(crates: &[Crate]) -> Result<()> {
    for krate in crates {
        let mut reason = None;
        visit(&krate.code.inner, &mut |tokens, index| {
            reason = reason.take().or_else(|| obstacle(&tokens[index..]));
        });
        if let Some(reason) = reason {
            return Err(refusal(krate, &reason));
        }
    }
    Ok(())
}

fn refusal(krate: &Crate, reason: &str) -> Error {
    let mut message = format!("cannot bundle {}: {reason}", krate.package.name);
    if let [_, _, ..] = krate.chain[..] {
        let chain = krate.chain.iter().map(|it| &it.name).join(" -> ");
        message += &format!("\nIt comes in through {chain}.");
    }
    let chosen = krate.chain.iter().find(|it| it.source.is_some());
    if let Some(chosen) = chosen {
        let name = &chosen.name;
        message += &if chosen.id == krate.package.id {
            format!("\nDo without {name}.")
        } else {
            format!(
                "\nTurn off the feature of {name} that needs it (`default-features = false`), and do not call what it adds."
            )
        };
    }
    let dependency = chosen.map(|it| it.name.to_string());
    Refusal {
        message,
        dependency,
    }
    .into()
}

/// What is wrong with the code that starts `tokens`, which loading could not resolve.
fn obstacle(tokens: &[Token]) -> Option<String> {
    let is_cfg = tokens[0].is("cfg") || tokens[0].is("cfg_attr");
    if is_cfg && tokens.iter().take(3).any(has_computed_feature) {
        return Some("a macro's argument names the feature in a `cfg`".to_owned());
    }
    if tokens[0].is("mod") && is_variable_at(tokens, 1) && is_at(tokens, 2, &[";"]) {
        return Some("a macro's argument names the file of a module".to_owned());
    }
    let [first, second, third, ..] = tokens else {
        return None;
    };
    let code = || format!("{}{second}{third}", first.text);
    let is_call = second.is("!") && !third.inner.is_empty();
    Some(match first.text.as_str() {
        "include" | "include_str" | "include_bytes" if is_call => {
            match code().contains("OUT_DIR") {
                true => "it includes code or data that its build script generates".to_owned(),
                false => format!("cannot find the file of `{}`", code()),
            }
        }
        "env" if is_call && third.inner[0].kind == Kind::Literal => {
            format!("a judge has no value for `{}`", code())
        }
        "mod" if third.is(";") => format!(
            "cannot tell which file `{}` means, as a macro or the target decides",
            code()
        ),
        _ => return None,
    })
}

fn has_computed_feature(predicate: &Token) -> bool {
    occurs(&predicate.inner, &|tokens| {
        is_at(tokens, 0, &["feature", "="]) && is_variable_at(tokens, 2)
    })
}

fn is_variable_at(tokens: &[Token], index: usize) -> bool {
    tokens.get(index).is_some_and(|it| it.text.starts_with('$'))
}
