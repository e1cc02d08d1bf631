//! `cargo xtask remove`.

use super::{MANIFEST, Sandbox};

impl Sandbox {
    fn add_new_round(&self, round: &str) {
        let folder = format!("--in=contests/{round}");
        self.xtask(&["new", "a", "b", &folder]).assert(0, &[]);
        self.write(format!("testdata/{round}-a/1.in"), "1");
        self.commit();
    }
}

#[test]
fn a_round_or_a_problem_goes_and_leaves_no_trace() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.add_new_round("r1");
    let with_one_round = sandbox.contents();
    sandbox.add_new_round("r2");
    sandbox.write("target/submit/r2-a.rs", "");
    sandbox.write(
        "old-one/src/main.rs",
        "// Other work need not be committed.",
    );
    sandbox
        .xtask(&["remove", "contests/r2/"])
        .assert(0, &["Removed testdata/r2-a", "Removed contests/r2\n"]);
    sandbox.write("old-one/src/main.rs", "");
    assert_eq!(sandbox.contents(), with_one_round);
    assert!(!sandbox.path("target/submit/r2-a.rs").exists());

    sandbox.xtask(&["remove", "r1-a"]).assert(0, &[]);
    assert!(sandbox.path("testdata/r1-b").exists() && !sandbox.path("testdata/r1-a").exists());
    sandbox.xtask(&["remove", "r1-b"]).assert(0, &[]);
    assert_eq!(sandbox.read("Cargo.toml"), MANIFEST);
}

#[test]
fn a_round_can_follow_one_of_its_problems_before_the_next_commit() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.add_new_round("r1");
    sandbox.xtask(&["remove", "r1-a"]).assert(0, &[]);
    sandbox.xtask(&["remove", "contests/r1"]).assert(0, &[]);
    assert_eq!(sandbox.read("Cargo.toml"), MANIFEST);
}

#[test]
fn what_is_not_committed_stays_unless_forced() {
    let sandbox = Sandbox::with_old_problem();
    let is_refused = |name, reason| {
        let before = sandbox.contents();
        sandbox
            .xtask(&["remove", name])
            .assert(1, &["--force", reason]);
        assert_eq!(sandbox.contents(), before);
    };
    is_refused("old-one", "not a git repository");
    sandbox.add_new_round("r1");
    for file in [
        "contests/r1/a/src/main.rs",
        "contests/r1/notes.md",
        "testdata/r1-b/2.in",
    ] {
        sandbox.write(file, "// Changed.");
        is_refused("contests/r1", file);
        sandbox.commit();
    }
    sandbox.write(".git/info/exclude", "*.big");
    sandbox.write("testdata/r1-a/ignored.big", "1");
    is_refused("r1-a", "ignored.big");
    sandbox.xtask(&["remove", "r1-a", "--force"]).assert(0, &[]);
    assert!(!sandbox.path("contests/r1/a").exists());

    sandbox.xtask(&["new", "pond"]).assert(0, &[]);
    sandbox.git("add pond");
    sandbox.git("commit --message=pond");
    is_refused("pond", "Cargo.toml");
}

#[test]
fn a_glob_goes_only_with_its_last_match() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.add_new_round("r1");
    let manifest = MANIFEST.replace("# solved\n", "# solved\n    \"contests/*/*\",\n");
    sandbox.write("Cargo.toml", &manifest);
    sandbox.add_new_round("r2");
    sandbox.xtask(&["remove", "contests/r1"]).assert(0, &[]);
    assert_eq!(sandbox.read("Cargo.toml"), manifest);
    sandbox.xtask(&["remove", "contests/r2"]).assert(0, &[]);
    assert_eq!(sandbox.read("Cargo.toml"), MANIFEST);
}

#[test]
fn not_even_force_removes_by_a_guess_or_breaks_the_workspace() {
    let sandbox = Sandbox::with_old_problem();
    sandbox.add_new_round("r1");
    let user = "[package]\nname = 'old-one'\n[dependencies]\nr1-a.path = '../contests/r1/a'\n";
    sandbox.write("old-one/Cargo.toml", user);
    let before = sandbox.contents();
    for (name, reason) in [
        ("old", "in full: old-one"),
        (".", "holds the workspace"),
        ("..", "holds the workspace"),
        ("testdata", "no problem is named"),
        ("contests/r1", "cannot read the workspace: cargo says"),
    ] {
        sandbox
            .xtask(&["remove", name, "--force"])
            .assert(1, &[reason]);
        assert_eq!(sandbox.contents(), before);
    }
}
