//! A generator and a reference at work: as a quick test, or for `cargo xtask stress`.

use crate::solution::Solution;
use anyhow::{Result, anyhow, bail, ensure};
use process::{Cancel, Program};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use referee::stress::{COMPLICATE, NEXT, Role, SIMPLIFY, send};
use referee::{Case, Settings};
use std::path::Path;
use std::{io, panic, thread};

const TEST_SEED: u64 = 1;
const TEST_CASES: u32 = 200;
const SHRINK_MILLISECONDS: u32 = 10_000;
const REFERENCE_STACK: usize = 1 << 30;

type Reference = fn(&str) -> String;

/// Plays the role that `cargo xtask stress` asked for, or else tests the solution.
pub fn stress(
    manifest: &str,
    generator: impl Strategy<Value = String>,
    reference: Option<Reference>,
) {
    let outcome = match Role::of_this_process() {
        Some(Role::Generator { seed }) => serve_inputs(generator, seed),
        Some(Role::Reference) => serve_answer(reference),
        None => test(manifest, generator, reference),
    };
    outcome.unwrap_or_else(|error| panic!("{error:#}"));
}

fn serve_inputs(generator: impl Strategy<Value = String>, seed: u64) -> Result<()> {
    let mut seeds = runner(seed);
    let mut tree = None;
    for request in io::stdin().lines() {
        let changed = match (request?.as_str(), &mut tree) {
            (NEXT, tree) => {
                // A runner gives up after so many rejected values, so each input has its own.
                let mut runner = TestRunner::new_with_rng(seeds.config().clone(), seeds.new_rng());
                let next = generator.new_tree(&mut runner);
                *tree = Some(next.map_err(|reason| anyhow!("{reason}"))?);
                true
            }
            (SIMPLIFY, Some(tree)) => tree.simplify(),
            (COMPLICATE, Some(tree)) => tree.complicate(),
            (request, _) => bail!("unexpected request `{request}`"),
        };
        let input = tree.as_ref().filter(|_| changed).map(ValueTree::current);
        send(input.as_deref())?;
    }
    Ok(())
}

fn serve_answer(reference: Option<Reference>) -> Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let answer = reference
        .map(|reference| answer(reference, &input))
        .transpose()?;
    Ok(send(answer.as_deref())?)
}

/// Runs the reference on a stack that is as good as endless. Only what it touches takes memory.
fn answer(reference: Reference, input: &str) -> Result<String> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().name("reference".to_owned());
        let thread =
            (thread.stack_size(REFERENCE_STACK)).spawn_scoped(scope, || reference(input))?;
        Ok(thread
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

fn test(
    manifest: &str,
    generator: impl Strategy<Value = String>,
    reference: Option<Reference>,
) -> Result<()> {
    let solution = Solution::of(manifest)?;
    let (executable, scratch) = (solution.build()?, tempfile::tempdir()?);
    let outcome = runner(TEST_SEED).run(&generator, |input| {
        check(
            &executable.program,
            &solution.suite.settings,
            scratch.path(),
            &input,
            reference,
        )
        .map_err(|error| TestCaseError::fail(format!("{error:#}")))
    });
    match outcome {
        Err(TestError::Fail(reason, input)) => bail!("{reason}\non this input:\n{input}"),
        other => Ok(other?),
    }
}

fn check(
    solution: &Program,
    settings: &Settings,
    scratch: &Path,
    input: &str,
    reference: Option<Reference>,
) -> Result<()> {
    let mut case = Case::write(scratch, "case", input)?;
    if let Some(reference) = reference.filter(|_| !settings.is_interactive()) {
        case.write_answer(answer(reference, input)?.as_bytes())?;
    }
    let outcome = referee::judge(solution, &case, settings, &Cancel::default())?;
    // With no reference there is no verdict, but a crash still has a detail.
    ensure!(
        outcome.detail.is_empty(),
        "{}: {}",
        outcome.verdict,
        outcome.detail
    );
    Ok(())
}

fn runner(seed: u64) -> TestRunner {
    TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(seed),
        cases: TEST_CASES,
        failure_persistence: None,
        max_shrink_time: SHRINK_MILLISECONDS,
        max_shrink_iters: 1_000_000,
        ..Config::default()
    })
}
