//! Building a jury's program once. It is kept under a hash of its sources.

use super::{Language, Sources};
use crate::{Referee, ending_and_stderr, text};
use anyhow::{Context, Result, bail, ensure};
use process::{Limits, MEGABYTE, Program, hash_of};
use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs};

const LIMITS: Limits = Limits::new(Duration::from_secs(300), 4096 * MEGABYTE);
/// Windows needs the suffix, and no other system minds it.
const EXECUTABLE: &str = "jury-program.exe";

impl Referee<'_> {
    /// Builds a C++ file as a checker would be built.
    pub fn build_cpp(self, path: &Path) -> Result<Program> {
        self.build_file(path, Language::Cpp, &self.settings.jury_builds)
    }

    /// The program in one source file, which stays where it is. It will run in `home`.
    pub(super) fn build_file(
        self,
        path: &Path,
        language: Language,
        home: &Path,
    ) -> Result<Program> {
        if language == Language::Python {
            return Ok(python(path).in_dir(home));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let dir = self.build_once(&name, &Sources::with_includes(path)?, |dir| {
            let headers = path.parent().unwrap_or(dir);
            self.run_build(dir, compiler(language, &[path], headers))
        })?;
        Ok(Program::new(dir.join(EXECUTABLE)).in_dir(home))
    }

    /// The program in a folder, by the rules of Kattis. It is built and run in a copy.
    pub(super) fn build_folder(self, name: &str, sources: &Sources) -> Result<Program> {
        let has_scripts = sources.has("build") || sources.has("run");
        let mut languages = [Language::Cpp, Language::C, Language::Python].into_iter();
        let language = languages.find(|&used| !has_scripts && !sources.written_in(used).is_empty());
        let dir = self.build_once(name, sources, |dir| {
            unpack(sources, dir)?;
            let build = match language {
                Some(Language::Python) => return Ok(()),
                Some(language) => compiler(language, &sources.written_in(language), dir),
                None if sources.has("build") => Program::new("sh").with_args(["-c", "./build"]),
                None if has_scripts => return Ok(()),
                None => bail!("it has no C, C++ or Python source, and no `build` or `run` script"),
            };
            self.run_build(dir, build)
        })?;
        let program = match language {
            Some(Language::Python) => python(&dir.join(python_entry_point(sources)?)),
            Some(_) => Program::new(dir.join(EXECUTABLE)),
            None => Program::new(dir.join("run")),
        };
        Ok(program.in_dir(&dir))
    }

    /// The folder that `build` has filled for these sources, now or in an earlier run.
    fn build_once(
        self,
        name: &str,
        sources: &Sources,
        build: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let tools = ["CC", "CFLAGS", "CXX", "CXXFLAGS"].map(env::var_os);
        let hash = hash_of((sources, tools));
        let dir = self.settings.jury_builds.join(hash.to_string());
        // Tests run side by side, and each may come here.
        let _lock = process::lock_file(&dir.with_extension("lock"), self.cancel, || {})?;
        let done = dir.join(".built");
        if !done.exists() {
            let _ = writeln!(io::stderr(), "building `{name}`");
            let _ = fs::remove_dir_all(&dir);
            fs::create_dir(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
            build(&dir)?;
            text::write_file(&done, "")?;
        }
        Ok(dir)
    }

    fn run_build(self, dir: &Path, program: Program) -> Result<()> {
        // A compiler that is killed leaves its temporary files behind.
        let program = program.in_dir(dir).with_env("TMPDIR", dir);
        let run = process::run(&program, Stdio::null(), LIMITS, self.cancel)?;
        ensure!(run.ending.is_success(), "{}", ending_and_stderr(&run));
        Ok(())
    }
}

fn unpack(sources: &Sources, dir: &Path) -> Result<()> {
    for (name, contents) in &sources.0 {
        let path = dir.join(name);
        text::write_file(&path, contents)?;
        // Archives often lose the mark that lets a script run.
        #[cfg(unix)]
        if contents.starts_with(b"#!") || name == "build" || name == "run" {
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}

fn compiler(language: Language, files: &[impl AsRef<OsStr>], headers: &Path) -> Program {
    let (variable, usual, standard, flags) = match language {
        Language::C => ("CC", "gcc", "-std=gnu17", "CFLAGS"),
        _ => ("CXX", "g++", "-std=gnu++2b", "CXXFLAGS"),
    };
    Program::new(env::var_os(variable).unwrap_or_else(|| usual.into()))
        .with_args(["-O2", "-w", standard, "-I"])
        .with_args([headers])
        .with_args(files)
        .with_args(env::var(flags).unwrap_or_default().split_whitespace())
        .with_args(["-lm", "-o", EXECUTABLE])
}

/// `-B` keeps it from writing a cache among the user's files.
fn python(script: &Path) -> Program {
    let interpreter = if cfg!(windows) { "python" } else { "python3" };
    Program::new(interpreter).with_args([Path::new("-B"), script])
}

fn python_entry_point(sources: &Sources) -> Result<&Path> {
    match sources.written_in(Language::Python).as_slice() {
        [only] => Ok(only),
        _ if sources.has("__main__.py") => Ok(Path::new("__main__.py")),
        _ if sources.has("main.py") => Ok(Path::new("main.py")),
        _ => bail!("it has several Python files, and no `__main__.py` or `main.py` to start from"),
    }
}
