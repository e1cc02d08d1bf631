//! Follows `docs/tutorial.md` in a copy of this workspace, and draws the README's picture there.

// On macOS, `submit` would open the real browser.
#![cfg(target_os = "linux")]

use crate::common::{Outcome, Sandbox, Watch, assert_contains, repository, repository_manifest};
use serde_json::json;
use std::fs::{self, File};
use std::path::Path;

const PAGE: &str = include_str!("../../../docs/tutorial.md");
const SOURCE: &str = "counting-rooms/src/main.rs";

#[test]
fn the_tutorial_leads_from_a_clone_to_a_submission() {
    let copy = Sandbox::copy_of_the_workspace();
    copy.fake("rustup", "");
    for block in PAGE.split("```").skip(1).step_by(2) {
        let (info, text) = block.split_once('\n').unwrap();
        match info.split_once(' ') {
            None => text.split("$ ").skip(1).for_each(|step| copy.follow(step)),
            Some(("diff", path)) => copy.apply_diff(path, text),
            Some((_, path)) => copy.write(path, text),
        }
    }
    let bundle = copy.read(copy.target().join("submit/counting-rooms.rs"));
    assert_eq!(copy.read(".clipboard"), bundle);

    copy.fake("rustup", "echo \"$@\"; exit 1");
    copy.xtask(&["setup", "cses"]).assert(
        0,
        &[
            "install 1.75 --profile minimal --no-self-update",
            "building the libraries",
            "could not get the judge's rustc 1.75",
        ],
    );

    // The templates build and lint. Neither an untouched one nor a `debug!` fails a snapshot.
    copy.write(
        SOURCE,
        copy.read(SOURCE)
            .replace("    output.print", "    debug!(size);\n    output.print"),
    );
    copy.xtask(&["new", "a", "--in=round"]).assert(0, &[]);
    copy.write(
        "round/a/tests/stress.rs",
        include_str!("../../templates/stress.rs"),
    );
    let packages = ["-p", "counting-rooms", "-p", "round-a"];
    let cargo = |before: &[&str], after: &[&str]| copy.cargo(&[before, &packages, after].concat());
    cargo(&["fmt", "--check"], &[]).assert(0, &[]);
    // `cargo clippy` would check every dependency anew, and this reuses their builds.
    let with_clippy = "--config=build.rustc-workspace-wrapper='clippy-driver'";
    let said = cargo(&["test", "--no-run"], &[with_clippy])
        .assert(0, &[])
        .text();
    assert!(!said.contains("warning"), "{said}");
    cargo(&["test", "--test=snapshots"], &[])
        .assert(0, &["round/a/src/main.rs is still the template"]);

    // A problem that has become the workspace's template keeps its test, which then skips it.
    let setting = "\n[workspace.metadata.judge]\ntemplate = 'round/a'\n";
    copy.write("Cargo.toml", copy.read("Cargo.toml") + setting);
    copy.write("round/a/src/main.rs", "fn main() {}\n");
    cargo(&["test", "--test=snapshots"], &[]).assert(0, &["round-a: skipped"]);

    // No sample takes this branch.
    copy.write(
        SOURCE,
        copy.read(SOURCE)
            .replace("    let rooms", "if size.0 > 9 { println!() }\nlet rooms"),
    );
    copy.xtask(&["bundle", "count"])
        .assert(1, &["print out of order", "main.rs:11"]);
}

#[test]
#[ignore = "rewrites docs/watch.svg"]
fn draws_the_picture() {
    let copy = Sandbox::copy_of_the_workspace();
    let mut command = copy.xtask_command(&["watch", "--copy"]);
    command
        .env("CLICOLOR_FORCE", "1")
        .env_remove("CARGO_TARGET_DIR");
    let mut watch = Watch::start(command);
    watch.post(&json!({
        "name": "Counting Rooms",
        "url": "https://cses.fi/problemset/task/1192",
        "tests": [{"input": "2 4\n.#..\n#.#.\n", "output": "3\n"}],
        "timeLimit": 1000,
        "memoryLimit": 512,
        "batch": {"id": "one", "size": 1},
    }));
    let mut said = watch.until("Created");
    for directions in ["KING", "ORTHOGONAL"] {
        let solve = format!(
            "let size = input.size()?;
            output.print(input.grid(size, b\".#\")?.components({directions}, |&cell| cell == b'.').count())"
        );
        let template = problems::MAIN_TEMPLATE;
        copy.write(
            SOURCE,
            format!("{}{solve} }}", &template[..template.find("let n").unwrap()]),
        );
        said += &watch.until("Watching.");
    }
    watch.type_line("submit");
    said += &format!("submit\n{}", watch.until("paste it at"));
    assert_contains(&said, "WA");
    let picture =
        anstyle_svg::Term::new().render_svg(&format!("$ cargo xtask watch --copy\n{said}"));
    fs::write(repository("docs/watch.svg"), picture).unwrap();
}

impl Sandbox {
    /// This workspace without its problems and tools, and with no browser or clipboard to disturb.
    fn copy_of_the_workspace() -> Self {
        let sandbox = Self::named("tutorial");
        let members = ["grid-common", "xtask/warm-up"];
        for member in members {
            copy(&repository(member), &sandbox.path(member));
        }
        sandbox.write("Cargo.toml", repository_manifest(&members).to_string());
        sandbox.copy_lock_file();
        sandbox.fake_clipboard();
        sandbox.fake("xdg-open", "");
        sandbox
    }

    /// `step` is a command, and then lines that it must print in this order.
    fn follow(&self, step: &str) {
        let (line, expected) = step.split_once('\n').unwrap();
        // The xtask that is under test stands in for the copy's, and the builds are shared.
        let script = line
            .replace("cargo xtask", "\"$0\"")
            .replace("target/", "\"$CARGO_TARGET_DIR\"/")
            + " 2>&1";
        let outcome =
            Outcome::of(
                self.command("sh")
                    .args(["-c", &script, env!("CARGO_BIN_EXE_xtask")]),
            );
        let said = outcome
            .stdout
            .replace(self.target().to_str().unwrap(), "target");
        let mut lines = said.lines().map(comparable);
        // Which compiler is used depends on the machine.
        for line in expected
            .lines()
            .filter(|line| !line.contains("rustc"))
            .map(comparable)
        {
            assert!(
                lines.any(|said| said.contains(&line)),
                "no {line:?} after {step} in:\n{said}"
            );
        }
        assert_eq!(outcome.succeeded(), !expected.contains("WA"), "{said}");
    }

    fn apply_diff(&self, path: &str, diff: &str) {
        let without = |mark| {
            String::from_iter(
                diff.split_inclusive('\n')
                    .filter(|line| !line.starts_with(mark))
                    .map(|line| &line[1..]),
            )
        };
        let text = self.read(path);
        let old = without('+');
        assert_contains(&text, &old);
        self.write(path, text.replace(&old, &without('-')));
    }
}

/// Measurements differ between runs, and the real path of the builds may need quotes.
fn comparable(line: &str) -> String {
    let is_measured = [" ms", " bytes"].iter().any(|unit| line.contains(unit));
    line.replace(
        |c: char| c == '\'' || (is_measured && "0123456789 <".contains(c)),
        "",
    )
}

/// Keeps the dates, by which cargo knows what it has built in an earlier run.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for name in fs::read_dir(from)
            .unwrap()
            .map(|entry| entry.unwrap().file_name())
        {
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::write(to, fs::read(from).unwrap()).unwrap();
        let file = File::options().write(true).open(to).unwrap();
        file.set_modified(from.metadata().unwrap().modified().unwrap())
            .unwrap();
    }
}
