//! Closing xtask's pipes, signalling it, and looking for processes that it left behind.

use crate::common::{Outcome, Sandbox, wait_until};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::{fs, io};

impl Sandbox {
    /// The exit status of xtask when nobody reads its stdout or its stderr.
    pub fn status_unread(&self, args: &[&str]) -> Option<i32> {
        let (_, closed) = io::pipe().unwrap();
        let mut command = self.xtask_command(args);
        command.stdout(closed.try_clone().unwrap()).stderr(closed);
        command.status().unwrap().code()
    }

    /// Signals xtask once an actor has obeyed `fork pids`. All of them must end, with no verdict.
    pub fn interrupt(&self, args: &[&str], signal: &str) {
        let pids = self.path("pids");
        let _ = fs::remove_file(&pids);
        let mut command = self.xtask_command(args);
        let mut xtask = (command.process_group(0).stdout(Stdio::piped()).spawn()).unwrap();
        wait_until("the actor has forked", || {
            assert_eq!(xtask.try_wait().unwrap(), None, "xtask ended too early");
            fs::read_to_string(&pids).is_ok_and(|pids| pids.ends_with('\n'))
        });
        let kill = format!("kill -s {signal} {}", xtask.id());
        Outcome::of(Command::new("sh").args(["-c", &kill])).assert(0, &[]);
        let output = xtask.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(
            output.status.code() == Some(130) && !said.contains("fail"),
            "{said}"
        );
        self.assert_forked_are_gone();
    }

    /// Checks the processes that an actor listed on `fork pids`.
    pub fn assert_forked_are_gone(&self) {
        let pids = fs::read_to_string(self.path("pids")).unwrap();
        for pid in pids.split_whitespace() {
            wait_until(&format!("process {pid} is gone"), || !is_running(pid));
        }
    }
}

/// A zombie has ended, even if nobody has collected it yet.
fn is_running(pid: &str) -> bool {
    let state = if cfg!(target_os = "linux") {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        stat.rsplit(')').next().unwrap().to_owned()
    } else {
        Outcome::of(Command::new("ps").args(["-o", "stat=", "-p", pid])).stdout
    };
    (state.trim().chars().next()).is_some_and(|state| state != 'Z')
}
