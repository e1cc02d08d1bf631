//! Settles the macro bodies whose meaning depends on their callers, once all crates are read.
//!
//! A bundle has one copy of an exported macro, so it is settled for the caller nearest to the
//! solution. If another caller survives pruning and needs it otherwise, the bundle is refused.
//! A private macro depends on its callers only if it includes a file. If they disagree, or cannot be
//! found because another macro gives it its name, the `include!` stays. It is then refused if it
//! survives pruning.

use super::configure::Configuration;
use super::inline::{Inliner, including_macro};
use crate::crates::Crate;
use crate::macro_uses::{Expansion, expansions};
use crate::syntax::{Token, exported_macro, is_at, occurs, visit_mut};
use anyhow::Result;
use std::path::Path;
use std::rc::Rc;

/// `configurations` has one for each of `crates`.
pub fn settle(crates: &mut [Crate], configurations: &[Configuration]) -> Result<()> {
    let expansions = expansions(crates);
    for (index, krate) in crates.iter_mut().enumerate() {
        visit_mut(&mut krate.code.inner, &mut |before, rules| {
            let exported = exported_macro(before);
            let name = exported.or_else(|| including_macro(before, rules));
            let Some(name) = name.filter(|name| !name.starts_with('$')) else {
                return Ok(());
            };
            let sees_it = |call: &&Expansion| {
                call.krate == index || (exported.is_some() && call.krate > index)
            };
            let calls = expansions.get(name).into_iter().flatten();
            let mut calls = Vec::from_iter(calls.filter(sees_it).cloned());
            // A macro that nothing calls is settled for the place of its definition.
            if calls.is_empty()
                && let Some(origin) = rules.origin.clone()
            {
                calls.push(Expansion {
                    krate: index,
                    origin,
                });
            }
            let (settled, differs_in) = settled_for_last(rules, &calls, configurations)?;
            if exported.is_some() {
                let record = krate.exported_macros.entry(name.to_owned()).or_default();
                record.expander = calls.last().map_or(index, |call| call.krate);
                record.differs_in.extend(differs_in);
                *rules = settled;
            } else if differs_in.is_empty() {
                *rules = settled;
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// `rules` as the last of `calls` needs them, and the files of the calls that need them otherwise.
fn settled_for_last(
    rules: &Token,
    calls: &[Expansion],
    configurations: &[Configuration],
) -> Result<(Token, Vec<Rc<Path>>)> {
    let Some((nearest, others)) = calls.split_last() else {
        return Ok((rules.clone(), Vec::new()));
    };
    let settled_for = |call: &Expansion| -> Result<Token> {
        let configuration = &configurations[call.krate];
        let mut copy = rules.clone();
        configuration.apply_to_rules(&mut copy);
        Inliner::new(&call.origin.file, configuration).expand(&mut copy)?;
        Ok(copy)
    };
    let settled = settled_for(nearest)?;
    // Without a `$`, `crate` is the caller's crate.
    let names_callers_root = occurs(&settled.inner, &|tokens| {
        is_at(&tokens[0].inner, 0, &["crate", "::"])
            || (!tokens[0].is("$") && is_at(tokens, 1, &["crate", "::"]))
    });
    let mut differs_in = Vec::new();
    for other in others {
        let has_other_root = names_callers_root && other.krate != nearest.krate;
        if has_other_root || settled_for(other)?.to_string() != settled.to_string() {
            differs_in.push(other.origin.file.clone());
        }
    }
    Ok((settled, differs_in))
}
