//! Follows `docs/adding-a-problem.md` in a copy of this workspace.

use crate::common::{Outcome, repository};
use crate::{Sandbox, assert_contains, entries};
use std::fs::{self, File};
use std::path::Path;

const PAGE: &str = include_str!("../../../docs/adding-a-problem.md");

#[test]
fn the_page_leads_from_nothing_to_a_submission() {
    let copy = Sandbox::copy_of_the_tools();
    let mut blocks = example_blocks();

    copy.follow(&blocks.next().unwrap());
    assert_contains(
        &copy.run("cargo test --locked -p jewels", 101),
        "testdata/jewels/sample.in",
    );
    copy.check_stress_template();

    for block in blocks {
        if block.file == Some("jewels/src/main.rs") {
            let unsolved = copy.run("INSTA_UPDATE=always cargo test -p jewels", 101);
            assert_contains(&unsolved, "write the solution in jewels");
        }
        copy.follow(&block);
    }
    copy.lint();
    assert!(copy.path("jewels/tests/snapshots/sample.snap").is_file());
    assert!(copy.target().join("submit/jewels.rs").is_file());

    // The sample has no portal, no failure, and no need to cross the exit.
    copy.write(
        "more/1.in",
        "3\n1 9 1\nS$#$#0$.E\n1 3 1\nS.E\n1 4 2\n0SE1\n",
    );
    copy.write("more/1.ans", "5\noop!\n5\n");
    copy.run("cargo xtask judge jewels more", 0);

    // A problem in a folder finds its test data too, and the workspace's rules do not bind it.
    copy.run("cargo xtask new wild --in 2026/week", 0);
    let wild = "fn main() { print!(\"{}\", unsafe { 7u8.unchecked_add(49u8.isqrt()) }) }";
    copy.write("2026/week/wild/src/main.rs", wild);
    copy.write("testdata/wild/sample.in", "");
    copy.write("testdata/wild/sample.ans", "14");
    copy.run("INSTA_UPDATE=always cargo test -p wild", 0);
    assert!(
        !copy
            .read("2026/week/wild/Cargo.toml")
            .contains("rust-version")
    );
}

/// A fenced block: a file if a path follows its language, or else commands.
struct Block {
    file: Option<&'static str>,
    text: &'static str,
}

fn example_blocks() -> impl Iterator<Item = Block> {
    let section = PAGE
        .split("\n## ")
        .find(|text| text.starts_with("Worked example"));
    (section.unwrap().split("```").skip(1).step_by(2)).map(|block| {
        let (info, text) = block.split_once('\n').unwrap();
        let file = info.split_whitespace().nth(1);
        Block { file, text }
    })
}

impl Sandbox {
    /// This workspace without its problems.
    fn copy_of_the_tools() -> Self {
        let sandbox = Self::named("adding a problem");
        let _ = fs::remove_file(sandbox.target().join("submit/jewels.rs"));
        for name in ["grid-common", "xtask", "Cargo.lock"] {
            copy(&repository(name), &sandbox.path(name));
        }
        let manifest = fs::read_to_string(repository("Cargo.toml")).unwrap();
        let mut manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
        let members = manifest["workspace"]["members"].as_array_mut().unwrap();
        members.retain(|member| sandbox.path(member.as_str().unwrap()).exists());
        sandbox.write("Cargo.toml", manifest.to_string());
        sandbox.run("cargo update --workspace", 0);
        sandbox
    }

    fn follow(&self, block: &Block) {
        match block.file {
            Some(path) => self.write(path, block.text),
            None => block.text.lines().for_each(|line| drop(self.run(line, 0))),
        }
    }

    /// It builds and lints with the other templates, and fails until the reference is written.
    fn check_stress_template(&self) {
        let path = "jewels/tests/stress.rs";
        self.write(path, include_str!("../../templates/stress.rs"));
        self.lint();
        let unwritten = self.run("cargo test -p jewels --test stress", 101);
        assert_contains(&unwritten, "write the reference in jewels");
        fs::remove_file(self.path(path)).unwrap();
    }

    fn lint(&self) {
        for (tool, options) in [
            ("fmt", "--check"),
            ("clippy", "--all-targets -- -D warnings"),
        ] {
            if self.cargo(&[tool, "--version"]).succeeded() {
                self.run(&format!("cargo {tool} -p jewels {options}"), 0);
            } else {
                eprintln!("skipped cargo {tool}, which is not installed");
            }
        }
    }

    /// `line` is `[VARIABLE=value] cargo ...`. The xtask that is under test stands in for the copy's.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> String {
        let (variable, args) = line.split_once("cargo ").unwrap();
        let mut command = match &args.split(' ').collect::<Vec<_>>()[..] {
            ["xtask", args @ ..] => self.xtask_command(args),
            args => self.cargo_command(args),
        };
        command.envs(variable.trim().split_once('='));
        Outcome::of(&mut command).assert(status, &[]).text()
    }
}

/// Keeps modification times, by which cargo knows what it has built.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir(to).unwrap();
        entries(from).for_each(|path| copy(&path, &to.join(path.file_name().unwrap())));
    } else {
        fs::write(to, fs::read(from).unwrap()).unwrap();
        let modified = from.metadata().unwrap().modified().unwrap();
        let file = File::options().write(true).open(to).unwrap();
        file.set_modified(modified).unwrap();
    }
}
