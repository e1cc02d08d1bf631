//! The compilers that a bundle is made with.

use crate::crates::{Crate, LeftToJudge};
use crate::judges_crates;
use crate::packages::Packages;
use crate::rustc::Rustc;
use anyhow::Result;
use itertools::Itertools;
use std::path::Path;

pub struct Compilers<'a> {
    /// The compiler that the request names, or else cargo's.
    pub judges: Rustc<'a>,
    /// Tells the user if the judge's versions of its crates could not be had.
    pub note: Option<String>,
    packages: &'a Packages<'a>,
    left_to_judge: Vec<LeftToJudge<'a>>,
}

impl<'a> Compilers<'a> {
    pub fn resolve(packages: &'a Packages, crates: &[Crate<'a>]) -> Result<Self> {
        let all = crates.iter().flat_map(|krate| krate.left_to_judge.values());
        let left_to_judge = Vec::from_iter(all.copied().unique_by(|left| &left.unit.package.id));
        let mut judges = with_judges_cfgs(packages.request.rustc.as_deref(), packages)?;
        let note = judges_crates::link(&left_to_judge, packages, &mut judges)?;
        Ok(Self {
            judges,
            note,
            packages,
            left_to_judge,
        })
    }

    pub fn are_different(&self) -> bool {
        self.packages.request.rustc.is_some()
    }

    /// Cargo's compiler. It is set up only on demand, as it needs its own build of the judge's
    /// crates.
    pub fn cargos(&self) -> Result<Rustc<'a>> {
        let mut rustc = with_judges_cfgs(None, self.packages)?;
        judges_crates::link(&self.left_to_judge, self.packages, &mut rustc)?;
        Ok(rustc)
    }
}

/// The compiler at `program`, or else cargo's.
fn with_judges_cfgs<'a>(program: Option<&Path>, packages: &Packages<'a>) -> Result<Rustc<'a>> {
    let request = packages.request;
    let folder = program.map_or("rustc", |_| "judges-rustc");
    let mut rustc = Rustc::new(program, request.cache.join(folder), packages.cancel)?;
    let cfgs = request.judge.cfgs.iter();
    rustc.flags.extend(cfgs.map(|cfg| format!("--cfg={cfg}")));
    Ok(rustc)
}
