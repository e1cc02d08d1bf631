//! Stage 6: a bundle has one edition, so each crate must mean in it what it means in its own.
//!
//! rustc knows the differences. Each pruned crate is compiled alone with the migration lints on.
//! One from an older edition gets their fixes, as from `cargo fix --edition`. One from a newer
//! edition is refused if they find code that the older edition would run differently.

use super::edition::Edition;
use super::load::Crate;
use super::rustc::Rustc;
use super::syntax::parse;
use anyhow::{Context, Result, bail};
use rustfix::diagnostics::Diagnostic;
use rustfix::{CodeFix, Filter, collect_suggestions};
use std::collections::HashSet;

/// Lints on code that compiles in both editions, and does something else.
const CHANGES_MEANING: [&str; 5] = [
    "array_into_iter",
    "boxed_slice_into_iter",
    "if_let_rescope",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
];
/// Has no fix, and is usually harmless.
const MAY_CHANGE_MEANING: &str = "tail_expr_drop_order";
/// Fixes that overlap need a round each.
const MAX_ROUNDS: usize = 4;
const START: &str = "/* start of the crate */";
const END: &str = "\n/* end of the crate */";

/// Brings `crates` to `edition`, and returns what the user should be warned of.
pub fn migrate(crates: &mut [Crate], edition: Edition) -> Result<Vec<String>> {
    let is_present = |krate: &Crate| !krate.code.inner.is_empty();
    let Some(last) = crates
        .iter()
        .rposition(|it| is_present(it) && it.edition != edition)
    else {
        return Ok(Vec::new());
    };
    let mut migration = Migration {
        rustc: Rustc::new(None)?,
        edition,
        compiled: Vec::new(),
        warnings: Vec::new(),
    };
    for krate in crates[..=last].iter_mut().filter(|it| is_present(it)) {
        migration.add(krate)?;
    }
    Ok(migration.warnings)
}

struct Migration {
    rustc: Rustc,
    edition: Edition,
    /// The modules of the libraries compiled so far.
    compiled: Vec<String>,
    warnings: Vec<String>,
}

impl Migration {
    fn add(&mut self, krate: &mut Crate) -> Result<()> {
        let mut source = self.standalone(krate);
        let mut findings = self.lint(krate, &source)?;
        let (name, own, edition) = (&krate.package.name, krate.edition, self.edition);
        let find = |lints: &[&str]| {
            findings.iter().find(|it| {
                it.code
                    .as_ref()
                    .is_some_and(|code| lints.contains(&code.code.as_str()))
            })
        };
        if let Some(finding) = find(&CHANGES_MEANING).filter(|_| own > edition) {
            bail!(
                "{name} is edition {own}, and would behave differently in {edition}: {}\nPass --edition {own} if the judge has it.",
                describe(finding)
            );
        }
        if let Some(finding) = find(&[MAY_CHANGE_MEANING]).filter(|_| !krate.is_third_party()) {
            self.warnings.push(format!(
                "{name} is edition {own}, not {edition}: {}",
                describe(finding)
            ));
        }

        let rounds = if own < edition { MAX_ROUNDS } else { 0 };
        for _ in 0..rounds {
            let mut fix = CodeFix::new(&source);
            let fixes = findings.iter().filter_map(|it| {
                collect_suggestions(it, &HashSet::<String>::new(), Filter::MachineApplicableOnly)
            });
            let failures = fixes.filter_map(|suggestion| fix.apply(&suggestion).err());
            let overlaps = failures
                .filter(|it| {
                    !matches!(
                        it,
                        rustfix::Error::AlreadyReplaced {
                            is_identical: true,
                            ..
                        }
                    )
                })
                .count();
            source = fix.finish()?;
            if overlaps == 0 {
                break;
            }
            findings = self.lint(krate, &source)?;
        }
        let code = source
            .split_once(START)
            .and_then(|(_, rest)| rest.rsplit_once(END));
        krate.code = parse(
            code.context("a fix of rustc's reached outside the crate")?
                .0,
        )?;
        self.compiled.push(krate.module.clone());
        Ok(())
    }

    /// A crate whose root has the same modules as the bundle's, so that all paths work.
    fn standalone(&self, krate: &Crate) -> String {
        let mut source = match krate.is_binary() {
            true => format!("{START}{}{END}", krate.code),
            false => format!("pub mod {} {{{START}{}{END}}}", krate.module, krate.code),
        };
        source += "\nextern crate core;";
        for (number, module) in self.compiled.iter().enumerate() {
            source += &format!(
                "\nextern crate __crate{number}; pub use self::__crate{number}::{module};"
            );
        }
        source
    }

    /// What the migration lints find. Errors are left for verification to report.
    fn lint(&self, krate: &Crate, source: &str) -> Result<Vec<Diagnostic>> {
        let (older, newer) = (
            krate.edition.min(self.edition),
            krate.edition.max(self.edition),
        );
        let crossed = [Edition::E2018, Edition::E2021, Edition::E2024]
            .into_iter()
            .filter(|&it| older < it && it <= newer);
        let flags: Vec<_> = [
            "--crate-type=lib",
            "--emit=metadata",
            "--error-format=json",
            "--cap-lints=allow",
            "-O",
            "-L.",
        ]
        .map(str::to_owned)
        .into_iter()
        .chain(crossed.map(|edition| format!("--force-warn=rust-{edition}-compatibility")))
        .collect();
        let output = self.rustc.compile(
            &format!("__crate{}", self.compiled.len()),
            source,
            older,
            &flags,
        )?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let findings = messages.lines().filter(|line| {
            line.contains(r#""level":"warning""#) && !line.contains(r#""level":"error""#)
        });
        Ok(findings
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect())
    }
}

/// The lint's message and the line that it is about.
fn describe(finding: &Diagnostic) -> String {
    let span = finding.spans.iter().find(|span| span.is_primary);
    let line = span
        .and_then(|span| span.text.first())
        .map_or("", |line| line.text.trim());
    format!("{}\n    {}", finding.message, line.replace(START, ""))
}
