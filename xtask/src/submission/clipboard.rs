//! The clipboard, through the programs that the system has for it.
//!
//! On X11 and Wayland the clipboard lasts only as long as the process that filled it. These
//! programs leave one behind for that, which a library in a short command cannot.

use crate::style::print_warning;
use anyhow::{Result, anyhow, bail, ensure};
use process::{Cancel, Program};
use std::io::{self, Seek};
use std::process::Stdio;
use std::time::{Duration, Instant};
use std::{env, thread};

/// A withdrawn bundle is replaced by a line that starts so. No judge compiles it.
const WITHDRAWAL_START: &str = "compile_error!(\"do not submit: ";
/// A tool gets this long even after Ctrl-C, so that one which works is never stopped halfway.
const GRACE: Duration = Duration::from_millis(500);

struct Tool {
    /// The environment variable that names its display, if it needs one.
    display: Option<&'static str>,
    copy: &'static str,
    paste: &'static str,
    /// `wl-copy` can wait for ever on GNOME, and an antivirus can hold PowerShell up for 16 s.
    limit_seconds: u64,
}

const TOOLS: [Tool; 5] = [
    Tool {
        display: Some("WAYLAND_DISPLAY"),
        copy: "wl-copy --type text/plain",
        paste: "wl-paste --no-newline",
        limit_seconds: 5,
    },
    Tool {
        display: None,
        copy: "pbcopy",
        paste: "pbpaste",
        limit_seconds: 10,
    },
    Tool {
        display: Some("DISPLAY"),
        copy: "xclip -selection clipboard",
        paste: "xclip -selection clipboard -out",
        limit_seconds: 5,
    },
    Tool {
        display: Some("DISPLAY"),
        copy: "xsel --clipboard --input",
        paste: "xsel --clipboard --output",
        limit_seconds: 5,
    },
    // `clip` would read UTF-8 in the console's code page.
    Tool {
        display: None,
        copy: "powershell.exe -NoProfile -Command '[Console]::InputEncoding = [Text.Encoding]::UTF8; \
               Set-Clipboard -Value ([Console]::In.ReadToEnd())'",
        paste: "powershell.exe -NoProfile -Command \
                '[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); Get-Clipboard -Raw'",
        limit_seconds: 30,
    },
];

/// What this process last knew of the clipboard's text.
#[derive(PartialEq)]
pub enum Clipboard {
    Unread,
    HoldsOurText,
    HoldsOtherText,
}

impl Clipboard {
    /// Succeeds only once `text` can be pasted.
    pub fn write(&mut self, text: &str, cancel: &Cancel) -> Result<()> {
        let installed = TOOLS.iter().rfind(|tool| tool.is_installed());
        let mut failure = match installed.and_then(|tool| tool.display) {
            Some(variable) => anyhow!("there is no display, as {variable} is not set"),
            None => anyhow!("there is no clipboard here (Linux needs wl-copy, xclip or xsel)"),
        };
        for tool in TOOLS.iter().filter(|tool| tool.is_usable()) {
            *self = Self::HoldsOurText;
            match tool.write(text, cancel) {
                Ok(()) => return Ok(()),
                Err(error) => failure = error,
            }
            cancel.check()?;
        }
        Err(failure)
    }

    /// Replaces a bundle by a line that gives the `reason`, or warns that it could not. Any other
    /// text stays.
    pub fn withdraw(&mut self, reason: &str, cancel: &Cancel) {
        if let Err(error) = self.try_withdraw(reason, cancel) {
            print_warning(&format!("the clipboard may hold an old bundle: {error}"));
        }
    }

    fn try_withdraw(&mut self, reason: &str, cancel: &Cancel) -> Result<()> {
        if *self == Self::HoldsOtherText {
            return Ok(());
        }
        let is_ours = match read(cancel) {
            Ok(Some(text)) => text.starts_with(bundler::MARK) || text.starts_with(WITHDRAWAL_START),
            // A clipboard that cannot be read may still hold what was written to it.
            _ if *self == Self::HoldsOurText => true,
            Ok(None) => false,
            Err(error) => return Err(error),
        };
        if !is_ours {
            *self = Self::HoldsOtherText;
            return Ok(());
        }
        let line = format!("{WITHDRAWAL_START}{}\");\n", reason.escape_debug());
        self.write(&line, cancel)
    }
}

/// The text on the clipboard, or `None` if it holds none.
fn read(cancel: &Cancel) -> Result<Option<String>> {
    for tool in TOOLS.iter().filter(|tool| tool.is_usable()) {
        if let Some(text) = tool.run(tool.paste, "", cancel)? {
            return Ok(Some(text));
        }
    }
    Ok(None)
}

impl Tool {
    fn name(&self) -> &str {
        self.copy.split(' ').next().unwrap_or(self.copy)
    }

    fn is_installed(&self) -> bool {
        which::which(self.name()).is_ok()
    }

    fn is_usable(&self) -> bool {
        self.display.is_none_or(|name| env::var_os(name).is_some()) && self.is_installed()
    }

    fn write(&self, text: &str, cancel: &Cancel) -> Result<()> {
        let printed = self.run(self.copy, text, cancel)?;
        ensure!(printed.is_some(), "{} failed", self.name());
        // The process that stays behind may take a moment to own the clipboard.
        for _ in 0..20 {
            let pasted = self.run(self.paste, "", cancel)?.unwrap_or_default();
            // Some systems change the line ends of what passes through.
            if pasted.trim_end().lines().eq(text.trim_end().lines()) {
                return Ok(());
            }
        }
        bail!("{} did not keep the text", self.name())
    }

    /// Returns what the command printed, or `None` if it exited with a failure.
    fn run(&self, command_line: &str, input: &str, cancel: &Cancel) -> Result<Option<String>> {
        // The process that stays behind would hold a pipe open, so the streams are files.
        let stdin = process::input_file(input.as_bytes())?;
        let mut stdout = tempfile::tempfile()?;
        let mut command = Program::parse(command_line)?.command();
        command.stdin(stdin).stdout(stdout.try_clone()?);
        // Without this variable, macOS's programs garble all but ASCII.
        command.stderr(Stdio::null()).env("LC_CTYPE", "UTF-8");
        // In a group of its own, that process outlives the terminal's Ctrl-C.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let start = Instant::now();
        while child.try_wait()?.is_none() {
            let is_cancelled = cancel.check().is_err() && start.elapsed() > GRACE;
            if is_cancelled || start.elapsed().as_secs() >= self.limit_seconds {
                child.kill()?;
                child.wait()?;
                cancel.check()?;
                bail!("{} gave no answer in {} s", self.name(), self.limit_seconds);
            }
            thread::sleep(Cancel::POLL_INTERVAL);
        }
        stdout.rewind()?;
        let text = io::read_to_string(stdout).unwrap_or_default();
        Ok(child.wait()?.success().then_some(text))
    }
}
