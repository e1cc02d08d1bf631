//! Stage 2: reads each crate that the program names into one token tree.

mod configure;
mod inline;
mod predicate;

use self::configure::Configuration;
use super::edition::Edition;
use super::graph::{Graph, Unit};
use super::syntax::{Item, Kind, Token, is_at, occurs, parse, visit};
use anyhow::{Context, Result, anyhow};
use cargo_metadata::Package;
use clap::ValueEnum;
use std::collections::{BTreeMap, HashSet};

pub struct Crate<'a> {
    pub package: &'a Package,
    /// The name of its module in the bundle. The binary, which is the root, has none.
    pub module: String,
    pub edition: Edition,
    pub is_proc_macro: bool,
    /// Whether it is the binary and, before pruning, allows dead code somewhere.
    pub admits_dead_code: bool,
    /// The crates that it names, as indices of crates that come before it.
    pub dependencies: BTreeMap<&'a str, usize>,
    pub code: Token,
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
    words: HashSet<String>,
}

/// The crates of the program, each after those that it depends on, so the binary last.
pub fn load<'a>(graph: &'a Graph) -> Result<Vec<Crate<'a>>> {
    let binary = graph.binary()?;
    let mut loader = Loader {
        graph,
        crates: Vec::new(),
        callers: Vec::new(),
    };
    loader.add(binary)?;
    Ok(loader.crates)
}

struct Loader<'a> {
    graph: &'a Graph<'a>,
    crates: Vec<Crate<'a>>,
    callers: Vec<Caller<'a>>,
}

impl<'a> Loader<'a> {
    fn add(&mut self, unit: Unit<'a>) -> Result<usize> {
        let Unit { package, target } = unit;
        if let Some(index) = self
            .crates
            .iter()
            .position(|it| it.package.id == package.id)
        {
            return Ok(index);
        }
        let configuration = Configuration::of(unit, self.graph, &self.callers)?;
        let mut code = inline::read_crate(target.src_path.as_std_path(), &configuration)
            .with_context(|| format!("cannot read {}", package.name))?;
        if target.is_proc_macro() {
            code = stand_ins(&code)?;
        }

        let words = words(&code);
        let mut named = self.graph.dependencies(unit);
        named.retain(|(name, _)| words.contains(*name));

        let features = self.graph.features(package);
        self.callers.push(Caller {
            unit,
            features,
            words,
        });
        let dependencies = (named.into_iter())
            .map(|(name, dependency)| Ok((name, self.add(dependency)?)))
            .collect::<Result<_>>()?;

        let edition = Edition::from_str(target.edition.as_str(), false).map_err(|_| {
            anyhow!(
                "{} has the unknown edition {}",
                package.name,
                target.edition
            )
        })?;
        self.crates.push(Crate {
            package,
            module: if target.is_bin() {
                String::new()
            } else {
                target.name.clone()
            },
            edition,
            is_proc_macro: target.is_proc_macro(),
            admits_dead_code: target.is_bin() && admits_dead_code(&code),
            dependencies,
            code,
        });
        Ok(self.crates.len() - 1)
    }
}

fn admits_dead_code(code: &Token) -> bool {
    occurs(&code.inner, &|tokens| {
        let allows = |lint| is_at(tokens, 0, &["allow", "("]) && tokens[1].mentions(lint);
        allows("dead_code") || allows("unused")
    })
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

/// An empty macro for each one that a proc-macro crate exports. Should pruning keep any,
/// the program needs the real one and is refused.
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
