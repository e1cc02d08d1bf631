//! Refuses the parts of std that this system has and the judge's lacks.

use crate::crates::Crate;
use crate::refusal::refusal;
use crate::rustc::Rustc;
use crate::syntax::{Item, Token, cfg_option, comma_separated, evaluate_cfg, is_at, occurs};
use anyhow::Result;

/// Fails if code that the judge on `target` compiles names another system's module of `std::os`.
pub fn ensure_system_has_it(crates: &[Crate], target: &str, rustc: &Rustc) -> Result<()> {
    let missing: &[&str] = if target.contains("windows") {
        &["fd", "linux", "macos", "unix"]
    } else {
        &["macos", "windows"]
    };
    for krate in crates {
        let has = |pattern: &[&str]| occurs(&krate.code.inner, &|it| is_at(it, 0, pattern));
        if !has(&["os", "::"]) || has(&["mod", "os"]) {
            continue;
        }
        if let Some(module) = first_use(&krate.code.inner, missing, &rustc.cfgs_of(target)?) {
            let reason = format!(
                "it uses `std::os::{}`, and the judge builds for {target}",
                module.text
            );
            let way_out =
                "Do without it, or put it under a `#[cfg]` with other code for the judge.";
            return Err(refusal(krate, module.origin.as_ref(), &reason, way_out));
        }
    }
    Ok(())
}

/// The first of `modules` that follows an `os::` in code that is compiled under `cfgs`.
fn first_use<'a>(mut tokens: &'a [Token], modules: &[&str], cfgs: &[String]) -> Option<&'a Token> {
    let holds = |attribute: &Token| match &attribute.inner[..] {
        [name, predicate] if name.is("cfg") => {
            let is_set =
                |name: &str, value: Option<&str>| Some(cfgs.contains(&cfg_option(name, value)));
            Some(evaluate_cfg(&predicate.inner, &is_set) == Some(true))
        }
        _ => None,
    };
    loop {
        tokens = match tokens {
            [] => return None,
            [hash, bang, attribute, ..]
                if hash.is("#") && bang.is("!") && holds(attribute) == Some(false) =>
            {
                return None;
            }
            [hash, attribute, ..] if hash.is("#") && holds(attribute) == Some(false) => {
                &tokens[Item::first_of(tokens).tokens.len()..]
            }
            // In `cfg_if!`, the first branch that holds is the only one.
            [hash, attribute, branch, next, ..]
                if hash.is("#") && next.is("else") && holds(attribute) == Some(true) =>
            {
                &branch.inner
            }
            [first, rest @ ..] => {
                let names = match rest {
                    [colons, list, ..] if first.is("os") && colons.is("::") && list.is("{") => {
                        &list.inner
                    }
                    [colons, _, ..] if first.is("os") && colons.is("::") => &rest[1..2],
                    _ => &[],
                };
                let mut names = comma_separated(names).map(|path| &path[0]);
                let found = names.find(|it| modules.contains(&it.name()));
                if let Some(module) = found.or_else(|| first_use(&first.inner, modules, cfgs)) {
                    return Some(module);
                }
                rest
            }
        };
    }
}
