//! Clipboards that are slow, stuck or out of reach.

use crate::common::{Outcome, Sandbox, Watch, wait_until};
use std::process::{Command, Stdio};

impl Sandbox {
    /// xtask on Wayland, where `wl-copy` leaves its process's number in `stuck` and never ends.
    fn with_stuck_wl_copy(&self, args: &[&str]) -> Command {
        self.fake(
            "wl-copy",
            "echo $$ > stuck.new; mv stuck.new stuck; exec sleep 900",
        );
        self.fake("wl-paste", "exit 1");
        self.fake("pbcopy", "exit 1");
        let mut command = self.xtask_command(args);
        command.env("WAYLAND_DISPLAY", "none");
        command
    }

    fn wait_until_stuck(&self) {
        wait_until("wl-copy is stuck", || self.path("stuck").exists());
    }

    fn assert_wl_copy_is_gone(&self) {
        Outcome::of(self.command("sh").args(["-c", "! kill -0 $(cat stuck)"])).assert(0, &[]);
    }
}

#[test]
fn a_failing_bundle_withdraws_the_old_one_however_slow_the_clipboard_or_says_that_it_could_not() {
    let sandbox = Sandbox::season();
    let copy = || sandbox.xtask(&["bundle", "r2-a", "--copy"]);
    copy().assert(0, &["copied r2-a"]);
    sandbox.save("contests/r2/a", "n");

    sandbox.fake("pbpaste", "exec sleep 900");
    copy().assert(1, &["may hold an old bundle: pbcopy gave no answer"]);

    // The system ends the loop after two seconds of CPU, which only the first reading spends.
    let burn = "test -e burnt || (: > burnt; ulimit -t 2; while :; do :; done)";
    sandbox.fake("pbpaste", &format!("{burn}; cat .clipboard"));
    let said = copy().assert(1, &[]).text();
    let is_withdrawn = sandbox.read(".clipboard").starts_with("compile_error!");
    assert!(is_withdrawn || said.contains("may hold an old"), "{said}");
}

#[test]
fn a_stuck_wl_copy_gives_way_to_the_time_limit_and_to_ctrl_c() {
    let sandbox = Sandbox::season();
    let mut command = sandbox.with_stuck_wl_copy(&["bundle", "r2-a", "--copy"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    sandbox.wait_until_stuck();
    let interrupt = format!("kill -s INT {}", child.id());
    Outcome::of(sandbox.command("sh").args(["-c", &interrupt])).assert(0, &[]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    sandbox.assert_wl_copy_is_gone();

    sandbox.fake_clipboard();
    Outcome::of(&mut command).assert(0, &["copied r2-a"]);
    sandbox.assert_wl_copy_is_gone();
}

#[test]
fn watch_stays_live_while_wl_copy_is_stuck() {
    let sandbox = Sandbox::season();
    let mut watch = Watch::start(sandbox.with_stuck_wl_copy(&["watch", "r2-a", "--copy"]));
    sandbox.wait_until_stuck();
    watch.type_line("b");
    let said = watch.until("r2-b (");
    assert!(!said.contains("copied"), "{said}");
    watch.press_ctrl_c();
    sandbox.assert_wl_copy_is_gone();
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_display_is_not_called_a_missing_clipboard() {
    let sandbox = Sandbox::round();
    sandbox.save("a", super::DOUBLES);
    std::fs::remove_dir_all(sandbox.path(".fakes")).unwrap();
    sandbox.fake("xclip", "exit 1");
    let said = sandbox.xtask(&["bundle", "a", "--copy"]).text();
    assert!(said.contains("not copied: there is no display"), "{said}");
}
