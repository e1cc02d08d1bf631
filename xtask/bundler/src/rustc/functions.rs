//! The functions that `main` reaches, read from unoptimised LLVM IR.
//!
//! There every name is resolved, every macro expanded and every generic instantiated, and debug
//! info gives each call its line. A branch on a constant `false` has no calls.

use crate::syntax::Origin;
use anyhow::{Context, Result};
use std::collections::HashMap;

/// What makes rustc write such IR. Without unwinding, a value is dropped only on the normal path.
pub const FLAGS: [&str; 7] = [
    "--emit=metadata,llvm-ir",
    "-Copt-level=0",
    "-Cno-prepopulate-passes",
    "-Cdebuginfo=1",
    "-Cdebug-assertions=off",
    "-Cpanic=abort",
    "-Csymbol-mangling-version=v0",
];

/// A solution is compiled as a library, so that nothing is linked. This function does what std's
/// runtime would, which gives code to `main` and to the `Debug` impl of the error that it returns.
pub const ENTRY: &str = "
pub fn __bundle_entry() -> ::std::process::ExitCode { ::std::process::Termination::report(main()) }
";

/// One instance of a function, or a constant such as a vtable, which "calls" what it points to.
pub struct Function {
    /// Its path as in the bundle, with its generic arguments.
    pub name: String,
    /// Where it is written, unless that is in std or in one of the judge's crates.
    pub place: Option<Place>,
    pub calls: Vec<Call>,
}

pub struct Call {
    /// An index into the list of functions. A function that is taken as a value counts as called.
    pub callee: usize,
    pub place: Option<Place>,
}

/// A line of one of the bundle's crates.
#[derive(Clone)]
pub struct Place {
    /// The module that the crate has become.
    pub module: String,
    pub origin: Origin,
    /// Where the line ends in the text that rustc was given, as a group and an offset in it.
    pub listed_at: (usize, usize),
}

/// The IR of one compiled crate.
#[derive(Default)]
struct Unit<'a> {
    /// The text of each function and constant, by its symbol.
    definitions: HashMap<&'a str, &'a str>,
    /// The debug records, by their numbers.
    records: HashMap<&'a str, &'a str>,
}

/// The functions that [`ENTRY`] reaches in `texts`, each after its first caller. `locate` is given
/// the file and the line that rustc names, and `group_names` are left out of paths.
pub fn read(
    texts: &[String],
    group_names: &[String],
    locate: impl Fn(&str, usize) -> Option<Place>,
) -> Result<Vec<Function>> {
    let units = Vec::from_iter(texts.iter().map(|text| Unit::parse(text)));
    // A private constant has a name such as `vtable.0`, which other units have too.
    let find = |user: usize, symbol| {
        let mut candidates = [user].into_iter().chain(0..units.len());
        let unit = candidates.find(|&unit| units[unit].definitions.contains_key(symbol));
        (unit, symbol)
    };
    let mut defined = units.iter().flat_map(|unit| unit.definitions.keys());
    let entry = defined.find(|symbol| symbol.ends_with("__bundle_entry"));
    let mut reached = vec![find(0, *entry.context("rustc made no code for `main`")?)];
    let mut indices = HashMap::new();
    let mut functions = Vec::new();
    while let Some(&(unit, symbol)) = reached.get(functions.len()) {
        let mut function = Function {
            name: format!("{:#}", rustc_demangle::demangle(symbol)),
            place: None,
            calls: Vec::new(),
        };
        for group in group_names {
            function.name = function.name.replace(&format!("{group}::"), "");
        }
        if let Some(unit) = unit {
            let text = units[unit].definitions[symbol];
            let place_of = |instruction| {
                let (file, line) = units[unit].source_line(instruction)?;
                locate(file, line)
            };
            function.place = text.lines().next().and_then(place_of);
            for instruction in text.lines() {
                for used in symbols(instruction).filter(|&used| used != symbol) {
                    let key = find(unit, used);
                    let callee = *indices.entry(key).or_insert_with(|| {
                        reached.push(key);
                        reached.len() - 1
                    });
                    let place = place_of(instruction);
                    function.calls.push(Call { callee, place });
                }
            }
        }
        functions.push(function);
    }
    Ok(functions)
}

impl<'a> Unit<'a> {
    fn parse(mut text: &'a str) -> Self {
        let mut unit = Self::default();
        while !text.is_empty() {
            let is_function = text.starts_with("define ");
            let end = if is_function { "\n}\n" } else { "\n" };
            let entry;
            (entry, text) = text.split_once(end).unwrap_or((text, ""));
            if entry.starts_with('!') {
                unit.records.extend(entry.split_once(' '));
            } else if is_function || (entry.starts_with('@') && !entry.contains(" = external ")) {
                let symbol = symbols(entry).next().unwrap_or_default();
                unit.definitions.insert(symbol, entry);
            }
        }
        unit
    }

    fn source_line(&self, instruction: &str) -> Option<(&'a str, usize)> {
        let record = self.records.get(field(instruction, " !dbg ")?)?;
        let line = field(record, "line: ")?.parse().ok()?;
        // A function names its file itself, and a call leaves that to its scope.
        let scope = match field(record, "file: ") {
            Some(_) => record,
            None => self.records.get(field(record, "scope: ")?)?,
        };
        let file = self.records.get(field(scope, "file: ")?)?;
        Some((file.split('"').nth(1)?, line))
    }
}

/// The word that follows `label` in `text`.
fn field<'t>(text: &'t str, label: &str) -> Option<&'t str> {
    let (_, rest) = text.rsplit_once(label)?;
    rest.split([',', ')', ' ']).next()
}

/// The global symbols in `text`, each of which is written `@name` or `@"name"`. After a letter, the
/// mark is part of a type's name, as in `closure@main`.
fn symbols(text: &str) -> impl Iterator<Item = &str> {
    let marks = text.match_indices('@').map(|(offset, _)| offset);
    let marks = marks.filter(|&offset| !text[..offset].ends_with(char::is_alphabetic));
    let after_marks = marks.map(|offset| &text[offset + 1..]);
    after_marks.filter_map(|rest| match rest.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => rest.split(['(', ')', ',', ' ']).next(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closures_type_is_no_symbol() {
        let line = r#"define %"[closure@a::f]" @"f<T>"(ptr @vtable.0, ptr @g)"#;
        assert_eq!(Vec::from_iter(symbols(line)), ["f<T>", "vtable.0", "g"]);
    }
}
