//! Reading files as editors save them, and writing them whole.

use anyhow::{Context, Result, ensure};
use comparison::utf8;
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{self, Path};

/// A path that is safe to print. Below the current folder it leads from there, to be short.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let below = path.strip_prefix(&here).ok().filter(|_| path != here);
    let text = below.unwrap_or(path).to_string_lossy();
    text.replace(char::is_control, "?")
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", shown(path)))
}

/// Writes all of `contents` or nothing, through a link if `path` is one, and keeps its permissions.
/// The folders that lead to it are made.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> Result<()> {
        let linked = fs::read_link(path).map(|to| path.with_file_name("").join(to));
        let path = path::absolute(fs::canonicalize(path).or(linked).unwrap_or(path.to_owned()))?;
        let folder = path.with_file_name("");
        fs::create_dir_all(&folder)?;
        // tempfile's own files are for their owner alone.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(contents.as_ref())?;
        if let Ok(old) = path.metadata() {
            ensure!(!old.permissions().readonly(), "it is read-only");
            draft.as_file().set_permissions(old.permissions())?;
            draft.as_file().sync_all()?;
        }
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", shown(path)))
}

/// Reads a text file, without the marks that an editor may have put around it.
pub fn read(path: &Path) -> Result<String> {
    Ok(utf8(&clean(&read_bytes(path)?)).into_owned())
}

/// Opens a file for a program to read. One with a byte order mark is replaced by a clean copy.
pub fn open_clean(path: &Path) -> Result<File> {
    let open = || File::open(path).with_context(|| format!("cannot read {}", shown(path)));
    let mut start = Vec::new();
    // What is read from a pipe would be lost.
    if path.is_file() {
        open()?.take(3).read_to_end(&mut start)?;
    }
    if Encoding::for_bom(&start).is_none() {
        return open();
    }
    Ok(process::input_file(&clean(&read_bytes(path)?))?)
}

/// The bytes without a final Ctrl-Z. A byte order mark shows that an editor saved them, and they
/// then become UTF-8 with LF. Any other bytes stay, because they may be a judge's own.
pub fn clean(bytes: &[u8]) -> Cow<'_, [u8]> {
    if Encoding::for_bom(bytes).is_some() {
        let text = decode(bytes);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        return clean(text.as_bytes()).into_owned().into();
    }
    let mut end = bytes;
    while let Some(before) = end.trim_ascii_end().strip_suffix(b"\x1a") {
        end = before;
    }
    end.into()
}

pub fn is_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// The text as it is, with its byte order mark if it has one.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => encoding.decode_without_bom_handling(bytes).0,
        _ => utf8(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_that_an_editor_marked_is_changed() {
        for bytes in [
            &b"\xef\xbb\xbf7\r\n\x1a"[..],
            b"\xff\xfe7\0\r\0\n\0",
            b"\xfe\xff\x007\0\n",
        ] {
            assert_eq!(*clean(bytes), *b"7\n");
        }
        assert_eq!(*clean(b"\xd5\xc5\r\n"), *b"\xd5\xc5\r\n");
    }
}
