//! What a user may not expect of a finished bundle.

use crate::crates::Crate;
use crate::macro_uses::definitions;
use crate::packages::Packages;
use crate::syntax::{Token, find, is_call};
use itertools::Itertools;

pub fn about(crates: &[Crate], packages: &Packages) -> Vec<String> {
    let mut notes = Vec::new();
    let binary = &packages.request.binary;
    let features = packages.features(&packages.request.package);
    let features = features.iter().filter(|name| *name != "default").join(", ");
    if !features.is_empty() {
        notes.push(format!("the features of {binary} are: {features}"));
    }

    let left_out = crates.iter().flat_map(|krate| {
        let all = krate.left_to_judge.values();
        all.filter(|unit| krate.code.mentions(&unit.target.name))
    });
    let names = left_out.map(|unit| &unit.package.name).unique().join(", ");
    if !names.is_empty() {
        notes.push(format!("left to the judge: {names}"));
    }

    let calls_dbg = |tokens: &[Token]| tokens[0].is("dbg") && is_call(tokens, 1);
    let mut own_crates = crates.iter().rev().filter(|krate| !krate.is_third_party());
    if let Some(call) = own_crates.find_map(|krate| find(&krate.code.inner, &calls_dbg))
        && let Some(origin) = &call.origin
        && !definitions(crates).iter().any(|it| it.name == "dbg")
    {
        notes.push(format!(
            "a `dbg!` is left at {origin}, and costs time on the judge"
        ));
    }
    notes
}
