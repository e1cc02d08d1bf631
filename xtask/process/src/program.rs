//! A command line that can be run many times.

use anyhow::{Context, Result};
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use tempfile::TempDir;

/// An executable with its arguments.
#[derive(Clone, Debug, Default)]
pub struct Program {
    path: PathBuf,
    args: Vec<OsString>,
    env: Vec<(&'static str, OsString)>,
    dir: Option<PathBuf>,
    _temporary_folder: Option<Arc<TempDir>>,
}

impl Program {
    /// The executable at `path`, with no arguments.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            ..Self::default()
        }
    }

    /// The executable `name` in `folder`, which is removed when the last clone of this is dropped.
    pub fn temporary(folder: TempDir, name: impl AsRef<Path>) -> Self {
        let program = Self::new(folder.path().join(name));
        Self {
            _temporary_folder: Some(Arc::new(folder)),
            ..program
        }
    }

    /// Splits `command_line` at spaces, with a shell's quoting. Nothing is expanded, and on
    /// Windows a backslash is an ordinary character.
    pub fn parse(command_line: &str) -> Result<Self> {
        let words = split(command_line, cfg!(windows))
            .with_context(|| format!("the command `{command_line}` has an unclosed quote"))?;
        let (path, args) = words.split_first().context("the command is empty")?;
        Ok(Self::new(path).with_args(args))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn args(&self) -> &[OsString] {
        &self.args
    }

    /// Adds arguments after those that it has.
    pub fn with_args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn with_env(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        self.env.push((name, value.into()));
        self
    }

    /// Runs in `dir`, which is absolute, and finds a relative executable from there.
    pub fn in_dir(mut self, dir: &Path) -> Self {
        if self.path.components().count() > 1 {
            self.path = dir.join(self.path);
        }
        self.dir = Some(dir.to_owned());
        self
    }

    /// A command that starts the program. It does not keep a temporary executable from being removed.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.args).envs(self.env.iter().cloned());
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        let mut args = self.args.iter();
        args.try_for_each(|arg| write!(f, " {}", quote(&arg.to_string_lossy())))
    }
}

fn split(command_line: &str, windows: bool) -> Option<Vec<String>> {
    if !windows {
        return shlex::split(command_line);
    }
    // No command line holds a NUL, so one can stand in for each backslash.
    let words = shlex::split(&command_line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// `word` as it is typed in this system's shell, which on Windows is PowerShell.
pub fn quote(word: &str) -> String {
    if cfg!(windows) {
        return quote_for_powershell(word);
    }
    // Only a NUL cannot be quoted, and neither a path nor an argument holds one.
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

fn quote_for_powershell(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"\/.:_-".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', "''"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backslash_escapes_everywhere_but_on_windows() {
        let line = r#".\accepted.exe "C:\my files\" '\\host\a b'"#;
        let words = [r".\accepted.exe", r"C:\my files\", r"\\host\a b"];
        assert_eq!(split(line, true).unwrap(), words);
        assert_eq!(split(r"my\ rival x", false).unwrap(), ["my rival", "x"]);
    }

    #[test]
    fn powershell_gets_its_own_quotes() {
        let quoted = [r".\a.exe", r"it's $x\", ""].map(quote_for_powershell);
        assert_eq!(quoted, [r".\a.exe", r"'it''s $x\'", "''"]);
    }
}
