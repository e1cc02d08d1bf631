//! One test only: another thread's memory would count towards the peak that this measures.

#![cfg(target_os = "linux")]

use process::{Cancel, Ending, Limits, MEGABYTE, Program};
use std::process::Stdio;
use std::time::Duration;

#[test]
fn memory_is_that_of_the_program_and_its_children() {
    let run = |command| {
        let limits = Limits::new(Duration::from_secs(60), 32 * MEGABYTE);
        let program = Program::parse(command).unwrap();
        process::run(&program, Stdio::null(), limits, &Cancel::default()).unwrap()
    };

    // This process's own peak must not be handed down.
    drop(std::hint::black_box(vec![1u8; 100 << 20]));
    let peak = run("true").peak_memory;
    assert!((1..8 * MEGABYTE).contains(&peak), "{peak}");

    // Nor may what it holds right now break a limit.
    let held = std::hint::black_box(vec![1u8; 100 << 20]);
    assert_eq!(run("true").ending.code(), Some(0));
    drop(held);

    // `tail` keeps the whole of a line, and then waits for more.
    let wrapped = run("sh -c '(head -c 60000000 /dev/zero; sleep 600) | tail'");
    assert_eq!(wrapped.ending, Ending::OutOfMemory);
    assert!(wrapped.peak_memory > 32 * MEGABYTE);
}
