//! Puts text on the clipboard, through the program that the system has for that.
//!
//! On X11 and Wayland the clipboard lasts only as long as the process that filled it. These
//! programs leave one behind for that, which a library in a short command cannot.

use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

/// `clip` would read UTF-8 in the console's code page.
const POWERSHELL: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; \
    Set-Clipboard -Value ([Console]::In.ReadToEnd())";

/// Each program, with the variable without which it has no clipboard to write to.
const PROGRAMS: [(Option<&str>, &[&str]); 5] = [
    (Some("WAYLAND_DISPLAY"), &["wl-copy"]),
    (None, &["pbcopy"]),
    (Some("DISPLAY"), &["xclip", "-selection", "clipboard"]),
    (Some("DISPLAY"), &["xsel", "--input", "--clipboard"]),
    (
        None,
        &["powershell.exe", "-NoProfile", "-Command", POWERSHELL],
    ),
];

/// Returns a line that says whether it worked.
pub fn copy(text: &str) -> &'static str {
    let mut usable =
        (PROGRAMS.iter()).filter(|(key, _)| key.is_none_or(|it| env::var_os(it).is_some()));
    match usable.any(|(_, words)| feed(words, text) == Some(true)) {
        true => "copied to the clipboard",
        false => "not copied: there is no clipboard here (Linux needs wl-copy, xclip or xsel)",
    }
}

fn feed(words: &[&str], text: &str) -> Option<bool> {
    let mut command = Command::new(words[0]);
    // The process that stays behind would hold a pipe open for ever.
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut child = command.args(&words[1..]).spawn().ok()?;
    let written = child.stdin.take()?.write_all(text.as_bytes());
    Some(child.wait().ok()?.success() && written.is_ok())
}
