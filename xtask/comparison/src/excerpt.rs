//! Parts of a program's text that are short and safe to print.

use itertools::Itertools;
use std::borrow::Cow;
use std::str::Utf8Chunk;

const WIDTH: usize = 200;

/// The bytes as UTF-8, with bad ones spelled `\xNN`, so that different ones stay different.
pub fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let spell = |chunk: Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    bytes.utf8_chunks().map(spell).collect()
}

/// The first `count` lines of `text`, with long ones cut and invisible characters spelled out.
pub fn first_lines(text: &str, count: usize) -> String {
    let mut lines = text.split_terminator('\n');
    let shown = lines.by_ref().take(count).map(visible).join("\n");
    match lines.count() {
        0 => shown,
        more => format!("{shown}\n... and {more} more"),
    }
}

/// Like [`first_lines`], from the end.
pub fn last_lines(text: &str, count: usize) -> String {
    let earlier = text.lines().count().saturating_sub(count);
    let shown = text.lines().skip(earlier).map(visible).join("\n");
    match earlier {
        0 => shown,
        _ => format!("... {earlier} lines, then\n{shown}"),
    }
}

/// The last lines of a Rust program's standard error, after its first panic if that is earlier.
pub fn end_of_stderr(stderr: &[u8], count: usize) -> String {
    // The runner removes that variable, so the advice would be wrong.
    const ADVICE: &str = "note: run with `RUST_BACKTRACE=1`";
    let stderr = utf8(stderr);
    let mut lines = stderr.trim().lines().collect_vec();
    lines.retain(|line| !line.starts_with(ADVICE));
    let end = last_lines(&lines.join("\n"), count);
    match lines.iter().position(|line| line.contains(" panicked at ")) {
        Some(panic) if panic + count < lines.len() => {
            let message = lines[panic..].iter().copied().take(4).map(visible);
            format!("{}\n{end}", message.format("\n"))
        }
        _ => end,
    }
}

/// Whether an excerpt of `count` lines would leave anything out.
pub fn is_longer_than(text: &[u8], count: usize) -> bool {
    let mut lines = text.trim_ascii_end().split(|&byte| byte == b'\n');
    lines.by_ref().take(count).any(|line| line.len() > WIDTH) || lines.next().is_some()
}

/// One line of bounded length, in which no character can steer a terminal.
pub fn visible(line: &str) -> String {
    visible_within(line, WIDTH)
}

pub(crate) fn visible_within(line: &str, width: usize) -> String {
    let mut rest = line.chars();
    let mut shown = String::new();
    for next in rest.by_ref().take(width) {
        match next {
            '\'' | '"' | '\\' => shown.push(next),
            _ => shown.extend(next.escape_debug()),
        }
    }
    shown + rest.next().map_or("", |_| "...")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_safe_to_print() {
        let text = utf8(b"it's \x1b[2J\xc0\r\n2\n3\n4\n");
        assert_eq!(
            first_lines(&text, 2),
            "it's \\u{1b}[2J\\xc0\\r\n2\n... and 2 more"
        );
        assert_eq!(last_lines(&text, 2), "... 2 lines, then\n3\n4");
    }

    #[test]
    fn a_panic_is_shown_wherever_it_is() {
        let (noise, panic) = (
            "noise\n".repeat(30),
            "thread 'a' panicked at a.rs:1:1:\noh no\n",
        );
        for stderr in [format!("{noise}{panic}"), format!("{noise}{panic}{noise}")] {
            let shown = end_of_stderr(stderr.as_bytes(), 5);
            assert!(
                shown.contains(panic.trim()) && shown.lines().count() <= 10,
                "{shown}"
            );
        }
    }
}
