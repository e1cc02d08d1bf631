//! Building a jury's program once. It is kept under a hash of its sources.

use super::{Language, Sources};
use crate::{ending_and_stderr, text};
use anyhow::{Context, Result, bail, ensure};
use process::{Cancel, Limits, MEGABYTE, Program};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs};

const LIMITS: Limits = Limits::new(Duration::from_secs(300), 4096 * MEGABYTE);

/// Builds a C++ file below `builds`, as a checker would be built.
pub fn build_cpp(path: &Path, builds: &Path, cancel: &Cancel) -> Result<Program> {
    let name = &path.file_name().unwrap_or_default().to_string_lossy();
    Builder {
        name,
        builds,
        cancel,
    }
    .file(path, Language::Cpp)
}

pub struct Builder<'a> {
    /// What the user calls the program.
    pub name: &'a str,
    /// The folder that keeps every build.
    pub builds: &'a Path,
    pub cancel: &'a Cancel,
}

impl Builder<'_> {
    /// The program in one source file, which stays where it is.
    pub fn file(&self, path: &Path, language: Language) -> Result<Program> {
        if language == Language::Python {
            return Ok(python(path));
        }
        let dir = self.once(&Sources::with_includes(path)?, |dir| {
            self.run_in(
                dir,
                compiler(language, &[path], path.parent().unwrap_or(dir), dir),
            )
        })?;
        Ok(Program::new(executable(&dir)))
    }

    /// The program in a folder, by the rules of Kattis. It is built and run in a copy.
    pub fn folder(&self, sources: &Sources) -> Result<Program> {
        let has_scripts = sources.has("build") || sources.has("run");
        let language = [Language::Cpp, Language::C, Language::Python]
            .into_iter()
            .find(|&language| !has_scripts && !sources.written_in(language).is_empty());
        let dir = self.once(sources, |dir| {
            unpack(sources, dir)?;
            match language {
                Some(Language::Python) => Ok(()),
                Some(language) => self.run_in(
                    dir,
                    compiler(language, &sources.written_in(language), dir, dir),
                ),
                None if sources.has("build") => {
                    self.run_in(dir, Program::new("sh").with_args(["-c", "./build"]))
                }
                None if has_scripts => Ok(()),
                None => bail!("it has no C, C++ or Python source, and no `build` or `run` script"),
            }
        })?;
        let program = match language {
            Some(Language::Python) => python(&dir.join(python_entry_point(sources)?)),
            Some(_) => Program::new(executable(&dir)),
            None => Program::new(dir.join("run")),
        };
        Ok(program.in_dir(&dir))
    }

    /// The folder that `build` has filled for these sources, now or in an earlier run.
    fn once(&self, sources: &Sources, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let mut hasher = DefaultHasher::new();
        sources.hash(&mut hasher);
        ["CC", "CFLAGS", "CXX", "CXXFLAGS"]
            .map(env::var_os)
            .hash(&mut hasher);
        let dir = self.builds.join(format!("{:016x}", hasher.finish()));
        // Tests run side by side, and each may come here.
        let _lock = process::lock_file(&dir.with_extension("lock"), self.cancel, || {})?;
        let done = dir.join(".built");
        if !done.exists() {
            let _ = writeln!(io::stderr(), "building `{}`", self.name);
            let _ = fs::remove_dir_all(&dir);
            fs::create_dir(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
            build(&dir)?;
            text::write(&done, "")?;
        }
        Ok(dir)
    }

    fn run_in(&self, dir: &Path, program: Program) -> Result<()> {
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
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        text::write(&path, contents)?;
        // Archives often lose the mark that lets a script run.
        #[cfg(unix)]
        if contents.starts_with(b"#!") || name == "build" || name == "run" {
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
    }
    Ok(())
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(_: &Path) -> bool {
    false
}

fn compiler(
    language: Language,
    files: &[impl AsRef<OsStr>],
    headers: &Path,
    dir: &Path,
) -> Program {
    let (variable, usual, standard, flags) = match language {
        Language::C => ("CC", "gcc", "-std=gnu17", "CFLAGS"),
        _ => ("CXX", "g++", "-std=gnu++2b", "CXXFLAGS"),
    };
    Program::new(env::var_os(variable).unwrap_or_else(|| usual.into()))
        .with_args(["-O2", "-w", standard, "-I"])
        .with_args([headers])
        .with_args(files)
        .with_args(env::var(flags).unwrap_or_default().split_whitespace())
        .with_args(["-lm", "-o"])
        .with_args([executable(dir)])
}

fn executable(dir: &Path) -> PathBuf {
    dir.join(format!("jury-program{EXE_SUFFIX}"))
}

/// `-B` keeps it from writing a cache among the user's files.
fn python(script: &Path) -> Program {
    let interpreter = if cfg!(windows) { "python" } else { "python3" };
    Program::new(interpreter)
        .with_args(["-B"])
        .with_args([script])
}

fn python_entry_point(sources: &Sources) -> Result<&Path> {
    let named = ["__main__.py", "main.py"]
        .into_iter()
        .find(|name| sources.has(name));
    match (named, sources.written_in(Language::Python).as_slice()) {
        (Some(name), _) => Ok(Path::new(name)),
        (None, [only]) => Ok(only),
        _ => bail!("it has several Python files, and no `__main__.py` or `main.py` to start from"),
    }
}
