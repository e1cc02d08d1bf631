//! Reads each crate that the program names into one token tree.

mod configure;
mod inline;
mod predicate;

use self::configure::Configuration;
use super::packages::{Packages, Unit};
use super::provided::Provided;
use super::syntax::{Item, Kind, Token, is_at, macro_names, occurs, parse, visit};
use crate::Judge;
use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::Package;
use std::collections::{BTreeMap, HashSet};

/// Crates that are huge, and tied to one system by their build scripts.
const BINDINGS: [&str; 3] = ["libc", "winapi", "windows-sys"];

#[derive(Clone)]
pub struct Crate<'a> {
    pub package: &'a Package,
    /// The libraries through which the binary depends on it, ending with itself.
    pub chain: Vec<&'a Package>,
    /// The name of its module in the bundle. The binary, which is the root, has none.
    pub module: String,
    pub edition: Edition,
    pub contents: Contents,
    /// Whether it is the binary and, before pruning, allows dead code or has a `cfg` that can leave some.
    pub admits_dead_code: bool,
    /// The crates that it names, as their indices before any pruning.
    pub dependencies: BTreeMap<&'a str, usize>,
    /// The crates that it names and the judge has.
    pub provided: BTreeMap<&'a str, Provided<'a>>,
    /// The copyright lines in its comments, which pruning may cut.
    pub copyrights: Vec<String>,
    pub code: Token,
}

/// What a crate's code is. Should the program need a stand-in, it is refused.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Source,
    /// An empty macro stands in for each one that it exports.
    ProcMacros,
    /// Nothing stands in for the bindings to a system's libraries.
    Bindings,
}

impl Crate<'_> {
    pub fn is_binary(&self) -> bool {
        self.module.is_empty()
    }

    /// The name of one of its macros as it was before [`exported_name`].
    pub fn original_name<'n>(&self, name: &'n str) -> &'n str {
        name.strip_prefix(&exported_name(&self.module, ""))
            .unwrap_or(name)
    }

    pub fn is_third_party(&self) -> bool {
        self.package.source.is_some()
    }
}

/// What the macro that `module` exports as `name` is called at the bundle's root.
pub fn exported_name(module: &str, name: &str) -> String {
    format!("__{module}_{name}")
}

/// A crate that is already read, and may call the exported macros of those still to come.
struct Caller<'a> {
    unit: Unit<'a>,
    features: &'a [String],
    macros: HashSet<String>,
}

/// The crates of the program but for those that the judge `offers`, each after those that it
/// depends on, so the binary last.
pub fn load<'a>(packages: &'a Packages, offers: Option<&'a Judge>) -> Result<Vec<Crate<'a>>> {
    let mut loader = Loader {
        packages,
        offers,
        crates: Vec::new(),
        callers: Vec::new(),
    };
    loader.add(packages.binary()?, Vec::new())?;
    Ok(loader.crates)
}

struct Loader<'a> {
    packages: &'a Packages<'a>,
    offers: Option<&'a Judge>,
    crates: Vec<Crate<'a>>,
    callers: Vec<Caller<'a>>,
}

impl<'a> Loader<'a> {
    fn add(&mut self, unit: Unit<'a>, chain: Vec<&'a Package>) -> Result<usize> {
        let Unit { package, target } = unit;
        if let Some(index) = self
            .crates
            .iter()
            .position(|it| it.package.id == package.id)
        {
            return Ok(index);
        }
        let (contents, code) = self
            .read(unit)
            .with_context(|| format!("cannot read {}", package.name))?;
        let words = words(&code);
        let mut named = self.packages.dependencies(unit);
        named.retain(|(name, _)| words.contains(*name));

        let features = self.packages.features(package);
        self.callers.push(Caller {
            unit,
            features,
            macros: macro_names(&code),
        });
        let (mut dependencies, mut provided) = (BTreeMap::new(), BTreeMap::new());
        for (name, unit) in named {
            let features = self.packages.features(unit.package);
            if let Some(offer) = self.offers.and_then(|it| it.offer(unit.package, features)) {
                provided.insert(
                    name,
                    Provided {
                        unit,
                        offer,
                        features,
                    },
                );
            } else {
                let chain = [&chain[..], &[unit.package]].concat();
                dependencies.insert(name, self.add(unit, chain)?);
            }
        }

        self.crates.push(Crate {
            package,
            chain,
            module: if target.is_bin() {
                String::new()
            } else {
                target.name.clone()
            },
            edition: target.edition,
            contents,
            admits_dead_code: target.is_bin() && admits_dead_code(&code),
            dependencies,
            provided,
            copyrights: copyrights(&code),
            code,
        });
        Ok(self.crates.len() - 1)
    }

    fn read(&self, unit: Unit<'a>) -> Result<(Contents, Token)> {
        if BINDINGS.contains(&unit.package.name.as_str()) && unit.package.source.is_some() {
            return Ok((Contents::Bindings, parse("")?));
        }
        let configuration = Configuration::of(unit, self.packages, &self.callers);
        let code = inline::read_crate(unit.target.src_path.as_std_path(), &configuration)?;
        Ok(match unit.target.is_proc_macro() {
            true => (Contents::ProcMacros, stand_ins(&code)?),
            false => (Contents::Source, code),
        })
    }
}

fn admits_dead_code(code: &Token) -> bool {
    occurs(&code.inner, &|tokens| {
        let allows = |lint| is_at(tokens, 0, &["allow", "("]) && tokens[1].mentions(lint);
        allows("dead_code") || allows("unused") || is_at(tokens, 0, &["cfg", "("])
    })
}

fn copyrights(code: &Token) -> Vec<String> {
    let mut lines = Vec::new();
    visit(&code.inner, &mut |tokens, index| {
        let comments = tokens[index].space.lines();
        let texts = comments.map(|line| line.trim_matches([' ', '\t', '/', '*', '!']));
        lines.extend(texts.filter(|it| is_copyright(it)).map(str::to_owned));
    });
    lines
}

/// Not the `Copyright [yyyy]` of a licence's own template.
pub fn is_copyright(line: &str) -> bool {
    line.trim_start().starts_with("Copyright") && !line.contains("yyyy")
}

fn words(code: &Token) -> HashSet<String> {
    let mut words = HashSet::new();
    visit(&code.inner, &mut |tokens, index| {
        if tokens[index].kind == Kind::Word {
            words.insert(tokens[index].name());
        }
    });
    words.into_iter().map(str::to_owned).collect()
}

/// An empty macro for each one that a proc-macro crate exports.
fn stand_ins(code: &Token) -> Result<Token> {
    let mut source = String::new();
    visit(&code.inner, &mut |tokens, index| {
        if !is_at(tokens, index, &["#", "["]) {
            return;
        }
        let name = match &tokens[index + 1].inner[..] {
            [kind, list] if kind.is("proc_macro_derive") => {
                list.inner.first().map_or("_", Token::name)
            }
            [kind] if kind.text.starts_with("proc_macro") => {
                Item::first_of(&tokens[index..]).name()
            }
            _ => return,
        };
        source += &format!("#[macro_export] macro_rules! {name} {{ () => {{}} }}\n");
    });
    parse(&source)
}
