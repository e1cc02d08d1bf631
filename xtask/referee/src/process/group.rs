//! Makes sure that no process outlives its use, not even after Ctrl-C.

use super::interrupt::state;
use super::os;
use std::io;
use std::process::{Child, Command};

/// A child process and all that it starts. Dropping this kills them, and so does Ctrl-C.
pub struct ProcessGroup {
    pub(crate) leader: u32,
}

impl ProcessGroup {
    /// Starts `command` as the leader of a new group.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        os::isolate(command);
        // Locked first, so that Ctrl-C cannot fall between starting and registering.
        let mut state = state();
        let child = command.spawn()?;
        let leader = child.id();
        state.leaders.push(leader);
        Ok((child, Self { leader }))
    }

    /// Kills every process of the group.
    pub fn kill(&self) {
        os::kill_group(self.leader);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Unix keeps a group's number while it has members. Elsewhere the leader has ended by now,
        // and its number may already belong to another program.
        if cfg!(unix) {
            self.kill();
        }
        state().leaders.retain(|&leader| leader != self.leader);
    }
}
