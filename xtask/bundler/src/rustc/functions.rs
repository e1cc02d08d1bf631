//! The functions that `main` reaches, read from unoptimised LLVM IR.
//!
//! There every name is resolved, every macro expanded and every generic instantiated, and debug
//! info gives each call its line. A branch on a constant `false` has no calls.

use crate::syntax::Origin;
use anyhow::{Context, Result};
use std::collections::HashMap;

/// The flags that make rustc write such IR. Without unwinding, a value is dropped only on the
/// normal path.
pub const FLAGS: [&str; 7] = [
    "--emit=llvm-ir",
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
    /// The index of the group that the crate was compiled in.
    pub group: usize,
    /// Where the line ends in the text of that group.
    pub offset: usize,
}

/// The IR of one compiled crate.
#[derive(Default)]
struct IrFile<'a> {
    /// The text of each function and constant, by its symbol.
    definitions: HashMap<&'a str, &'a str>,
    /// The debug records, by their numbers.
    records: HashMap<&'a str, &'a str>,
}

/// The functions that [`ENTRY`] reaches in `texts`, each after its first caller. `locate` is given
/// the path and the line that rustc names, and `group_names` are left out of paths.
pub fn read(
    texts: &[String],
    group_names: &[&str],
    locate: impl Fn(&str, usize) -> Option<Place>,
) -> Result<Vec<Function>> {
    let files = Vec::from_iter(texts.iter().map(|text| IrFile::parse(text)));
    // A private constant has a name such as `vtable.0`, which other files have too.
    let find = |user: usize, symbol| {
        let mut candidates = [user].into_iter().chain(0..files.len());
        let file = candidates.find(|&file| files[file].definitions.contains_key(symbol));
        (file, symbol)
    };
    let mut defined = files.iter().flat_map(|file| file.definitions.keys());
    let entry = defined.find(|symbol| symbol.ends_with("__bundle_entry"));
    let mut reached = vec![find(0, *entry.context("rustc made no code for `main`")?)];
    let mut indices = HashMap::new();
    let mut functions = Vec::new();
    while let Some(&(file, symbol)) = reached.get(functions.len()) {
        let mut function = Function {
            name: format!("{:#}", rustc_demangle::demangle(symbol)),
            place: None,
            calls: Vec::new(),
        };
        for group in group_names {
            function.name = function.name.replace(&format!("{group}::"), "");
        }
        if let Some(file) = file {
            let text = files[file].definitions[symbol];
            let place_of = |instruction| {
                let (path, line) = files[file].source_line(instruction)?;
                locate(path, line)
            };
            function.place = text.lines().next().and_then(place_of);
            for instruction in text.lines() {
                for used in symbols(instruction).filter(|&used| used != symbol) {
                    let key = find(file, used);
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

impl<'a> IrFile<'a> {
    fn parse(mut text: &'a str) -> Self {
        let mut file = Self::default();
        while !text.is_empty() {
            let is_function = text.starts_with("define ");
            let end = if is_function { "\n}\n" } else { "\n" };
            let entry;
            (entry, text) = text.split_once(end).unwrap_or((text, ""));
            if entry.starts_with('!') {
                file.records.extend(entry.split_once(' '));
            } else if is_function || (entry.starts_with('@') && !entry.contains(" = external ")) {
                let symbol = symbols(entry).next().unwrap_or_default();
                file.definitions.insert(symbol, entry);
            }
        }
        file
    }

    /// The path and the line that the debug info gives for `instruction`.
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
