//! Refuses what goes wrong because the judge's system is not this one.

use crate::crates::Crate;
use crate::refusal::{changes_meaning, refusal};
use crate::request::Judge;
use crate::rustc::Rustc;
use crate::syntax::{Item, ItemKind, Token, cfg_option, comma_separated, evaluate_cfg};
use crate::syntax::{find, is_at, occurs};
use anyhow::Result;

/// Fails if code that the judge on `target` compiles names another system's module of `std::os`.
pub fn ensure_system_has_it(crates: &[Crate], target: &str, rustc: &Rustc) -> Result<()> {
    let missing: &[&str] = if target.contains("windows") {
        &["fd", "linux", "macos", "unix"]
    } else {
        &["macos", "windows"]
    };
    for krate in crates {
        let has = |pattern: &[&str]| occurs(&krate.code.inner, &|tokens| is_at(tokens, 0, pattern));
        if !has(&["os", "::"]) || has(&["mod", "os"]) {
            continue;
        }
        if let Some(module) = first_use(&krate.code.inner, missing, &rustc.cfgs_of(Some(target))?) {
            let name = &module.text;
            let reason = format!("it uses `std::os::{name}`, and the judge builds for {target}");
            let way_out =
                "Do without it, or put it under a `#[cfg]` with other code for the judge.";
            return Err(refusal(krate, module.origin.as_ref(), &reason, way_out));
        }
    }
    Ok(())
}

/// Fails if a crate that moves to another edition has code that only the judge compiles. The lints
/// that keep a move right cannot see it.
pub fn ensure_moved_code_is_seen(crates: &[Crate], judge: &Judge, rustc: &Rustc) -> Result<()> {
    let target = &judge.target;
    let edition = judge.edition;
    let is_at_risk = |krate: &&Crate| krate.edition != edition && krate.code.mentions("cfg");
    let at_risk = Vec::from_iter(crates.iter().filter(is_at_risk));
    if at_risk.is_empty() {
        return Ok(());
    }
    let here = rustc.cfgs_of(None)?;
    let there = rustc.cfgs_of(Some(target))?;
    let is_unseen = |tokens: &[Token]| starts_code_for_judge_alone(tokens, &here, &there);
    for krate in at_risk {
        if let Some(token) = find(&krate.code.inner, &is_unseen) {
            let change = format!("code for {target} alone cannot be checked on this machine");
            let rewrite = "Use `if cfg!(..)`";
            let origin = token.origin.as_ref();
            return Err(changes_meaning(krate, origin, edition, &change, rewrite));
        }
    }
    Ok(())
}

/// Whether `tokens` start with a `cfg` that gives the judge statements that are not compiled
/// `here`.
fn starts_code_for_judge_alone(tokens: &[Token], here: &[String], there: &[String]) -> bool {
    use ItemKind::{Alias, Constant, Type, Use};
    match (holds(tokens, here), holds(tokens, there)) {
        (Some(false), Some(true)) => {
            ![Alias, Constant, Type, Use].contains(&Item::first_of(tokens).kind)
        }
        // In `cfg_if!`, the judge takes a later branch.
        (Some(true), Some(false)) => is_at(tokens, 2, &["{", "else"]),
        _ => false,
    }
}

/// Whether the `#[cfg]` or `#![cfg]` that starts `tokens` holds under `cfgs`, if there is one.
fn holds(tokens: &[Token], cfgs: &[String]) -> Option<bool> {
    let attribute = match tokens {
        [hash, bang, attribute, ..] if hash.is("#") && bang.is("!") => attribute,
        [hash, attribute, ..] if hash.is("#") => attribute,
        _ => return None,
    };
    let is_set = |name: &str, value: Option<&str>| Some(cfgs.contains(&cfg_option(name, value)));
    match &attribute.inner[..] {
        [name, predicate] if name.is("cfg") => {
            Some(evaluate_cfg(&predicate.inner, &is_set) == Some(true))
        }
        _ => None,
    }
}

/// The first of `modules` that follows an `os::` in code that is compiled under `cfgs`.
fn first_use<'a>(mut tokens: &'a [Token], modules: &[&str], cfgs: &[String]) -> Option<&'a Token> {
    while let [first, rest @ ..] = tokens {
        tokens = match holds(tokens, cfgs) {
            Some(false) if rest[0].is("!") => return None,
            Some(false) => &tokens[Item::first_of(tokens).tokens.len()..],
            // In `cfg_if!`, the first branch that holds is the only one.
            Some(true) if is_at(tokens, 3, &["else"]) => &tokens[2].inner,
            _ => {
                let after_os = match rest {
                    _ if !is_at(tokens, 0, &["os", "::"]) => &[],
                    [_, list, ..] if list.is("{") => &list.inner[..],
                    _ => rest.get(1..2).unwrap_or_default(),
                };
                let mut names = comma_separated(after_os).map(|path| &path[0]);
                let found = names.find(|name| name.is_any(modules));
                if let Some(module) = found.or_else(|| first_use(&first.inner, modules, cfgs)) {
                    return Some(module);
                }
                rest
            }
        };
    }
    None
}
