//! Makes sure that no process outlives its use.

use crate::Cancel;
use std::io::{self, ErrorKind::ExecutableFileBusy};
use std::process::{Child, Command};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

/// A child process and all that it starts. Dropping this kills them.
pub struct ProcessGroup {
    leader: u32,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group. On Linux it is also killed when the calling
    /// thread ends, so that not even `kill -9` leaves it behind.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        isolate(command);
        let mut attempts = 0;
        // An executable that was just copied is busy until every fork that saw it open has exec'd.
        let child = loop {
            match command.spawn() {
                Err(error) if error.kind() == ExecutableFileBusy && attempts < 100 => attempts += 1,
                result => break result?,
            }
            thread::sleep(Cancel::POLL_INTERVAL);
        };
        let leader = child.id();
        Ok((child, Self { leader }))
    }

    /// Calls `wait` in another thread, and meanwhile kills the group as soon as `must_stop`.
    pub fn supervise<T: Send>(
        &self,
        wait: impl FnOnce() -> T + Send,
        mut must_stop: impl FnMut() -> bool,
    ) -> T {
        let (sender, result) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || sender.send(wait()));
            loop {
                match result.recv_timeout(Cancel::POLL_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) if must_stop() => self.kill(),
                    Err(RecvTimeoutError::Timeout) => {}
                    result => return result.expect("waiting never panics"),
                }
            }
        })
    }

    #[cfg(unix)]
    fn kill(&self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        if let Some(group) = Pid::from_raw(self.leader.cast_signed()) {
            let _ = kill_process_group(group, Signal::KILL);
        }
    }

    #[cfg(not(unix))]
    fn kill(&self) {
        let args = ["/F", "/T", "/PID", &self.leader.to_string()];
        let _ = Command::new("taskkill").args(args).output();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Unix keeps a group's number while it has members. Elsewhere the leader has ended by now,
        // and its number may already belong to another program.
        if cfg!(unix) {
            self.kill();
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn isolate(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    // Any hook also forces a real fork. Without one, the child would report this
    // process's peak memory as its own.
    let die_with_parent = || {
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        Ok(())
    };
    // SAFETY: the hook makes one system call, and neither allocates nor locks.
    unsafe { command.process_group(0).pre_exec(die_with_parent) };
}
