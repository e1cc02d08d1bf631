//! Stands for the tools' own tests in a bare `cargo test`, so that its output says what was left out.

#[test]
#[ignore = "these take minutes: run `cargo test-tools`"]
fn the_commands_and_the_bundler() {
    let status = process::cargo().arg("test-tools").status().unwrap();
    assert!(status.success());
}
