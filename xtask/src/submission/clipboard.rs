//! The clipboard, through the programs that the system has for it.
//!
//! On X11 and Wayland the clipboard lasts only as long as the process that filled it. These
//! programs leave one behind for that, which a library in a short command cannot.

use anyhow::{Result, bail};
use process::{Cancel, Limits, MEGABYTE, Program};
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;
use std::{env, thread};

struct Tool {
    /// The variable without which it has no clipboard.
    needs: Option<&'static str>,
    copy: &'static [&'static str],
    paste: &'static [&'static str],
}

const TOOLS: [Tool; 5] = [
    Tool {
        needs: Some("WAYLAND_DISPLAY"),
        copy: &["wl-copy", "--type", "text/plain"],
        paste: &["wl-paste", "--no-newline"],
    },
    Tool {
        needs: None,
        copy: &["pbcopy"],
        paste: &["pbpaste"],
    },
    Tool {
        needs: Some("DISPLAY"),
        copy: &["xclip", "-selection", "clipboard"],
        paste: &["xclip", "-selection", "clipboard", "-out"],
    },
    Tool {
        needs: Some("DISPLAY"),
        copy: &["xsel", "--clipboard", "--input"],
        paste: &["xsel", "--clipboard", "--output"],
    },
    // `clip` would read UTF-8 in the console's code page.
    Tool {
        needs: None,
        copy: &[
            "powershell.exe",
            "-NoProfile",
            "-Command",
            "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard -Value ([Console]::In.ReadToEnd())",
        ],
        paste: &[
            "powershell.exe",
            "-NoProfile",
            "-Command",
            "[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); Get-Clipboard -Raw",
        ],
    },
];

/// Succeeds only once `text` can be pasted.
pub fn write(text: &str) -> Result<()> {
    let Some(tool) = usable_tools().find(|tool| tool.copy(text) == Some(true)) else {
        bail!("there is no clipboard here (Linux needs wl-copy, xclip or xsel)");
    };
    // The process that stays behind may take a moment to own the clipboard.
    for _ in 0..20 {
        if tool.paste().is_some_and(|pasted| is_same(&pasted, text)) {
            return Ok(());
        }
        thread::sleep(Duration::from_millis(20));
    }
    bail!("{} did not keep the text", tool.copy[0])
}

/// The text on the clipboard, if it holds text and can be read.
pub fn read() -> Option<String> {
    usable_tools().find_map(Tool::paste)
}

/// Some systems change the line ends of what passes through.
pub fn is_same(pasted: &str, text: &str) -> bool {
    pasted.trim_end().lines().eq(text.trim_end().lines())
}

/// What takes a withdrawn bundle's place: a line that no judge compiles, and that says why.
pub fn withdrawal(problem: &str, reason: &str) -> String {
    format!(
        "compile_error!({:?});\n",
        format!("do not submit: {problem} {reason}")
    )
}

/// What the clipboard holds, if that is a bundle.
pub fn read_bundle() -> Option<String> {
    read().filter(|text| text.starts_with(bundler::MARK))
}

/// Takes any bundle off the clipboard, so that a command which then fails leaves none to paste.
pub fn withdraw_any_bundle() -> Result<()> {
    if read_bundle().is_some() {
        write(&withdrawal(
            "the new bundle",
            "is not ready: see the terminal",
        ))?;
    }
    Ok(())
}

fn usable_tools() -> impl Iterator<Item = &'static Tool> {
    TOOLS
        .iter()
        .filter(|tool| tool.needs.is_none_or(|it| env::var_os(it).is_some()))
}

impl Tool {
    fn copy(&self, text: &str) -> Option<bool> {
        let mut command = program(self.copy).command();
        // The process that stays behind must not hold a pipe open, nor go with the terminal's Ctrl-C.
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().ok()?;
        let written = child.stdin.take()?.write_all(text.as_bytes());
        Some(child.wait().ok()?.success() && written.is_ok())
    }

    /// The program that owns the clipboard may never answer, hence the limits.
    fn paste(&self) -> Option<String> {
        let limits = Limits::new(Duration::from_secs(1), 1024 * MEGABYTE);
        let run = process::run(
            &program(self.paste),
            Stdio::null(),
            limits,
            &Cancel::default(),
        )
        .ok()?;
        run.ending
            .is_success()
            .then(|| String::from_utf8_lossy(&run.stdout).into_owned())
    }
}

fn program(words: &[&str]) -> Program {
    // Without this, macOS's programs garble all but ASCII.
    Program::new(words[0])
        .with_args(&words[1..])
        .with_env("LC_CTYPE", "UTF-8")
}
