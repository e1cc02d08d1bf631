//! Running a solution in conversation with an interactor.
//!
//! Who is to blame depends on who ended first. So all that they say passes through this process,
//! and neither sees the end of its input before the other is known to have ended.

mod dialogue;

pub use dialogue::Dialogue;

use crate::jury::{Hearing, Ruling};
use crate::process::{Process, os};
use crate::{Ending, Limits, Program, Run};
use anyhow::{Context, Result};
use dialogue::Speaker;
use std::io::{ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

/// How long the last words may take to arrive. An escaped process can keep a pipe open for ever.
const LAST_WORDS: Duration = Duration::from_secs(2);

pub struct Conversation {
    /// What the solution did.
    pub run: Run,
    /// The interactor's word, or none if how the solution ended decides.
    pub ruling: Option<Ruling>,
    pub dialogue: Dialogue,
}

pub fn converse(solution: &Program, limits: Limits, hearing: &Hearing) -> Result<Conversation> {
    let interactor = hearing.command(&hearing.output())?;
    let dialogue = Arc::new(Mutex::new(Dialogue::default()));
    let (relaying, all_relayed) = mpsc::channel();
    let questions = Relay::start(Speaker::Solution, &dialogue, relaying.clone())?;
    let replies = Relay::start(Speaker::Interactor, &dialogue, relaying)?;
    let interactor = Process::start(
        &interactor,
        questions.exit,
        Some(replies.entry),
        hearing.limits(),
    )?;
    let solution = Process::start(solution, replies.exit, Some(questions.entry), limits)?;

    // Set once the verdict is certain, so that the other side need not be waited for.
    let decided = AtomicBool::new(false);
    let solution_ended = OnceLock::<Instant>::new();
    let (start, interactor_id, solution_id) = (Instant::now(), interactor.id(), solution.id());
    let (run, word) = thread::scope(|scope| {
        let word = scope.spawn(|| {
            let _held = replies.hold;
            let lingers = |ended: &Instant| ended.elapsed() > hearing.limits().time;
            let run = interactor.finish_unless(|| {
                decided.load(Relaxed) || solution_ended.get().is_some_and(lingers)
            })?;
            let ruling = hearing.ruling(&run, "interactor");
            decided.fetch_or(matches!(ruling, Ok(Ruling::Rejected(_)) | Err(_)), Relaxed);
            anyhow::Ok((ruling, run.ended))
        });
        // The time that the interactor takes is not the solution's, nor is a wait for the CPU.
        let mut thinking = Duration::ZERO;
        let run = solution.finish_unless(|| {
            let busy = os::consumption(interactor_id).cpu + os::time_queued(interactor_id);
            thinking = thinking.max(busy);
            let patience = patience(limits, lock(&dialogue).lines()) + thinking;
            decided.load(Relaxed) || start.elapsed() > patience + os::time_queued(solution_id)
        });
        decided.fetch_or(!run.as_ref().is_ok_and(kept_its_limits), Relaxed);
        solution_ended.get_or_init(Instant::now);
        drop(questions.hold);
        (
            run,
            word.join().expect("the interactor's thread never panics"),
        )
    });
    let _ = all_relayed.recv_timeout(LAST_WORDS);
    let dialogue = mem::take(&mut *lock(&dialogue));

    let (run, (ruling, interactor_ended)) = (run?, word?);
    let ruling = match ruling {
        Ok(ruling @ Ruling::Rejected(_)) if interactor_ended < run.ended => Some(ruling),
        Err(error) if interactor_ended < run.ended => return Err(error),
        _ if !kept_its_limits(&run) => None,
        ruling => {
            let context = || format!("after the solution ended with {}", run.ending);
            Some(ruling.with_context(context)?).filter(|_| run.ending.code() == Some(0))
        }
    };
    Ok(Conversation {
        run,
        ruling,
        dialogue: dialogue.finish(),
    })
}

/// How long a conversation may last by the wall clock. Each line waits for two other programs to
/// get the CPU, which is not the solution's fault. Endless chatter must still come to an end.
fn patience(limits: Limits, lines: usize) -> Duration {
    const PER_LINE: Duration = Duration::from_micros(500);
    let passing_on = PER_LINE.saturating_mul(lines.try_into().unwrap_or(u32::MAX));
    limits.patience() + passing_on.min(10 * limits.patience())
}

fn lock(dialogue: &Mutex<Dialogue>) -> MutexGuard<'_, Dialogue> {
    dialogue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kept_its_limits(run: &Run) -> bool {
    matches!(run.ending, Ending::Exited(_))
}

/// One direction of the conversation.
struct Relay {
    /// The speaker's standard output.
    entry: PipeWriter,
    /// The listener's standard input.
    exit: PipeReader,
    /// The listener's input does not end before this is dropped.
    hold: PipeWriter,
}

impl Relay {
    /// `relaying` is dropped once all that the speaker said has been passed on.
    fn start(
        speaker: Speaker,
        dialogue: &Arc<Mutex<Dialogue>>,
        relaying: Sender<()>,
    ) -> Result<Self> {
        let ((mut from, entry), (exit, mut to)) = (os::wide_pipe()?, os::wide_pipe()?);
        let (hold, dialogue) = (to.try_clone()?, Arc::clone(dialogue));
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
        Ok(Self { entry, exit, hold })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_conversation_gets_more_time_but_not_without_end() {
        let seconds = |lines| patience(Limits::default(), lines).as_secs();
        assert_eq!([0, 20_000, usize::MAX].map(seconds), [4, 14, 44]);
    }
}
