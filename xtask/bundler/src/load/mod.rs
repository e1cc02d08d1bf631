//! Reads each crate that the program names into one token tree.

mod configure;
mod inline;
mod macro_bodies;
mod predicate;
mod proc_macros;

use self::configure::Configuration;
use self::inline::Inliner;
use crate::crates::{Contents, Crate, is_copyright};
use crate::packages::{Packages, Unit};
use crate::syntax::{Token, is_at, occurs, visit};
use anyhow::{Context, Result};
use cargo_metadata::Package;
use std::collections::{BTreeMap, BTreeSet};

/// Crates that are huge, and tied to one system by their build scripts. They are loaded as empty,
/// and a program that needs one is refused.
const BINDINGS: [&str; 3] = ["libc", "winapi", "windows-sys"];

/// The crates of the program. With `leaves_to_judge`, those that the judge has are not read.
pub fn load<'a>(packages: &'a Packages, leaves_to_judge: bool) -> Result<Vec<Crate<'a>>> {
    let mut loader = Loader {
        packages,
        leaves_to_judge,
        crates: Vec::new(),
        configurations: Vec::new(),
    };
    loader.add(packages.binary()?, Vec::new())?;
    // A `cfg` or an `include!` in a macro's body depends on its callers, which are all read by now.
    macro_bodies::settle(&mut loader.crates, &loader.configurations)?;
    Ok(loader.crates)
}

struct Loader<'a> {
    packages: &'a Packages<'a>,
    leaves_to_judge: bool,
    crates: Vec<Crate<'a>>,
    /// One for each of the crates.
    configurations: Vec<Configuration<'a>>,
}

impl<'a> Loader<'a> {
    /// Reads `unit` and the libraries that it names, and returns its index. `chain` is the libraries
    /// through which the binary depends on it, for error messages.
    fn add(&mut self, unit: Unit<'a>, chain: Vec<&'a Package>) -> Result<usize> {
        let Unit { package, target } = unit;
        let packages = self.packages;
        let is_loaded = |krate: &Crate| krate.package.id == package.id;
        if let Some(index) = self.crates.iter().position(is_loaded) {
            return Ok(index);
        }
        let judge = &packages.request.judge;
        let mut configuration = Configuration {
            unit,
            features: packages.features(package),
            build_script: None,
            judges_cfgs: &judge.cfgs,
        };
        let root = target.src_path.as_std_path();
        let is_bindings = BINDINGS.contains(&package.name.as_str()) && package.source.is_some();
        let (contents, code) = if is_bindings {
            (Contents::Bindings, Ok(Token::default()))
        } else if target.is_proc_macro() {
            let code = Inliner::new(root, &configuration).read();
            (Contents::ProcMacros, code.and_then(proc_macros::stand_ins))
        } else {
            configuration.build_script = packages.build_script(package)?;
            (Contents::Source, Inliner::new(root, &configuration).read())
        };
        let code = code.with_context(|| format!("cannot read {}", package.name))?;

        let mut dependencies = BTreeMap::new();
        let mut known_packages = BTreeSet::from([&package.id]);
        let mut left_to_judge = BTreeMap::new();
        for (name, unit) in packages.dependencies(unit) {
            if !code.mentions(name) {
                continue;
            }
            if self.leaves_to_judge && judge.has(unit.package, packages.features(unit.package)) {
                left_to_judge.insert(name, unit);
            } else {
                let chain = [&chain[..], &[unit.package]].concat();
                let index = self.add(unit, chain)?;
                dependencies.insert(name, index);
                known_packages.extend(&self.crates[index].known_packages);
            }
        }

        self.configurations.push(configuration);
        self.crates.push(Crate {
            package,
            chain,
            module: if target.is_bin() { "" } else { &target.name }.to_owned(),
            edition: target.edition,
            contents,
            dependencies,
            known_packages,
            left_to_judge,
            exported_macros: BTreeMap::new(),
            admits_dead_code: target.is_bin() && admits_dead_code(&code),
            copyrights: copyrights(&code),
            code,
        });
        Ok(self.crates.len() - 1)
    }
}

/// Whether the solution may hold dead code that cargo does not warn of: it allows that, or a `cfg`
/// may leave some. Its bundle then allows what pruning leaves unused.
fn admits_dead_code(code: &Token) -> bool {
    occurs(&code.inner, &|tokens| {
        let allows = |lint| is_at(tokens, 0, &["allow", "("]) && tokens[1].mentions(lint);
        allows("dead_code") || allows("unused") || is_at(tokens, 0, &["cfg", "("])
    })
}

/// The copyright lines in the comments, which a token keeps in its `space`.
fn copyrights(code: &Token) -> Vec<String> {
    const COMMENT_MARKS: [char; 5] = [' ', '\t', '/', '*', '!'];
    let mut lines = Vec::new();
    visit(&code.inner, &mut |tokens, index| {
        let space = &tokens[index].space;
        if space.contains("Copyright") {
            let texts = space.lines().map(|line| line.trim_matches(COMMENT_MARKS));
            lines.extend(texts.filter(|text| is_copyright(text)).map(str::to_owned));
        }
    });
    lines
}
