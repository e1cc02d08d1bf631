//! Where inputs come from: the executable of a problem's `tests/stress.rs`, or any program.

use super::SHRINK_TIME;
use anyhow::{Context, Result, bail, ensure};
use process::{Cancel, Limits, MEGABYTE, ProcessGroup, Program};
use referee::ending_and_stderr;
use referee::stress::{COMPLICATE, NEXT, Role, SIMPLIFY, receive};
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const TIME_FOR_AN_INPUT: Duration = Duration::from_secs(30);

/// A source of random inputs, which also offers simpler ones once an input has failed.
pub trait Generator {
    /// A new random input.
    fn fresh(&mut self) -> Result<Vec<u8>>;

    /// An input that is simpler than the last, which failed.
    fn simplify(&mut self) -> Result<Option<Vec<u8>>>;

    /// Another input in place of the last, which was too simple to fail.
    fn complicate(&mut self) -> Result<Option<Vec<u8>>>;
}

/// A proptest strategy, which shrinks its own inputs.
pub struct Strategy {
    process: Child,
    group: ProcessGroup,
    requests: ChildStdin,
    replies: Receiver<Option<String>>,
    cancel: Cancel,
}

impl Strategy {
    pub fn start(test: Program, seed: u64, cancel: &Cancel) -> Result<Self> {
        let mut command = Role::Generator { seed }.program(test).command();
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut process, group) =
            ProcessGroup::spawn(&mut command).context("cannot start the generator")?;
        let requests = process.stdin.take().expect("stdin is piped");
        let mut stdout = BufReader::new(process.stdout.take().expect("stdout is piped"));

        // A pipe cannot be read with a time limit, but a channel can.
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || while receive(&mut stdout).is_ok_and(|r| sender.send(r).is_ok()) {});
        Ok(Self {
            process,
            group,
            requests,
            replies,
            cancel: cancel.clone(),
        })
    }

    fn ask(&mut self, request: &str) -> Result<Option<Vec<u8>>> {
        // If the generator is gone, the missing reply says so.
        let _ = writeln!(self.requests, "{request}");
        let start = Instant::now();
        while start.elapsed() < TIME_FOR_AN_INPUT {
            self.cancel.check()?;
            match self.replies.recv_timeout(Cancel::POLL_INTERVAL) {
                Ok(reply) => return Ok(reply.map(String::into_bytes)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    bail!(
                        "the generator stopped: it panicked, or tests/stress.rs lacks `stress_test!`"
                    )
                }
            }
        }
        bail!("the generator made no input in {TIME_FOR_AN_INPUT:?}")
    }
}

impl Generator for Strategy {
    fn fresh(&mut self) -> Result<Vec<u8>> {
        self.ask(NEXT)?.context("the generator made no input")
    }

    fn simplify(&mut self) -> Result<Option<Vec<u8>>> {
        self.ask(SIMPLIFY)
    }

    fn complicate(&mut self) -> Result<Option<Vec<u8>>> {
        self.ask(COMPLICATE)
    }
}

impl Drop for Strategy {
    fn drop(&mut self) {
        self.group.kill();
        let _ = self.process.wait();
    }
}

/// A program that prints one input for the seed in its last argument. It cannot shrink an input,
/// so the simpler ones are the shorter ones that its remaining seeds give.
pub struct Seeded {
    program: Program,
    next_seed: u64,
    seeds_left: u32,
    /// The lengths of the last input, and of the shortest that has failed.
    last: usize,
    shortest: usize,
    /// When to stop looking for a shorter one.
    deadline: Option<Instant>,
    cancel: Cancel,
}

impl Seeded {
    pub fn new(program: Program, first_seed: u64, seeds: u32, cancel: &Cancel) -> Self {
        Self {
            program,
            next_seed: first_seed,
            seeds_left: seeds,
            last: 0,
            shortest: 0,
            deadline: None,
            cancel: cancel.clone(),
        }
    }
}

impl Generator for Seeded {
    fn fresh(&mut self) -> Result<Vec<u8>> {
        const LIMITS: Limits = Limits::new(TIME_FOR_AN_INPUT, 2048 * MEGABYTE);
        let program = self.program.clone().with_args([self.next_seed.to_string()]);
        self.next_seed = self.next_seed.wrapping_add(1);
        self.seeds_left = self.seeds_left.saturating_sub(1);
        let run = process::run(&program, Stdio::null(), LIMITS, &self.cancel)?;
        ensure!(
            run.ending.is_success(),
            "the generator `{program}` failed: {}",
            ending_and_stderr(&run)
        );
        ensure!(
            !run.stdout.is_empty(),
            "the generator `{program}` printed nothing"
        );
        self.last = run.stdout.len();
        Ok(run.stdout)
    }

    fn simplify(&mut self) -> Result<Option<Vec<u8>>> {
        self.shortest = self.last;
        self.complicate()
    }

    fn complicate(&mut self) -> Result<Option<Vec<u8>>> {
        let deadline = *self.deadline.get_or_insert(Instant::now() + SHRINK_TIME);
        while self.seeds_left > 0 && Instant::now() < deadline {
            let input = self.fresh()?;
            if input.len() < self.shortest {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }
}
