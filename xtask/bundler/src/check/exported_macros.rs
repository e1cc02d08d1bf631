//! Refuses an exported macro whose body would have to mean different things to its callers.

use crate::crates::{Crate, exported_name};
use crate::macro_uses::expansions;
use crate::refusal::refusal;
use anyhow::Result;

pub fn ensure_callers_agree(crates: &[Crate]) -> Result<()> {
    let expansions = expansions(crates);
    for krate in crates {
        for (name, exported) in &krate.exported_macros {
            let calls = expansions.get(&exported_name(&krate.module, name));
            let mut origins = calls.into_iter().flatten().map(|call| &call.origin);
            if let Some(origin) = origins.find(|it| exported.differs_in.contains(&it.file)) {
                let reason = format!(
                    "a `cfg`, `env!`, `include!` or `crate::` in `{name}!` means one thing in this \
                     call and another elsewhere, and a bundle has one copy of the macro"
                );
                let way_out =
                    "Move that code out of the macro, into an item that it names by `$crate::`.";
                return Err(refusal(krate, Some(origin), &reason, way_out));
            }
        }
    }
    Ok(())
}
