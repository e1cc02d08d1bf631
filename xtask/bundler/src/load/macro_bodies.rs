//! Settles the macro bodies whose meaning depends on their callers, once all crates are read.
//!
//! A bundle has one copy of an exported macro, so it is settled for the caller nearest to the
//! solution. If another caller survives pruning and needs it otherwise, the bundle is refused.
//! A private macro depends on its callers only if it includes a file.

use super::configure::Configuration;
use super::inline::{self, INCLUDES};
use crate::crates::{Crate, ExportedMacro};
use crate::macro_uses::{Expansion, expansions, leading_to};
use crate::syntax::{Token, exported_macro, follows, is_at, occurs, visit, visit_mut};
use anyhow::Result;
use itertools::Itertools;
use std::slice;

/// `configurations` has one for each of `crates`.
pub fn settle(crates: &mut [Crate], configurations: &[Configuration]) -> Result<()> {
    let expansions = expansions(crates);
    for (index, krate) in crates.iter_mut().enumerate() {
        visit_mut(&mut krate.code, &mut |group, at| {
            let Some(name) = exported_macro(&group.inner[..at]) else {
                return Ok(());
            };
            let calls = expansions.get(name).into_iter().flatten();
            let mut calls = Vec::from_iter(calls.filter(|call| call.krate >= index).cloned());
            // A macro that nothing calls is settled for the place of its definition.
            if calls.is_empty()
                && let Some(origin) = group.inner[at].origin.clone()
            {
                calls.push(Expansion {
                    krate: index,
                    origin,
                });
            }
            let record = krate.exported_macros.entry(name.to_owned()).or_default();
            record.expander = index;
            settle_exported(&mut group.inner[at], &calls, configurations, record)
        })?;
        settle_private_includes(krate, &configurations[index])?;
    }
    Ok(())
}

/// Settles `rules` for the last of `calls`, and notes in `record` which others need them otherwise.
fn settle_exported(
    rules: &mut Token,
    calls: &[Expansion],
    configurations: &[Configuration],
    record: &mut ExportedMacro,
) -> Result<()> {
    let Some((nearest, others)) = calls.split_last() else {
        return Ok(());
    };
    let settled_for = |call: &Expansion| -> Result<Token> {
        let configuration = &configurations[call.krate];
        let mut copy = rules.clone();
        configuration.apply_to_rules(&mut copy);
        inline::expand_as_in(&call.origin.file, configuration, &mut copy)?;
        Ok(copy)
    };
    let settled = settled_for(nearest)?;
    // Without a `$`, `crate` is the caller's crate.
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

/// Expands each private macro's includes if all its callers agree. Otherwise they stay, to be
/// refused if they survive pruning.
fn settle_private_includes(krate: &mut Crate, configuration: &Configuration) -> Result<()> {
    if !INCLUDES.iter().any(|name| krate.code.mentions(name)) {
        return Ok(());
    }
    let original = krate.clone();
    visit_mut(&mut krate.code, &mut |group, at| {
        let Some(name) = inline::including_macro(group, at) else {
            return Ok(());
        };
        let names = leading_to(slice::from_ref(&original), |it| it.name == name);
        let mut calling_files = Vec::new();
        visit(&original.code.inner, &mut |tokens, index| {
            if names.contains(tokens[index].name()) && !follows(tokens, index, "!") {
                calling_files.extend(tokens[index].origin.iter().map(|origin| &origin.file));
            }
        });
        let mut versions = Vec::new();
        for file in calling_files.into_iter().unique() {
            let mut rules = group.inner[at].clone();
            inline::expand_as_in(file, configuration, &mut rules)?;
            versions.push(rules);
        }
        if versions.iter().map(Token::to_string).all_equal()
            && let Some(rules) = versions.pop()
        {
            group.inner[at] = rules;
        }
        Ok(())
    })
}
