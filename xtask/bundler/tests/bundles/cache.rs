//! What one run leaves for the next never changes a result.

use crate::project::{Project, assert_has, bundle, clean_bundle, output_of};
use process::{Cancel, Cancelled};
use std::fs::{self, File};
use std::thread;
use std::time::{Duration, SystemTime};

const PRINTS_F: &str = "fn main() { println!(\"{}\", lib::f()) }";

fn with_library(main: &str, library: &str) -> Project {
    let project = Project::new("lib = { path = '../lib' }", main);
    project.add_crate("lib", "lib", "2021", "");
    project.write("lib/src/lib.rs", library);
    project
}

/// Replaces a file by an older one, as `mv` does. The next bundle must print `expected`, and leave the date.
#[track_caller]
fn assert_sees_older_file(project: &Project, path: &str, text: &str, expected: &str) {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    project.write(path, text);
    let file = File::options()
        .write(true)
        .open(project.path(path))
        .unwrap();
    file.set_modified(long_ago).unwrap();
    assert_eq!(
        output_of(clean_bundle(&project.request()).executable.path()),
        expected
    );
    assert_eq!(file.metadata().unwrap().modified().unwrap(), long_ago);
}

#[test]
fn a_source_that_is_replaced_by_an_older_file_is_seen() {
    // Its dead function has cargo check the solution.
    let main = |call| format!("fn unused() {{}} fn main() {{ println!(\"{{}}\", lib::{call}()) }}");
    let project = with_library(&main("f"), "pub fn f() -> u8 { 1 }");
    let first = clean_bundle(&project.request());
    assert_sees_older_file(&project, "lib/src/lib.rs", "pub fn f() -> u8 { 2 }", "2\n");
    project.write("app/src/main.rs", &main("g"));
    assert_sees_older_file(&project, "lib/src/lib.rs", "pub fn g() -> u8 { 3 }", "3\n");
    assert_eq!(output_of(first.executable.path()), "1\n");
}

#[test]
fn a_build_script_that_is_replaced_by_an_older_file_runs_again() {
    let project = with_library(PRINTS_F, "pub fn f() -> &'static str { env!(\"N\") }");
    for number in [1, 2] {
        let script = format!(
            "fn main() {{ println!(\"cargo:rerun-if-changed=build.rs\\ncargo:rustc-env=N={number}\") }}"
        );
        assert_sees_older_file(&project, "lib/build.rs", &script, &format!("{number}\n"));
    }
}

#[test]
fn a_change_in_a_library_alone_can_change_what_the_solution_calls() {
    let library = |made| {
        format!(
            "pub struct A; impl A {{ pub fn n(&self) -> u8 {{ 1 }} }}
         pub struct B; impl B {{ pub fn n(&self) -> u8 {{ 2 }} }}
         pub fn f() -> {made} {{ let _ = (A, B); {made} }}"
        )
    };
    let project = with_library("fn main() { println!(\"{}\", lib::f().n()) }", "");
    assert_sees_older_file(&project, "lib/src/lib.rs", &library("A"), "1\n");
    assert_sees_older_file(&project, "lib/src/lib.rs", &library("B"), "2\n");
}

#[test]
fn an_error_in_dead_code_of_the_solution_is_an_error() {
    let project = Project::new("", "fn unused() -> u8 {} fn main() {}");
    let error = bundle(&project.request()).unwrap_err();
    assert_has(
        &format!("{error:#}"),
        ["app does not compile", "mismatched types"],
    );
}

#[test]
fn several_bundles_at_once_each_get_their_own_program() {
    let project = Project::new("", "fn main() {}");
    let names = ["a", "b", "c"];
    for name in names {
        project.write(
            &format!("app/src/bin/{name}.rs"),
            &format!("fn main() {{ print!(\"{name}\") }}"),
        );
    }
    thread::scope(|scope| {
        for name in names {
            let mut request = project.request();
            request.binary = name.to_owned();
            scope.spawn(move || {
                assert_eq!(output_of(clean_bundle(&request).executable.path()), name)
            });
        }
    });
}

#[test]
fn a_run_that_waits_for_the_cache_can_be_cancelled() {
    let project = Project::new("", "fn main() {}");
    let request = project.request();
    let cancel = Cancel::default();
    fs::create_dir_all(&request.cache).unwrap();
    let lock = File::create(request.cache.join("lock")).unwrap();
    lock.lock().unwrap();
    thread::scope(|scope| {
        let run = scope.spawn(|| bundler::bundle(&request, &cancel));
        cancel.cancel();
        assert!(run.join().unwrap().unwrap_err().is::<Cancelled>());
    });
}

#[test]
#[cfg(unix)]
fn a_run_that_is_cancelled_in_the_compiler_is_no_refusal_and_is_not_retried() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new("", "fn main() {}");
    let script =
        "#!/bin/sh\n[ $1 = --version ] && exec rustc $1\necho run >> \"$0.log\"\nexec sleep 600\n";
    project.write("target/rustc", script);
    fs::set_permissions(
        project.path("target/rustc"),
        PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    let mut request = project.request();
    let cancel = Cancel::default();
    request.rustc = Some(project.path("target/rustc"));
    let log = || fs::read_to_string(project.path("target/rustc.log")).unwrap_or_default();
    thread::scope(|scope| {
        let run = scope.spawn(|| bundler::bundle(&request, &cancel));
        while log().is_empty() && !run.is_finished() {
            thread::sleep(Cancel::POLL_INTERVAL);
        }
        cancel.cancel();
        assert!(run.join().unwrap().unwrap_err().is::<Cancelled>());
    });
    assert_eq!(log(), "run\n");
}
