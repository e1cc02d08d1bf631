//! Runs the stages in order, and tries again where a bundle is too large or does not compile.

use super::judges::{Judge, Rules};
use super::load::{self, Crate};
use super::packages::{FeatureFlags, Packages};
use super::print::{self, Layout};
use super::rustc::Rustc;
use super::{migrate, provided, prune, refuse, relocate, verify};
use crate::style::{print_note, print_warning};
use crate::workspace::{Problem, Workspace};
use anstream::eprintln;
use anyhow::{Error, Result, bail};
use cargo_metadata::Target;
use itertools::Itertools;
use referee::Program;
use std::path::Path;

const KEEPS_UNUSED: &str = "the pruned bundle did not compile, so this one keeps unused code";

/// Which crates to keep whole, in turn, if the pruned bundle does not compile. Macros can mislead
/// the pruner, and in a contest a larger file beats none.
const FALLBACKS: [fn(&Crate) -> bool; 3] = [|_| false, |it| !it.is_third_party(), |_| true];

pub struct Job<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub judge: Option<Judge>,
    pub rules: Rules,
    /// `None` leaves the judge's crates out only where they cannot be inlined.
    pub uses_judges_crates: Option<bool>,
    pub features: &'a FeatureFlags,
    pub minify: bool,
    /// The compiler for the check, if not cargo's.
    pub rustc: Option<&'a Path>,
    /// What that compiler gets besides `-O`.
    pub build_flags: Vec<String>,
}

/// A bundle that compiles.
pub struct Built {
    pub source: String,
    pub program: Program,
    /// The program is in its folder.
    pub(super) rustc: Rustc,
}

/// A bundle that fits, but is not yet built.
struct Draft {
    source: String,
    notes: Vec<String>,
}

impl Job<'_> {
    pub fn bundle(&self) -> Result<Built> {
        let packages = Packages::resolve(self.problem, self.features, &self.rules)?;
        let features = packages.features(&self.problem.package);
        let features = features.iter().filter(|it| *it != "default").join(", ");
        if !features.is_empty() {
            print_note(&format!(
                "the features of {} are: {features}",
                self.problem.name
            ));
        }

        let attempt = |offers| self.attempt(&packages, offers);
        match self.uses_judges_crates {
            Some(uses_them) => attempt(uses_them.then_some(&self.rules)),
            None => attempt(None).or_else(|error| {
                self.turn_to_judges_crates(&packages, error)?;
                attempt(Some(&self.rules))
            }),
        }
    }

    /// Says that inlining failed with `error`, if the judge's own crates may help. Else returns it.
    fn turn_to_judges_crates(&self, packages: &Packages, error: Error) -> Result<()> {
        let would_use_some = |_: &Judge| {
            let proposal = self.propose(packages, Some(&self.rules));
            proposal.is_ok_and(|(_, crates)| !provided::named_by(&crates).is_empty())
        };
        let Some(judge) = self.judge.filter(would_use_some) else {
            return Err(error);
        };
        packages.check()?;
        let cause: String = error.to_string().lines().take(1).collect();
        let cause = cause.trim_end_matches(':');
        print_note(&format!(
            "{cause}; so using {judge}'s own crates, as --judge-crates does"
        ));
        Ok(())
    }

    /// Bundles all but the crates that the judge `offers`.
    fn attempt(&self, packages: &Packages, offers: Option<&Rules>) -> Result<Built> {
        // A refusal should not have to wait for cargo to build everything.
        let (mut crates, mut proposed) = self.propose(packages, offers)?;
        packages.check()?;
        if (crates.iter().flat_map(|it| &it.package.targets)).any(Target::is_custom_build) {
            (crates, proposed) = self.propose(packages, offers)?;
        }

        let rustc = self.rustc(None, &proposed)?;
        let decided = prune::decide(&proposed, &rustc)?;
        let is_exact = decided.is_some();
        let kept = decided.unwrap_or_else(|| proposed.clone());
        let errors = match self.build(kept, rustc, is_exact)? {
            Ok(built) => return Ok(built),
            Err(errors) => errors,
        };
        for keep_whole in &FALLBACKS[usize::from(!is_exact)..] {
            let kept = prune::propose(&crates, *keep_whole);
            let rustc = self.rustc(None, &kept)?;
            if let Ok(Ok(built)) = self.build(kept, rustc, false) {
                return Ok(built);
            }
        }
        let edition = self.rules.edition;
        let hint = proposed.iter().rfind(|it| it.edition > edition).map(|it| {
            let (name, own) = (&it.package.name, it.edition);
            format!("\n{name} is edition {own}; pass that as --edition if the judge has it.")
        });
        let hint = hint.unwrap_or_default();
        bail!("the bundle does not compile as edition {edition}:\n{errors}{hint}");
    }

    /// All the crates as modules of one, and the part of them that `main` may need.
    fn propose<'p>(
        &self,
        packages: &'p Packages,
        offers: Option<&'p Rules>,
    ) -> Result<(Vec<Crate<'p>>, Vec<Crate<'p>>)> {
        let explain = |error| packages.check().err().unwrap_or(error);
        let mut crates = load::load(packages, offers).map_err(explain)?;
        relocate::relocate(&mut crates, self.rules.edition);
        let proposed = prune::propose(&crates, |_| false);
        refuse::ensure_no_stand_in(&proposed)?;
        Ok((crates, proposed))
    }

    /// A compiler that has what the judge's has for `crates`.
    fn rustc(&self, program: Option<&Path>, crates: &[Crate]) -> Result<Rustc> {
        let mut rustc = Rustc::new(program, &self.rules.cfgs)?;
        provided::link(&provided::named_by(crates), &mut rustc, self.workspace)?;
        Ok(rustc)
    }

    fn draft(&self, crates: &mut [Crate], rustc: &Rustc) -> Result<Draft> {
        let (edition, max_bytes) = (self.rules.edition, self.rules.max_bytes);
        refuse::ensure_self_contained(crates)?;
        let mut notes = migrate::migrate(crates, edition, rustc)?;
        let crates = prune::tidy(crates, rustc, edition)?;
        let left_out = provided::named_by(&crates);
        if !left_out.is_empty() {
            let names = left_out.iter().map(|it| &it.unit.package.name).join(", ");
            notes.push(format!("left to the judge: {names}"));
        }

        let print = |layout| print::print(&crates, &self.problem.name, edition, layout);
        let mut bundle = print(if self.minify {
            Layout::Minified
        } else {
            Layout::Readable
        });
        for (layout, step) in [
            (Layout::Unindented, "removing the libraries' indentation"),
            (
                Layout::ThirdPartyMinified,
                "minifying the third-party libraries",
            ),
            (Layout::Minified, "minifying all libraries"),
        ] {
            let size = bundle.text.len();
            if size > max_bytes && !self.minify {
                notes.push(format!("{size} bytes is over the limit; {step}"));
                bundle = print(layout);
            }
        }
        let size = bundle.text.len();
        if size > max_bytes {
            let sizes = bundle.sizes.iter();
            let sizes = sizes
                .map(|(name, size)| format!("\n{size:>9}  {name}"))
                .join("");
            bail!(
                "even minified, the bundle has {size} bytes, over the limit of {max_bytes}:{sizes}"
            );
        }
        let source = bundle.text;
        Ok(Draft { source, notes })
    }

    /// Prints `crates` and builds that. The inner error is the messages of the compiler.
    fn build(
        &self,
        mut crates: Vec<Crate>,
        mut rustc: Rustc,
        is_exact: bool,
    ) -> Result<Result<Built, String>> {
        let draft = self.draft(&mut crates, &rustc)?;
        if self.rustc.is_some() {
            rustc = self.rustc(self.rustc, &crates)?;
        }
        let (source, edition) = (draft.source, self.rules.edition);
        let build = verify::build(&source, edition, &self.build_flags, &rustc)?;
        let Some(program) = build.program else {
            return Ok(Err(build.messages));
        };
        build.messages.lines().for_each(|line| eprintln!("{line}"));
        let notes = draft.notes.iter().map(String::as_str);
        notes
            .chain((!is_exact).then_some(KEEPS_UNUSED))
            .for_each(print_note);
        Ok(Ok(Built {
            source,
            program,
            rustc,
        }))
    }

    /// Says what compiled the bundle, and warns of what the judge's compiler lacks.
    pub fn describe_compiler(&self, built: &Built) -> Result<String> {
        let (edition, version) = (self.rules.edition, built.rustc.version()?);
        let knows_systems = ["(unix", "(windows", "target_"]
            .iter()
            .any(|it| built.source.contains(it));
        if self.rules.target.contains("windows")
            && built.source.contains("os::unix")
            && !knows_systems
        {
            print_warning("the bundle uses `std::os::unix`, and the judge builds for Windows");
        }
        let description = format!("edition {edition}, checked with rustc {version}");
        let minor = version.split('.').nth(1).and_then(|it| it.parse().ok());
        let Some(judges) = self.rules.rustc_minor.filter(|&it| minor > Some(it)) else {
            return Ok(description);
        };
        match verify::too_new(&built.source, edition, judges, &built.rustc)? {
            Some(warnings) => warnings.iter().for_each(|it| print_warning(it)),
            None => {
                print_note("with clippy installed, this would find calls too new for the judge")
            }
        }
        Ok(format!(
            "{description}, which is newer than the judge's 1.{judges}"
        ))
    }
}
