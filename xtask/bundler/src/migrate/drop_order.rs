//! Decides whether a program can notice the order in which a block's temporaries are dropped.
//!
//! rustc reports any temporary of a generic type, as most iterator adaptors have. What counts is
//! the types that the function is instantiated with.

use crate::rustc::{Diagnostic, Function, Location};
use crate::syntax::Origin;
use std::collections::HashSet;

/// How the name of the function starts that rustc makes to drop a type.
const DROP_GLUE: &str = "core::ptr::drop_";

/// How the paths start of the types whose own destructors only free memory.
const ONLY_FREE_MEMORY: [&str; 5] = [
    "alloc::",
    "core::array::",
    "core::iter::",
    "core::mem::",
    "hashbrown::",
];

/// `warning` is rustc's report of a temporary at `location` that changes places with a variable.
pub fn matters(warning: &Diagnostic, location: &Location, functions: &[Function]) -> bool {
    let names_destructor = |note: &Diagnostic| {
        note.message.starts_with("`#") && note.message.ends_with("this custom destructor")
    };
    let lines = Vec::from_iter(location.origin.into_iter().chain(location.call));
    if lines.is_empty() || warning.children.iter().any(names_destructor) {
        return true;
    }
    // It takes two drops with an effect to notice their order. A witness stands for the rest of a
    // statement, which may notice a single drop.
    let mut labels = warning.spans.iter().flat_map(|span| &span.label);
    let is_witness = labels.any(|label| label.contains("__witness"));
    let needed = if is_witness { 1 } else { 2 };
    let is_around = |function: &&Function| lines.iter().any(|line| holds_line(function, line));
    functions.iter().filter(is_around).any(|function| {
        let callees = function.calls.iter().map(|call| call.callee);
        let drops = callees.filter(|&callee| functions[callee].name.starts_with(DROP_GLUE));
        drops.filter(|&drop| has_effect(drop, functions)).count() >= needed
    })
}

/// Whether `line` lies between the first and the last line of `function`.
fn holds_line(function: &Function, line: &Origin) -> bool {
    let of_calls = function.calls.iter().flat_map(|call| &call.place);
    let origins = of_calls.chain(&function.place).map(|place| &place.origin);
    let mut in_file = origins.filter(|origin| origin.file == line.file);
    in_file.clone().any(|origin| origin.line <= line.line)
        && in_file.any(|origin| origin.line >= line.line)
}

/// Whether the function `drop` may run a destructor that does more than free memory.
fn has_effect(drop: usize, functions: &[Function]) -> bool {
    let mut pending = vec![drop];
    let mut seen = HashSet::new();
    while let Some(index) = pending.pop() {
        let Function { name, calls, .. } = &functions[index];
        let dropped = name.split_once('<').map_or("", |(_, argument)| argument);
        // Every line of `stdin().lines()` may be such an error, and it only holds a message.
        if !seen.insert(index) || dropped.starts_with("std::io::error::Error>") {
            continue;
        }
        let path = dropped.trim_start_matches('<');
        let only_frees = ONLY_FREE_MEMORY.iter().any(|start| path.starts_with(start));
        let is_unknown = name.starts_with(DROP_GLUE) && dropped.contains("<dyn ");
        if is_unknown || (name.ends_with("Drop>::drop") && !only_frees) {
            return true;
        }
        pending.extend(calls.iter().map(|call| call.callee));
    }
    false
}
