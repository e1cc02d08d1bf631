//! A generator and a reference at work: as a quick test, or for `cargo xtask stress`.

use crate::solution::Solution;
use anyhow::{Context, Result, anyhow, bail};
use comparison::utf8;
use process::Cancel;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use referee::stress::protocol::{REFERENCE, REQUESTS, ROLE_VARIABLE, send};
use referee::stress::{Oracle, Request, Stress};
use referee::{Case, Referee};
use std::io::{self, Read};
use std::{env, fs, thread};

const TEST_SEED: u64 = 1;
const TEST_CASES: u32 = 200;
/// It is as good as endless, and only what is touched takes memory.
const REFERENCE_STACK: usize = 1 << 30;

type Reference = fn(&str) -> String;

/// Plays the role that `cargo xtask stress` asked for, or else tests the solution.
pub fn stress(manifest: &str, inputs: impl Strategy<Value = String>, reference: Option<Reference>) {
    let served = match env::var(ROLE_VARIABLE).as_deref() {
        Ok(REFERENCE) => serve_answer(reference),
        Ok(seed) => serve_inputs(inputs, seed),
        Err(_) => return Solution::test(manifest, |solution| test(solution, inputs, reference)),
    };
    served.unwrap_or_else(|error| panic!("{error:#}"));
}

fn serve_inputs(inputs: impl Strategy<Value = String>, seed: &str) -> Result<()> {
    let mut generator = generator(inputs, seed.parse()?);
    for request in io::stdin().lock().bytes() {
        send(generator(REQUESTS[usize::from(request?)])?.as_deref())?;
    }
    Ok(())
}

fn serve_answer(reference: Option<Reference>) -> Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let answer = reference.map(|reference| answer(reference, input));
    Ok(send(answer.transpose()?.as_deref())?)
}

fn test(
    solution: &Solution,
    inputs: impl Strategy<Value = String>,
    reference: Option<Reference>,
) -> Result<()> {
    let settings = &solution.suite.settings;
    let cancel = &Cancel::default();
    let executable = solution.build()?;
    let mut generator = generator(inputs, TEST_SEED);
    let mut stress = Stress {
        referee: Referee { settings, cancel },
        solution: &executable,
        generator: Box::new(move |request| Ok(generator(request)?.map(String::into_bytes))),
        oracle: reference.filter(|_| !settings.is_interactive()).map(oracle),
        show_progress: |_| {},
    };
    let findings = stress.search(TEST_CASES)?;
    if let Some((_, failure)) = findings.failure {
        let failure = stress.shrink(failure)?;
        let verdict = format!("{}: {}", failure.outcome.verdict, failure.outcome.detail);
        let reason = failure.reply.and_then(Result::err).unwrap_or(verdict);
        bail!("{reason}\non this input:\n{}", utf8(&failure.input));
    }
    if let Some(detail) = findings.unconfirmed.first() {
        let count = findings.unconfirmed.len();
        solution.tell(&format!("{count} random cases are unconfirmed: {detail}"));
    }
    Ok(())
}

fn generator(
    inputs: impl Strategy<Value = String>,
    seed: u64,
) -> impl FnMut(Request) -> Result<Option<String>> {
    let mut seeds = TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    });
    let mut last = None;
    move |request| {
        if request == Request::Fresh {
            // A runner gives up after so many rejected values, so each input has its own.
            let mut runner = TestRunner::new_with_rng(seeds.config().clone(), seeds.new_rng());
            let tree = inputs.new_tree(&mut runner);
            last = Some(tree.map_err(|reason| anyhow!("{reason}"))?);
        }
        let tree = last.as_mut().context("no input was asked for yet")?;
        let is_new = match request {
            Request::Fresh => true,
            Request::Simplify => tree.simplify(),
            Request::Complicate => tree.complicate(),
        };
        Ok(is_new.then(|| tree.current()))
    }
}

fn oracle<'a>(reference: Reference) -> Oracle<'a> {
    Box::new(move |case: &Case| {
        let answer = answer(reference, fs::read_to_string(&case.input)?);
        Ok(answer.map(Vec::from).map_err(|error| error.to_string()))
    })
}

/// The reference's answer, with one line end after it.
fn answer(reference: Reference, input: String) -> Result<String> {
    let thread = thread::Builder::new().name("reference".to_owned());
    let thread = thread.stack_size(REFERENCE_STACK);
    match thread.spawn(move || reference(&input))?.join() {
        Ok(answer) => Ok(format!("{}\n", answer.trim_end_matches('\n'))),
        Err(_) => bail!("the reference panicked"),
    }
}
