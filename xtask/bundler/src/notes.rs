//! What a user may not expect of a finished bundle.

use crate::crates::Crate;
use crate::packages::Packages;
use crate::syntax::{find, is_call};
use crate::{compilers, macro_uses};
use itertools::Itertools;

pub fn about(crates: &[Crate], packages: &Packages) -> Vec<String> {
    let request = packages.request;
    let mut notes = Vec::new();
    let features = packages.features(&request.package);
    let features = features.iter().filter(|it| *it != "default").join(", ");
    if !features.is_empty() {
        notes.push(format!(
            "the features of {} are: {features}",
            request.binary
        ));
    }

    let left_out = compilers::left_to_judge(crates);
    if !left_out.is_empty() {
        let names = left_out.iter().map(|it| &it.unit.package.name).join(", ");
        notes.push(format!("left to the judge: {names}"));
    }

    let mut own_crates = crates.iter().rev().filter(|it| !it.is_third_party());
    let dbg = own_crates.find_map(|krate| {
        find(&krate.code.inner, &|tokens| {
            tokens[0].is("dbg") && is_call(tokens, 1)
        })
    });
    if let Some(origin) = dbg.and_then(|it| it.origin.as_ref())
        && !macro_uses::definitions(crates)
            .iter()
            .any(|it| it.name == "dbg")
    {
        notes.push(format!(
            "a `dbg!` is left at {origin}, and costs time on the judge"
        ));
    }
    notes
}
