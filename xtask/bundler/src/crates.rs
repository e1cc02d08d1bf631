//! The crates of a program, which the stages pass to each other.

use crate::packages::Unit;
use crate::syntax::Token;
use cargo_metadata::{Edition, Package, PackageId};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

/// Edition 2015 cannot name `core` without this.
pub const EXTERN_CORE: &str = "\n#[allow(warnings)]\nextern crate core;\n";

/// The binary or a library. In a list, each crate comes after those that it depends on, so the
/// binary is the last.
#[derive(Clone)]
pub struct Crate<'a> {
    pub package: &'a Package,
    /// The libraries through which the binary depends on it, ending with itself.
    pub chain: Vec<&'a Package>,
    /// The name of its module in the bundle. The binary, which is the root, has none.
    pub module: String,
    pub edition: Edition,
    pub contents: Contents,
    /// The crates that it names, as their indices before any pruning.
    pub dependencies: BTreeMap<&'a str, usize>,
    /// Its own package, and all those that it depends on by any way.
    pub known_packages: BTreeSet<&'a PackageId>,
    /// The crates that it names and that are left to the judge.
    pub left_to_judge: BTreeMap<&'a str, Unit<'a>>,
    pub exported_macros: BTreeMap<String, ExportedMacro>,
    /// Whether it is the binary, and allows dead code or has a `cfg` that can leave some.
    pub admits_dead_code: bool,
    /// The copyright lines in its comments, which pruning may cut.
    pub copyrights: Vec<String>,
    pub code: Token,
}

/// What a crate's code is. A program that needs anything but `Source` is refused.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Source,
    /// An empty macro stands in for each one that it exports.
    ProcMacros,
    /// It binds a system's libraries, and is not read.
    Bindings,
}

/// For which caller an exported macro's body was settled.
///
/// In a macro's body, `cfg`, `env!`, `include!` and `crate::` take their meaning from the caller.
#[derive(Clone, Default)]
pub struct ExportedMacro {
    /// The index, before any pruning, of the crate for which the body was settled.
    pub expander: usize,
    /// The files in which a call would give the body another meaning.
    pub differs_in: Vec<Rc<Path>>,
}

impl Crate<'_> {
    pub fn is_binary(&self) -> bool {
        self.module.is_empty()
    }

    pub fn is_third_party(&self) -> bool {
        self.package.source.is_some()
    }

    /// Whether the program needs something of it that is not source.
    pub fn is_missing(&self) -> bool {
        match self.contents {
            Contents::Source => false,
            Contents::ProcMacros => self.code.mentions("macro_rules"),
            Contents::Bindings => true,
        }
    }

    /// The name of one of its macros as it was before [`exported_name`].
    pub fn original_name<'n>(&self, name: &'n str) -> &'n str {
        let prefix = exported_name(&self.module, "");
        name.strip_prefix(&prefix).unwrap_or(name)
    }
}

/// What the macro that `module` exports as `name` is called at the bundle's root. The binary's
/// macros keep their names.
pub fn exported_name(module: &str, name: &str) -> String {
    match module {
        "" => name.to_owned(),
        _ => format!("__{module}_{name}"),
    }
}

/// The path of the crate that has become `module`.
pub fn root_of(module: &str) -> String {
    match module {
        "" => "crate".to_owned(),
        _ => format!("crate::{module}"),
    }
}

/// Whether `line` claims a copyright. The `Copyright [yyyy]` of a licence's template does not.
pub fn is_copyright(line: &str) -> bool {
    line.trim_start().starts_with("Copyright") && !line.contains("yyyy")
}
