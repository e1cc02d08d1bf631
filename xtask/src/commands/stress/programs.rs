//! Generators and oracles that are other programs.

use anyhow::{Context, Result, bail, ensure};
use process::{Cancel, Limits, MEGABYTE, ProcessGroup, Program};
use referee::stress::protocol::{REFERENCE, in_role, receive};
use referee::stress::{Generator, Oracle, Request, SHRINK_TIME};
use referee::{Referee, ending_and_stderr};
use std::io::{BufReader, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

const GENERATOR_LIMITS: Limits = Limits::new(Duration::from_secs(30), 2048 * MEGABYTE);
/// An oracle may be slow and greedy, but not without end.
const ORACLE_TIME_FACTOR: u32 = 10;
const ORACLE_MEMORY: u64 = 2048 * MEGABYTE;

/// The strategy in the executable of a `tests/stress.rs`, which shrinks its own inputs.
pub fn generator_of_test(test: Program, seed: u64, cancel: &Cancel) -> Result<Generator<'_>> {
    let mut command = in_role(test, &seed.to_string()).command();
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let (child, group) = ProcessGroup::spawn(&mut command).context("cannot start the generator")?;
    let mut requests = child.stdin.expect("stdin is piped");
    let mut stdout = BufReader::new(child.stdout.expect("stdout is piped"));
    let limit = GENERATOR_LIMITS.time;
    Ok(Box::new(move |request| {
        // If the generator is gone, the missing reply says so.
        let _ = requests.write_all(&[request as u8]);
        let start = Instant::now();
        let must_stop = || start.elapsed() > limit || cancel.check().is_err();
        let reply = group.supervise(|| receive(&mut stdout), must_stop);
        cancel.check()?;
        ensure!(
            start.elapsed() <= limit,
            "the generator made no input in {limit:?}"
        );
        reply
            .ok()
            .context("the generator stopped: it panicked, or tests/stress.rs lacks `stress_test!`")
    }))
}

/// A program that prints one input for the seed in its last argument. It cannot shrink an input,
/// so the simpler ones are the shorter ones that its remaining seeds give.
pub fn generator_of_seeds<'a>(
    program: Program,
    name: &'a str,
    mut seeds: impl Iterator<Item = u64> + 'a,
    cancel: &'a Cancel,
) -> Generator<'a> {
    let mut last_length = 0;
    let mut shortest_failure = usize::MAX;
    let mut shrinking_since = None;
    Box::new(move |request| {
        if request == Request::Simplify {
            shortest_failure = last_length;
            shrinking_since.get_or_insert_with(Instant::now);
        }
        while shrinking_since.is_none_or(|start| start.elapsed() < SHRINK_TIME)
            && let Some(seed) = seeds.next()
        {
            let program = program.clone().with_args([seed.to_string()]);
            let run = process::run(&program, Stdio::null(), GENERATOR_LIMITS, cancel)?;
            if !run.ending.is_success() {
                let failure = ending_and_stderr(&run);
                bail!("the generator `{name} {seed}` failed: {failure}");
            } else if run.stdout.is_empty() {
                bail!("the generator `{name} {seed}` printed nothing");
            } else if run.stdout.len() < shortest_failure {
                last_length = run.stdout.len();
                return Ok(Some(run.stdout));
            }
        }
        Ok(None)
    })
}

/// A program that prints the answer. Only with `has_named_files` does it use the solution's files.
pub fn oracle(program: Program, has_named_files: bool, referee: Referee<'_>) -> Oracle<'_> {
    let mut relaxed = referee.settings.clone();
    let Limits { time, memory, .. } = relaxed.limits;
    relaxed.limits = Limits::new(time * ORACLE_TIME_FACTOR, memory.max(ORACLE_MEMORY));
    if !has_named_files {
        relaxed.keys.input_file = None;
        relaxed.keys.output_file = None;
    }
    Box::new(move |case| {
        let mut referee = referee;
        referee.settings = &relaxed;
        let run = referee.run(&program, case)?;
        if !run.ending.is_success() {
            return Ok(Err(ending_and_stderr(&run)));
        }
        Ok(Ok(run.stdout))
    })
}

/// The reference in the executable of a `tests/stress.rs`.
pub fn oracle_of_test(test: Program, referee: Referee<'_>) -> Oracle<'_> {
    let oracle = oracle(in_role(test, REFERENCE), false, referee);
    Box::new(move |case| match oracle(case)? {
        Ok(stdout) => receive(stdout.as_slice())
            .context("the reference exited without an answer")?
            .context("there is no reference: give `stress_test!` one, or use --vs COMMAND")
            .map(Ok),
        breakdown => Ok(breakdown),
    })
}
