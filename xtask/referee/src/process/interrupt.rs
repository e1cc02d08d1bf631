//! Ctrl-C: what it waits for, and what it clears away.

use super::os;
use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::{fs, process};

/// Runs `work`, and makes Ctrl-C wait until it is done.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    struct Delay;
    impl Drop for Delay {
        fn drop(&mut self) {
            state().delays -= 1;
            DELAY_ENDED.notify_all();
        }
    }

    state().delays += 1;
    let _delay = Delay;
    work()
}

pub struct State {
    /// The process groups to kill.
    pub leaders: Vec<u32>,
    /// The folders to remove.
    pub scratch_dirs: Vec<PathBuf>,
    /// How many calls of [`uninterrupted`] are under way.
    delays: usize,
}

static DELAY_ENDED: Condvar = Condvar::new();

/// Locks the state. The first call takes over Ctrl-C, SIGTERM and SIGHUP.
pub fn state() -> MutexGuard<'static, State> {
    static HANDLER: Once = Once::new();
    static STATE: Mutex<State> = Mutex::new(State {
        leaders: Vec::new(),
        scratch_dirs: Vec::new(),
        delays: 0,
    });
    HANDLER.call_once(|| ctrlc::set_handler(interrupt).expect("Ctrl-C has no other handler"));
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the lock to the end, so that nothing new starts and no killed run gets a verdict.
fn interrupt() {
    let state = DELAY_ENDED.wait_while(state(), |state| state.delays > 0);
    let state = state.unwrap_or_else(PoisonError::into_inner);
    state.leaders.iter().copied().for_each(os::kill_group);
    for path in &state.scratch_dirs {
        // Another thread may add a file while the folder is being emptied, hence the second try.
        let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_dir_all(path));
    }
    process::exit(130);
}
