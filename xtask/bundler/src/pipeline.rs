//! Runs the stages in order, and tries again where a bundle is too large or does not compile.

use crate::load::{self, Crate};
use crate::packages::Packages;
use crate::print::{self, Layout};
use crate::rustc::{Executable, Rustc};
use crate::too_new::too_new;
use crate::{Judge, LeaveToJudge, Request, migrate, provided, prune, refuse, relocate};
use anyhow::{Error, Result, bail};
use cargo_metadata::Target;
use cargo_metadata::semver::Version;
use itertools::Itertools;
use process::Cancel;
use std::cell::RefCell;
use std::path::Path;

/// Enough of rustc's output to show the first few errors.
const MAX_MESSAGE_LINES: usize = 40;
const KEEPS_UNUSED: &str = "the pruned bundle did not compile, so this one keeps unused code";

/// Which crates to keep whole, in turn, if the pruned bundle does not compile. Macros can mislead
/// the pruner, and in a contest a larger file beats none.
const FALLBACKS: [fn(&Crate) -> bool; 3] = [|_| false, |it| !it.is_third_party(), |_| true];

/// One source file that fits the judge's limit and compiles.
#[derive(Debug)]
pub struct Bundle {
    pub source: String,
    /// Its size as [`Judge::max_bytes`] counts it.
    pub bytes: usize,
    pub executable: Executable,
    /// What the user may want to know of how it was made, a sentence each.
    pub notes: Vec<String>,
    /// The compiler's warnings as it prints them, or nothing.
    pub warnings: String,
    pub rustc_version: Version,
}

/// Bundles a binary. The error is a [`Refusal`](crate::Refusal) if only bundling is in the way.
pub fn bundle(request: &Request, cancel: &Cancel) -> Result<Bundle> {
    let packages = Packages::resolve(request, cancel)?;
    let job = Job {
        request,
        cancel,
        packages: &packages,
        notes: RefCell::default(),
    };
    let result = job.bundle();
    cancel.check()?;
    result
}

struct Job<'a> {
    request: &'a Request,
    cancel: &'a Cancel,
    packages: &'a Packages<'a>,
    notes: RefCell<Vec<String>>,
}

/// A bundle that fits, but is not yet built.
struct Draft {
    source: String,
    notes: Vec<String>,
}

impl Job<'_> {
    fn bundle(&self) -> Result<Bundle> {
        let Request {
            package,
            binary,
            judge,
            ..
        } = self.request;
        let features = self.packages.features(package);
        let features = features.iter().filter(|it| *it != "default").join(", ");
        if !features.is_empty() {
            self.notes
                .borrow_mut()
                .push(format!("the features of {binary} are: {features}"));
        }

        let attempt = |offers| self.attempt(self.packages, offers);
        match self.request.leave_to_judge {
            LeaveToJudge::Always => attempt(Some(judge)),
            LeaveToJudge::Never => attempt(None),
            LeaveToJudge::IfNeeded => attempt(None).or_else(|error| {
                self.turn_to_judges_crates(self.packages, error)?;
                attempt(Some(judge))
            }),
        }
    }

    /// Says that inlining failed with `error`, if the judge's own crates may help. Else returns it.
    fn turn_to_judges_crates(&self, packages: &Packages, error: Error) -> Result<()> {
        let proposal = self.propose(packages, Some(&self.request.judge));
        if !proposal.is_ok_and(|(_, crates)| !provided::named_by(&crates).is_empty()) {
            return Err(error);
        }
        packages.check()?;
        let cause: String = error.to_string().lines().take(1).collect();
        let cause = cause.trim_end_matches(':');
        self.notes
            .borrow_mut()
            .push(format!("{cause}; so using the judge's own crates"));
        Ok(())
    }

    /// Bundles all but the crates that the judge `offers`.
    fn attempt(&self, packages: &Packages, offers: Option<&Judge>) -> Result<Bundle> {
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
        let edition = self.request.judge.edition;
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
        offers: Option<&'p Judge>,
    ) -> Result<(Vec<Crate<'p>>, Vec<Crate<'p>>)> {
        let explain = |error| packages.check().err().unwrap_or(error);
        let mut crates = load::load(packages, offers).map_err(explain)?;
        relocate::relocate(&mut crates, self.request.judge.edition);
        let proposed = prune::propose(&crates, |_| false);
        refuse::ensure_no_stand_in(&proposed)?;
        Ok((crates, proposed))
    }

    /// A compiler that has what the judge's has for `crates`.
    fn rustc(&self, program: Option<&Path>, crates: &[Crate]) -> Result<Rustc> {
        let mut rustc = Rustc::new(program, &self.request.judge.cfgs, self.cancel)?;
        provided::link(
            &provided::named_by(crates),
            &mut rustc,
            &self.packages.lock_file(),
            &self.request.cache,
            &mut self.notes.borrow_mut(),
        )?;
        Ok(rustc)
    }

    fn draft(&self, crates: &mut [Crate], rustc: &Rustc) -> Result<Draft> {
        let (edition, max_bytes) = (self.request.judge.edition, self.request.judge.max_bytes);
        refuse::ensure_self_contained(crates)?;
        let mut notes = migrate::migrate(crates, edition, rustc)?;
        let crates = prune::tidy(crates, rustc, edition)?;
        let left_out = provided::named_by(&crates);
        if !left_out.is_empty() {
            let names = left_out.iter().map(|it| &it.unit.package.name).join(", ");
            notes.push(format!("left to the judge: {names}"));
        }

        let print = |layout| print::print(&crates, &self.request.binary, edition, layout);
        let mut bundle = print(if self.request.minify {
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
            if size > max_bytes && !self.request.minify {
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
    ) -> Result<Result<Bundle, String>> {
        let draft = self.draft(&mut crates, &rustc)?;
        if self.request.rustc.is_some() {
            rustc = self.rustc(self.request.rustc.as_deref(), &crates)?;
        }
        let (source, edition) = (draft.source, self.request.judge.edition);
        let output = rustc.compile("bundle", &source, edition, &self.request.build_flags)?;
        let messages = String::from_utf8_lossy(&output.stderr);
        let messages = messages.lines().take(MAX_MESSAGE_LINES).join("\n");
        if !output.status.success() {
            return Ok(Err(messages));
        }
        let mut notes = self.notes.take().into_iter().unique().collect_vec();
        notes.extend(draft.notes);
        notes.extend((!is_exact).then(|| KEEPS_UNUSED.to_owned()));
        let rustc_version = rustc.version()?;
        notes.extend(self.what_the_judge_lacks(&source, &rustc, &rustc_version)?);
        Ok(Ok(Bundle {
            bytes: source.len(),
            source,
            executable: rustc.into_executable(),
            notes,
            warnings: messages,
            rustc_version,
        }))
    }

    fn what_the_judge_lacks(
        &self,
        source: &str,
        rustc: &Rustc,
        version: &Version,
    ) -> Result<Vec<String>> {
        let (judge, mut notes) = (&self.request.judge, Vec::new());
        let knows_systems = ["(unix", "(windows", "target_"]
            .iter()
            .any(|it| source.contains(it));
        if judge.target.contains("windows") && source.contains("os::unix") && !knows_systems {
            notes.push(
                "the bundle uses `std::os::unix`, and the judge builds for Windows".to_owned(),
            );
        }
        if let Some(minor) = judge.rustc_minor.filter(|&it| version.minor > it) {
            let advice = "with clippy installed, this would find calls too new for the judge";
            notes.extend(
                too_new(source, judge.edition, minor, rustc)?.unwrap_or(vec![advice.to_owned()]),
            );
        }
        Ok(notes)
    }
}
