//! Running a solution in conversation with an interactor.
//!
//! Who is to blame depends on who ended first. So all that they say passes through this process,
//! and neither sees the end of its input before the other is known to have ended.

mod dialogue;

pub use dialogue::Dialogue;

use crate::jury::JuryCall;
use crate::verdict::rule_on_ending;
use crate::{Outcome, Referee, Verdict};
use anyhow::Result;
use dialogue::Speaker;
use process::{Ending, Limits, Process, Program, Run, Stdout, time_queued, usage, wide_pipe};
use std::io::{ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

/// How long the last words may take to arrive. An escaped process can keep a pipe open for ever.
const LAST_WORDS: Duration = Duration::from_secs(2);

type SharedDialogue = Arc<Mutex<Dialogue>>;

pub fn judge(solution: &Program, jury: &JuryCall, referee: Referee) -> Result<Outcome> {
    let limits = referee.settings.limits;
    let cancel = referee.cancel;
    let dialogue = SharedDialogue::default();
    let (relaying, all_relayed) = mpsc::channel();
    let questions = Relay::start(Speaker::Solution, &dialogue, relaying.clone())?;
    let replies = Relay::start(Speaker::Interactor, &dialogue, relaying)?;
    let interactor = jury.command("output");
    let interactor = Process::start(&interactor, questions.stdin, replies.stdout, jury.limits())?;
    let solution = Process::start(solution, replies.stdin, questions.stdout, limits)?;

    // This is set once the verdict is certain, so that the other side need not be waited for.
    let decided = AtomicBool::new(false);
    let solution_ended = OnceLock::<Instant>::new();
    let interactor_id = interactor.id();
    let solution_id = solution.id();
    let start = Instant::now();
    let mut lines_seen = 0;
    let mut last_spoken = start;
    let mut thinking = Duration::ZERO;
    let mut queued = Duration::ZERO;
    let (run, jury_run) = thread::scope(|scope| {
        let jury_run = scope.spawn(|| {
            let _held = replies.hold;
            let lingers = |ended: &Instant| ended.elapsed() > jury.limits().time;
            let is_overdue = || decided.load(Relaxed) || solution_ended.get().is_some_and(lingers);
            let run = interactor.finish_unless(cancel, is_overdue)?;
            let ruling = jury.ruling(&run, "interactor");
            let is_final = matches!(ruling, Ok((Verdict::WrongAnswer, _)) | Err(_));
            decided.fetch_or(is_final, Relaxed);
            anyhow::Ok((ruling, run))
        });
        let run = solution.finish_unless(cancel, || {
            let lines = lock(&dialogue).lines();
            if lines > lines_seen {
                lines_seen = lines;
                last_spoken = Instant::now();
            }
            // The interactor's CPU time, and each side's wait for a CPU, are not the solution's.
            thinking = thinking.max(usage(interactor_id).cpu);
            queued = queued.max(time_queued(interactor_id) + time_queued(solution_id));
            decided.load(Relaxed)
                || start.elapsed() > wall_clock_limit(limits, lines, thinking) + queued
        });
        decided.fetch_or(!run.as_ref().is_ok_and(kept_its_limits), Relaxed);
        solution_ended.get_or_init(Instant::now);
        drop(questions.hold);
        (run, jury_run.join().expect("waiting never panics"))
    });
    let _ = all_relayed.recv_timeout(LAST_WORDS);
    let dialogue = mem::take(&mut *lock(&dialogue)).finish();

    let run = run?;
    let (ruling, interactor) = jury_run?;
    let (verdict, mut detail) = match ruling {
        Ok(ruling @ (Verdict::WrongAnswer, _)) if interactor.ended < run.ended => {
            if !dialogue.has_spoken(Speaker::Interactor) {
                jury.ensure_interactor_starts(&interactor)?;
            }
            ruling
        }
        Err(error) if interactor.ended < run.ended => return Err(error),
        Err(error) if kept_its_limits(&run) => {
            return Err(error.context(format!("after the solution ended with {}", run.ending)));
        }
        Ok((Verdict::Accepted, _)) if run.ending.is_success() => referee.rule_on_notes(jury)?,
        Ok(ruling) if run.ending.is_success() => ruling,
        _ => rule_on_ending(&run, referee.settings),
    };
    if verdict == Verdict::TimeLimit && run.ending == Ending::Stalled {
        detail += if run.ended.duration_since(last_spoken) < limits.wall_clock_limit() / 2 {
            ": the dialogue was still going on"
        } else {
            ": both sides were waiting. Was the output flushed?"
        };
    }
    if verdict != Verdict::Accepted {
        detail += &match dialogue.end().as_str() {
            "" => "\nnothing was said".to_owned(),
            end => format!("\nthe dialogue (`<` to the solution, `>` from it):\n{end}"),
        };
    }
    Ok(Outcome {
        verdict,
        detail,
        run,
        dialogue: Some(dialogue),
    })
}

/// How long a conversation may last by the wall clock. Each line waits for two other programs to
/// get the CPU, which is not the solution's fault. Endless chatter must still come to an end.
fn wall_clock_limit(limits: Limits, lines: usize, thinking: Duration) -> Duration {
    const PER_LINE: Duration = Duration::from_micros(500);
    let passing_on = PER_LINE.saturating_mul(lines.try_into().unwrap_or(u32::MAX));
    limits.wall_clock_limit() + (passing_on + thinking).min(limits.wall_clock_limit())
}

fn lock(dialogue: &Mutex<Dialogue>) -> MutexGuard<'_, Dialogue> {
    dialogue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kept_its_limits(run: &Run) -> bool {
    matches!(run.ending, Ending::Exited(_))
}

/// One direction of the conversation.
struct Relay {
    /// The speaker's.
    stdout: Stdout,
    /// The listener's.
    stdin: PipeReader,
    /// The listener's input does not end before this is dropped.
    hold: PipeWriter,
}

impl Relay {
    /// `relaying` is dropped once all that the speaker said has been passed on.
    fn start(speaker: Speaker, dialogue: &SharedDialogue, relaying: Sender<()>) -> Result<Self> {
        let (mut from, stdout) = wide_pipe()?;
        let (stdin, mut to) = wide_pipe()?;
        let hold = to.try_clone()?;
        let dialogue = Arc::clone(dialogue);
        thread::spawn(move || {
            let _relaying = relaying;
            let mut buffer = vec![0; 1 << 16];
            loop {
                let bytes = match from.read(&mut buffer) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => break,
                    Ok(length) => &buffer[..length],
                };
                lock(&dialogue).record(speaker, bytes);
                // A listener that has gone must not break the speaker's pipe.
                let _ = to.write_all(bytes);
            }
        });
        let stdout = Stdout::Piped(stdout);
        Ok(Self {
            stdout,
            stdin,
            hold,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_conversation_gets_more_time_but_not_without_end() {
        let limits = Limits::new(Duration::from_secs(1), 0);
        let seconds = |lines, thinking| {
            wall_clock_limit(limits, lines, Duration::from_secs(thinking)).as_secs()
        };
        assert_eq!(
            [seconds(0, 0), seconds(2000, 2), seconds(usize::MAX, 60)],
            [4, 7, 8]
        );
    }
}
