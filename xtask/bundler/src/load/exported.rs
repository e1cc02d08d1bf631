//! Settles the bodies of exported macros, which must wait until all their callers are read.
//!
//! A bundle has one copy of each macro, so it is settled for the caller nearest to the solution.
//! Should another caller survive pruning and need it otherwise, the bundle is refused.

use super::configure::Configuration;
use super::inline;
use crate::crates::{Crate, ExportedMacro};
use crate::macro_uses::{Expansion, expansions};
use crate::syntax::{Token, exported_macro, is_at, occurs, visit_mut};
use anyhow::Result;

/// `configurations` has one for each of `crates`.
pub fn settle(crates: &mut [Crate], configurations: &[Configuration]) -> Result<()> {
    let expansions = expansions(crates);
    for (index, krate) in crates.iter_mut().enumerate() {
        visit_mut(&mut krate.code, &mut |group, at| {
            let Some(name) = exported_macro(&group.inner[..at]) else {
                return Ok(());
            };
            let calls = expansions.get(name).into_iter().flatten();
            let mut calls = Vec::from_iter(calls.filter(|it| it.krate >= index).cloned());
            if calls.is_empty() {
                let origin = group.inner[at].origin.clone();
                calls.extend(origin.map(|origin| Expansion {
                    krate: index,
                    origin,
                }));
            }
            let record = krate.exported_macros.entry(name.to_owned()).or_default();
            record.expander = index;
            settle_rules(&mut group.inner[at], &calls, configurations, record)
        })?;
    }
    Ok(())
}

fn settle_rules(
    rules: &mut Token,
    calls: &[Expansion],
    configurations: &[Configuration],
    record: &mut ExportedMacro,
) -> Result<()> {
    let Some((nearest, others)) = calls.split_last() else {
        return Ok(());
    };
    let settled_for = |call: &Expansion| -> Result<Token> {
        let (mut copy, configuration) = (rules.clone(), &configurations[call.krate]);
        configuration.apply_to_rules(&mut copy);
        inline::expand_as_in(&call.origin.file, configuration, &mut copy)?;
        Ok(copy)
    };
    let settled = settled_for(nearest)?;
    let names_callers_root = occurs(&settled.inner, &|tokens| {
        is_at(&tokens[0].inner, 0, &["crate", "::"])
            || (!tokens[0].is("$") && is_at(tokens, 1, &["crate", "::"]))
    });
    for other in others {
        let has_other_root = names_callers_root && other.krate != nearest.krate;
        if has_other_root || settled_for(other)?.to_string() != settled.to_string() {
            record.differs_in.push(other.origin.file.clone());
        }
    }
    record.expander = nearest.krate;
    *rules = settled;
    Ok(())
}
