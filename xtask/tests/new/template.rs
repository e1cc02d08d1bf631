//! `template` in `[workspace.metadata.judge]`.

use super::{MANIFEST, Sandbox, assert_contains};
use std::fs;

const MAIN: &str = "mod solve;\nfn main() { solve::solve(mine::ONE) }\n";
const TEMPLATE_MANIFEST: &str = r#"[package]
name = "start"
edition = "2024"

[dependencies]
mine = { path = "../mine" }

[target.'cfg(unix)'.dependencies.mine]
path = "../mine"
"#;

impl Sandbox {
    fn with_own_template() -> Self {
        let sandbox = Self::with_old_problem();
        let setting = "[workspace.metadata.judge]\ntemplate = 'own/start'\n";
        sandbox.write("Cargo.toml", format!("{MANIFEST}{setting}"));
        sandbox.write("own/start/Cargo.toml", TEMPLATE_MANIFEST);
        sandbox.write("own/start/src/main.rs", MAIN);
        sandbox.write("own/start/src/solve.rs", "pub fn solve(_: u8) {}\n");
        sandbox.write("own/start/src/main.rs~", "a backup");
        sandbox.write("own/mine/Cargo.toml", "[package]\nname = 'mine'\n");
        sandbox.write("own/mine/src/lib.rs", "pub const ONE: u8 = 1;\n");
        sandbox
    }
}

#[test]
fn a_problem_starts_from_it_at_any_depth() {
    let sandbox = Sandbox::with_own_template();
    for (folder, library) in [(".", "../own/mine"), ("x/r1", "../../../own/mine")] {
        sandbox
            .xtask(&["new", "a", "--in", folder, "--judge=codeforces"])
            .assert(0, &[]);
        assert_eq!(sandbox.read(format!("{folder}/a/src/main.rs")), MAIN);
        assert!(sandbox.path(folder).join("a/src/solve.rs").exists());
        assert!(!sandbox.path(folder).join("a/src/main.rs~").exists());
        let manifest = sandbox.read(format!("{folder}/a/Cargo.toml"));
        assert_eq!(
            manifest.matches(&format!("\"{library}\"")).count(),
            2,
            "{manifest}"
        );
        assert_contains(&manifest, "edition = \"2024\"");
        assert_contains(&manifest, "[dev-dependencies]\ntestkit.workspace = true");
        assert!(!manifest.contains("grid-common") && !manifest.contains("[features]"));
    }
}

#[test]
fn it_is_no_problem_and_neither_is_a_copy_of_it() {
    let sandbox = Sandbox::with_own_template();
    let is_no_problem = || {
        sandbox
            .xtask(&["judge", "start"])
            .assert(1, &["no problem is named"]);
        sandbox
            .xtask(&["new", "start", "--in=own"])
            .assert(1, &["already exists"]);
    };
    is_no_problem();
    let manifest = sandbox.read("Cargo.toml");
    sandbox.write("Cargo.toml", manifest.replace("# solved", "'own/start',"));
    is_no_problem();

    sandbox.xtask(&["new", "pond"]).assert(0, &[]);
    let is_template = || {
        sandbox
            .xtask(&["bundle", "pond"])
            .text()
            .contains("still the template")
    };
    assert!(is_template());
    let saved = format!("\u{feff}//! Ponds.\n{}", MAIN.replace("{ ", "{\n\t"));
    sandbox.write("pond/src/main.rs", saved.replace('\n', "\r\n"));
    assert!(is_template());
    sandbox.write("pond/src/solve.rs", "pub fn solve(n: u8) { dbg!(n); }\n");
    assert!(!is_template());
}

#[test]
fn a_broken_one_changes_nothing() {
    let no_library = TEMPLATE_MANIFEST.replace("../mine", "../gone");
    let inherits = "[package]\nname = 'start'\n[dependencies]\nunlisted.workspace = true";
    let number = format!("{MANIFEST}[workspace.metadata.judge]\ntemplate = 3");
    for (file, text, reason) in [
        ("own/start/src/main.rs", None, "cannot read src/main.rs"),
        ("own/start/Cargo.toml", None, "in the template own/start"),
        ("own/start/Cargo.toml", Some("[package"), "bad Cargo.toml"),
        ("own/start/Cargo.toml", Some(&no_library), "is not a crate"),
        ("own/start/Cargo.toml", Some(inherits), "unlisted"),
        ("Cargo.toml", Some(&number), "must be the path of a folder"),
    ] {
        let sandbox = Sandbox::with_own_template();
        match text {
            Some(text) => sandbox.write(file, text),
            None => fs::remove_file(sandbox.path(file)).unwrap(),
        }
        let before = sandbox.contents();
        sandbox
            .xtask(&["new", "a", "b", "--in=r1"])
            .assert(1, &[reason]);
        assert_eq!(sandbox.contents(), before);
    }
}
