//! Small projects to bundle.

use anyhow::Result;
use bundler::{Bundle, Features, Judge, LeaveToJudge, Refusal, Request};
use cargo_metadata::{Edition, MetadataCommand};
use process::Cancel;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{fs, thread};
use tempfile::TempDir;

const OFFLINE: &str = "net.offline = true\n";

/// Where cargo notes what rustc says about itself. Projects hand the fullest such file on to each
/// other, which saves each of them five runs of rustc.
const RUSTC_INFO_FILE: &str = "target/.rustc_info.json";
static RUSTC_INFO: Mutex<String> = Mutex::new(String::new());

/// A workspace whose members are its folders. Its path holds a space.
pub struct Project(TempDir);

impl Project {
    /// A binary `app` with `dependencies`, in the versions that this repository uses.
    pub fn new(dependencies: &str, main: &str) -> Self {
        let project = Self(TempDir::with_prefix("my contest ").unwrap());
        let workspace = "[workspace]\nresolver = '2'\nmembers = ['*']\nexclude = ['.cargo', 'target', 'vendor']";
        project.write("Cargo.toml", workspace);
        project.write("Cargo.lock", include_str!("../../../../Cargo.lock"));
        project.write(".cargo/config.toml", OFFLINE);
        project.write(RUSTC_INFO_FILE, &RUSTC_INFO.lock().unwrap());
        project.add_crate("app", "app", "2021", dependencies);
        project.write("app/src/main.rs", main);
        project
    }

    /// Writes a manifest, with the feature `fast` in the folder `lib`. More tables may follow `dependencies`.
    pub fn add_crate(&self, folder: &str, name: &str, edition: &str, dependencies: &str) {
        let features = if folder == "lib" {
            "[features]\nfast = []\n"
        } else {
            ""
        };
        let package =
            format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '{edition}'");
        let manifest = format!("{package}\n{features}[dependencies]\n{dependencies}\n");
        self.write(&format!("{folder}/Cargo.toml"), &manifest);
    }

    /// Has cargo take the crate in `vendor/NAME` for one from crates.io, which then has no others.
    pub fn publish(&self, name: &str) {
        self.write(
            &format!("vendor/{name}/.cargo-checksum.json"),
            "{\"files\": {}}",
        );
        let sources = "source.crates-io.replace-with = 'here'\nsource.here.directory = 'vendor'\n";
        self.write(".cargo/config.toml", &format!("{OFFLINE}{sources}"));
        self.write("Cargo.lock", "");
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), text).unwrap();
    }

    pub fn cargo(&self) -> Command {
        let mut cargo = process::cargo();
        cargo
            .current_dir(self.0.path())
            .env("CARGO_TARGET_DIR", self.path("target"));
        cargo
    }

    /// Asks for `app`, for a judge on Linux that has nothing special.
    pub fn request(&self) -> Request {
        let metadata = MetadataCommand::new()
            .current_dir(self.0.path())
            .no_deps()
            .exec()
            .unwrap();
        Request {
            package: metadata
                .packages
                .into_iter()
                .find(|it| it.name == "app")
                .unwrap(),
            binary: "app".to_owned(),
            features: Features::default(),
            is_interactive: false,
            judge: Judge {
                edition: Edition::E2021,
                max_bytes: 1 << 20,
                target: "x86_64-unknown-linux-gnu".to_owned(),
                cfgs: Vec::new(),
                rustc_minor: None,
                crates: BTreeMap::new(),
                all_crates_in_scope: false,
            },
            leave_to_judge: LeaveToJudge::IfNeeded,
            minify: false,
            rustc: None,
            build_flags: Vec::new(),
            cache: self.path("target/bundler"),
        }
    }
}

impl Drop for Project {
    fn drop(&mut self) {
        let own = fs::read_to_string(self.path(RUSTC_INFO_FILE)).unwrap_or_default();
        let mut fullest = RUSTC_INFO.lock().unwrap();
        if own.len() > fullest.len() {
            *fullest = own;
        }
    }
}

pub fn bundle(request: &Request) -> Result<Bundle> {
    bundler::bundle(request, &Cancel::default())
}

/// A bundle that must be made with no note and no warning.
#[track_caller]
pub fn clean_bundle(request: &Request) -> Bundle {
    let bundle = bundle(request).unwrap();
    assert_eq!(bundle.notes.join("\n") + &bundle.warnings, "");
    bundle
}

/// Checks that `request` is refused with each of `phrases`.
#[track_caller]
pub fn assert_refused<'a>(request: &Request, phrases: impl IntoIterator<Item = &'a str>) {
    let refusal: Refusal = bundle(request).unwrap_err().downcast().unwrap();
    assert_has(&refusal.message.replace('\\', "/"), phrases);
}

#[track_caller]
pub fn assert_has<'a>(text: &str, parts: impl IntoIterator<Item = &'a str>) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// What a program that must succeed prints.
#[track_caller]
pub fn output_of(executable: &Path) -> String {
    let output = Command::new(executable).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs `check` on each named item, on all cores, and fails with the names of those that panic.
pub fn check_all<T: Sync>(items: &[(String, T)], check: impl Fn(&T) + Sync) {
    assert!(!items.is_empty(), "there is nothing to check");
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let pending = Mutex::new(items.iter());
    let failed = Mutex::new(Vec::new());
    let next = || pending.lock().unwrap().next();
    let work = || {
        while let Some((name, item)) = next() {
            // Each item gets a thread of its name, which a panic's message then shows.
            let named = thread::Builder::new().name(name.clone());
            let result =
                thread::scope(|scope| named.spawn_scoped(scope, || check(item)).unwrap().join());
            failed.lock().unwrap().extend(result.err().map(|_| name));
        }
    };
    thread::scope(|scope| {
        for _ in 0..cores {
            scope.spawn(work);
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "these failed: {failed:#?}");
}
