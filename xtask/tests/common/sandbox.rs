//! The scratch workspace of every test. A command's tests add their own helpers in an `impl Sandbox`.

use super::{Outcome, repository};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// A folder to run xtask and cargo in, offline. Its path holds a space.
pub struct Sandbox {
    root: PathBuf,
    target: PathBuf,
    /// Empty for a temporary folder.
    name: String,
    _removed_on_drop: Option<TempDir>,
    _lock: Option<File>,
}

impl Sandbox {
    /// An empty temporary folder, which builds into its own `target`.
    pub fn new() -> Self {
        let dir = TempDir::with_prefix("my contest ").unwrap();
        Self {
            root: dir.path().to_owned(),
            target: dir.path().join("target"),
            name: String::new(),
            _removed_on_drop: Some(dir),
            _lock: None,
        }
    }

    /// An empty folder that is always in the same place. All such sandboxes share a target
    /// folder, so that dependencies are built once, and each needs its own `name`.
    pub fn named(name: &str) -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let root = scratch.join("named sandboxes").join(name);
        // A second run of the tests waits for its turn in the folder.
        let lock = process::lock_file(
            &root.with_added_extension("lock"),
            &Default::default(),
            || {},
        )
        .unwrap();
        let _ = fs::remove_dir_all(&root);
        fs::create_dir_all(&root).unwrap();
        Self {
            root,
            target: scratch.join("target"),
            name: name.to_owned(),
            _removed_on_drop: None,
            _lock: Some(lock),
        }
    }

    /// Pins the versions that this repository uses, which are the ones at hand offline.
    pub fn copy_lock_file(&self) {
        self.write("Cargo.lock", fs::read(repository("Cargo.lock")).unwrap());
    }

    /// Gives the workspace the dependencies of a new problem, as nearly empty crates that build at once.
    pub fn add_stand_in_libraries(&self) {
        let mut manifest = self.read("Cargo.toml") + "\n[workspace.dependencies]\n";
        for name in ["grid-common", "itertools", "testkit"] {
            manifest += &format!("{name}.path = 'libs/{name}'\n");
            self.write(
                format!("libs/{name}/Cargo.toml"),
                format!("[package]\nname = '{name}'\nedition = '2021'"),
            );
            self.write(
                format!("libs/{name}/src/lib.rs"),
                "pub const TWO: u32 = 2;\n",
            );
        }
        self.write("Cargo.toml", manifest);
    }

    /// What [`Sandbox::named`] was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    /// Writes a file, and makes the folders that lead to it.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        super::write(&self.path(path), contents);
    }

    #[track_caller]
    pub fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Makes the shell `script` stand in for `program` in every command.
    #[cfg(unix)]
    pub fn fake(&self, program: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;

        let path = self.path(".fakes").join(program);
        self.write(&path, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Makes the file `.clipboard` the clipboard.
    #[cfg(unix)]
    pub fn fake_clipboard(&self) {
        let file = self.path(".clipboard");
        self.write(&file, "");
        self.fake(
            "pbcopy",
            &format!("cat > {file:?}.new && mv {file:?}.new {file:?}"),
        );
        self.fake("pbpaste", &format!("cat {file:?}"));
    }

    /// A command that starts in the sandbox, whatever the tests' own environment is.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let usual = std::env::var_os("PATH").unwrap();
        let path = [self.path(".fakes")]
            .into_iter()
            .chain(std::env::split_paths(&usual));
        let mut command = Command::new(program);
        (command.current_dir(&self.root))
            .env("CARGO_TARGET_DIR", &self.target)
            .env("PATH", std::env::join_paths(path).unwrap())
            .env("CARGO_NET_OFFLINE", "true")
            // No test needs a fast solution, and optimising it would double the time of each build.
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("INSTA_UPDATE")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("CI");
        command
    }

    pub fn xtask_command(&self, args: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_xtask"));
        command.args(args);
        command
    }

    pub fn cargo_command(&self, args: &[&str]) -> Command {
        let mut command = self.command(env!("CARGO"));
        command.args(args);
        command
    }

    pub fn xtask(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.xtask_command(args))
    }

    /// Runs git, whatever the user's own settings for it are.
    #[track_caller]
    pub fn git(&self, args: &str) {
        let mut command = self.command("git");
        command.env("GIT_CONFIG_GLOBAL", self.path(".no-git-settings"));
        command.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        Outcome::of(command.args(args.split(' '))).assert(0, &[]);
    }

    /// Commits every file, in a repository that this makes if there is none.
    pub fn commit(&self) {
        self.write(".gitignore", "/target\n/.*\n");
        for args in ["init", "add --all", "commit --message=work"] {
            self.git(args);
        }
    }

    pub fn cargo(&self, args: &[&str]) -> Outcome {
        Outcome::of(&mut self.cargo_command(args))
    }
}
