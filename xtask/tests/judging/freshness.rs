//! A verdict is about the source that is there now, however old its date.

use super::actor::testkit;
use crate::common::{Outcome, Sandbox};
use std::fs::{self, File};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, SystemTime};

/// A problem that prints the sum of a number of its own and one from a library. Both are 1.
fn summing(name: &str, dev_dependencies: &str) -> Sandbox {
    let sandbox = Sandbox::actor(name, "");
    sandbox.end_manifest_with(&format!(
        "[dependencies]\nlib = {{ package = '{name}-lib', path = '../my lib' }}\n{dev_dependencies}"
    ));
    sandbox.write(
        "my lib/Cargo.toml",
        format!("[package]\nname = '{name}-lib'\nedition = '2021'"),
    );
    sandbox.write("my lib/src/lib.rs", library(1));
    sandbox.write(format!("{name}/src/main.rs"), main(1));
    sandbox.case("a", "", "2");
    sandbox
}

fn old_date() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

fn library(number: u32) -> String {
    format!("pub const N: u32 = {number};")
}

fn main(number: u32) -> String {
    format!("fn main() {{ println!(\"{{}}\", lib::N + {number}) }}")
}

impl Sandbox {
    fn write_with_old_date(&self, path: &str, text: &str) {
        self.write(path, text);
        File::open(self.path(path))
            .unwrap()
            .set_modified(old_date())
            .unwrap();
    }
}

#[test]
fn judge_sees_an_older_solution_or_library() {
    let sandbox = summing("dated", "");
    let judge = || sandbox.xtask(&["judge"]);
    sandbox.write_with_old_date("draft/main.rs", &main(5));
    sandbox.write_with_old_date("draft.rs", &main(2));

    judge().assert(0, &[]);
    fs::rename(sandbox.path("draft.rs"), sandbox.path("dated/src/main.rs")).unwrap();
    judge().assert(1, &["found `3`"]);
    fs::remove_dir_all(sandbox.path("dated/src")).unwrap();
    fs::rename(sandbox.path("draft"), sandbox.path("dated/src")).unwrap();
    judge().assert(1, &["found `6`"]);

    sandbox.write_with_old_date("dated/src/main.rs", &main(1));
    judge().assert(0, &[]);
    sandbox.write_with_old_date("my lib/src/lib.rs", &library(3));
    judge().assert(1, &["found `4`"]);

    // The stale library must not get the new solution refused.
    sandbox.write_with_old_date("my lib/src/lib.rs", &library(1).replace('N', "M"));
    sandbox.write("dated/src/main.rs", main(1).replace('N', "M"));
    judge().assert(0, &[]);

    let date = |path: PathBuf| path.metadata().unwrap().modified().unwrap();
    assert_eq!(date(sandbox.path("my lib/src/lib.rs")), old_date());
    let before = date(sandbox.target().join("judge/dated"));
    judge().assert(0, &[]);
    assert_eq!(
        date(sandbox.target().join("judge/dated")),
        before,
        "nothing changed, so nothing is built"
    );
}

#[test]
fn a_module_outside_the_package_is_seen_too() {
    let sandbox = Sandbox::actor("outside", "");
    sandbox.write(
        "outside/src/main.rs",
        format!("#[path = \"../../own/mod.rs\"] mod lib; {}", main(1)),
    );
    sandbox.write(
        "own/mod.rs",
        "mod inline { pub mod number; } pub use inline::number::N;",
    );
    sandbox.case("a", "", "2");
    for (number, status) in [(1, 0), (2, 1)] {
        sandbox.write_with_old_date("own/inline/number.rs", &library(number));
        sandbox.xtask(&["judge"]).assert(status, &[]);
    }
}

#[test]
fn a_file_that_only_the_compiler_can_name_is_seen_too() {
    let sandbox = summing("computed", "");
    let include =
        |name| format!(r#"include!(concat!("../../my data/", stringify!({name}), ".txt"))"#);
    let own = main(0).replace('0', &include("own"));
    sandbox.write("computed/src/main.rs", own);
    sandbox.write(
        "my lib/src/lib.rs",
        library(0).replace('0', &include("used")),
    );
    for (own, used) in [(2, 2), (3, 2), (3, 5)] {
        sandbox.write_with_old_date("my data/own.txt", &own.to_string());
        sandbox.write_with_old_date("my data/used.txt", &used.to_string());
        let found = format!("found `{}`", own + used);
        sandbox.xtask(&["judge"]).assert(1, &[&found]);
    }
}

#[test]
fn judges_at_once_are_never_stale_in_any_layout_of_cargos() {
    let sandbox = summing("crowded", "");
    let new_layout = [
        ("RUSTC_BOOTSTRAP", "1"),
        ("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true"),
    ];
    for variables in [
        &[][..],
        &new_layout,
        &[("CARGO_BUILD_BUILD_DIR", "elsewhere")],
    ] {
        let target = tempfile::tempdir().unwrap();
        let judge = || {
            Outcome::of(
                sandbox
                    .xtask_command(&["judge"])
                    .env("CARGO_TARGET_DIR", target.path())
                    .envs(variables.to_vec()),
            )
        };
        for (own, used) in [(3, 1), (4, 1), (4, 2)] {
            sandbox.write_with_old_date("crowded/src/main.rs", &main(own));
            sandbox.write_with_old_date("my lib/src/lib.rs", &library(used));
            thread::scope(|scope| {
                for _ in 0..3 {
                    scope.spawn(|| {
                        judge()
                            .assert(1, &[&format!("found `{}`", own + used)])
                            .code
                    });
                }
            });
        }
    }
}

#[test]
fn the_snapshot_test_sees_them_too() {
    let sandbox = summing("redated", &testkit());
    sandbox.write("redated/tests/snapshots.rs", "testkit::snapshot_tests!();");
    let test = || {
        Outcome::of(
            sandbox
                .cargo_command(&["test", "-p", "redated"])
                .env("INSTA_UPDATE", "always"),
        )
    };
    test().assert(0, &[]);
    sandbox.write_with_old_date("redated/src/main.rs", &main(2));
    test().assert(101, &["found `3`"]);
    test().assert(101, &["found `3`"]);
    sandbox.write_with_old_date("my lib/src/lib.rs", &library(0));
    test().assert(0, &[]);
}
