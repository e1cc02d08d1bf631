//! Building a jury's program once. It is kept in the target folder, under a hash of its sources.

use super::{Language, Sources};
use crate::process::{os, run_without_input};
use crate::{Limits, MEGABYTE, Program, text};
use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const LIMITS: Limits = Limits {
    time: Duration::from_secs(300),
    memory: 4096 * MEGABYTE,
};

/// The program in one source file, which stays where it is.
pub fn file(name: &str, path: &Path, language: Language) -> Result<Program> {
    if language == Language::Python {
        return Ok(python(path));
    }
    let dir = once(name, &Sources::with_includes(path)?, |dir| {
        compile(language, &[path], path.parent().unwrap_or(dir), dir)
    })?;
    Ok(Program::new(executable(&dir)))
}

/// The program in a folder, by the rules of Kattis. It is built and run in a copy.
pub fn folder(name: &str, sources: &Sources) -> Result<Program> {
    let has_scripts = sources.has("build") || sources.has("run");
    let language = [Language::Cpp, Language::C, Language::Python]
        .into_iter()
        .find(|&language| !has_scripts && !sources.written_in(language).is_empty());
    let dir = once(name, sources, |dir| {
        unpack(sources, dir)?;
        match language {
            Some(Language::Python) => Ok(()),
            Some(language) => compile(language, &sources.written_in(language), dir, dir),
            None if sources.has("build") => {
                step(Program::new("sh").with_args(["-c", "./build"]), dir)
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
fn once(name: &str, sources: &Sources, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    (
        sources,
        ["CC", "CFLAGS", "CXX", "CXXFLAGS"].map(env::var_os),
    )
        .hash(&mut hasher);
    let dir = cache()?.join(format!("{:016x}", hasher.finish()));
    let (lock, done) = (dir.with_extension("lock"), dir.join(".built"));
    // Tests run side by side, and each may come here.
    let lock = File::create(&lock).with_context(|| format!("cannot write {}", lock.display()))?;
    lock.lock()?;
    if !done.exists() {
        let _ = writeln!(io::stderr(), "building `{name}`");
        let _ = fs::remove_dir_all(&dir);
        fs::create_dir(&dir)?;
        build(&dir)?;
        text::write(&done, "")?;
    }
    Ok(dir)
}

/// Both xtask and the tests run from below the target folder, which cargo marks as a cache.
fn cache() -> Result<PathBuf> {
    let executable = env::current_exe()?;
    let target = executable
        .ancestors()
        .find(|dir| dir.join("CACHEDIR.TAG").exists());
    let cache = target.map_or_else(|| executable.with_file_name("jury"), |it| it.join("jury"));
    fs::create_dir_all(&cache).with_context(|| format!("cannot create {}", cache.display()))?;
    Ok(cache)
}

fn unpack(sources: &Sources, dir: &Path) -> Result<()> {
    for (name, contents) in &sources.0 {
        let path = dir.join(name);
        fs::create_dir_all(path.parent().unwrap_or(dir))?;
        text::write(&path, contents)?;
        // Archives often lose the mark that lets a script run.
        if contents.starts_with(b"#!") || name == "build" || name == "run" {
            os::make_executable(&path)?;
        }
    }
    Ok(())
}

fn compile(
    language: Language,
    files: &[impl AsRef<OsStr>],
    headers: &Path,
    dir: &Path,
) -> Result<()> {
    let (variable, usual, standard, flags) = match language {
        Language::C => ("CC", "gcc", "-std=gnu17", "CFLAGS"),
        _ => ("CXX", "g++", "-std=gnu++2b", "CXXFLAGS"),
    };
    let compiler = Program::new(env::var_os(variable).unwrap_or_else(|| usual.into()))
        .with_args(["-O2", "-w", standard, "-I"])
        .with_args([headers])
        .with_args(files)
        .with_args(env::var(flags).unwrap_or_default().split_whitespace())
        .with_args(["-lm", "-o"])
        .with_args([executable(dir)]);
    step(compiler, dir)
}

fn step(program: Program, dir: &Path) -> Result<()> {
    // A compiler that is killed leaves its temporary files behind.
    let program = program.in_dir(dir).with_env("TMPDIR", dir);
    let run = run_without_input(&program, LIMITS)?;
    ensure!(run.ending.code() == Some(0), "{}", run.postmortem());
    Ok(())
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
