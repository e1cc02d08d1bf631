//! A verdict is about the source that is there now, however old its date.

use crate::actor::testkit;
use crate::common::{Outcome, Sandbox};
use std::fs::{self, File};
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

fn library(number: u32) -> String {
    format!("pub const N: u32 = {number};")
}

fn main(number: u32) -> String {
    format!("fn main() {{ println!(\"{{}}\", lib::N + {number}) }}")
}

impl Sandbox {
    fn write_with_old_date(&self, path: &str, text: &str) {
        self.write(path, text);
        let old = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        File::open(self.path(path))
            .unwrap()
            .set_modified(old)
            .unwrap();
    }
}

#[test]
fn judge_sees_an_older_solution_or_library() {
    let sandbox = summing("dated", "");
    let judge = || sandbox.xtask(&["judge"]);
    sandbox.write_with_old_date("draft/main.rs", &main(5));
    sandbox.write_with_old_date("draft.rs", &main(2));

    // xtask has not seen these builds, so it has no record of their sources.
    sandbox.cargo(&["build", "--release"]).assert(0, &[]);
    fs::rename(sandbox.path("draft.rs"), sandbox.path("dated/src/main.rs")).unwrap();
    judge().assert(1, &["found `3`"]);
    sandbox.write("dated/src/main.rs", main(1));
    sandbox.cargo(&["build", "--release"]).assert(0, &[]);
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
    assert_eq!(judge().assert(0, &[]).stderr, "");

    let built = || {
        sandbox
            .target()
            .join("release/dated")
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = built();
    judge().assert(0, &[]);
    assert_eq!(built(), before, "nothing changed, so nothing is built");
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
