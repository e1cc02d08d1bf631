//! What a solution prints, and when. Each test starts this executable again to be the solution.

use super::values::edges;
use grid_common::{debug, run, run_on_files, run_with_stack, Grid, Input, Output, Result, Shown};
use itertools::Itertools;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{self, Command, Stdio};
use std::time::Duration;
use std::{env, fs, hint, thread};

/// Parts what the test harness prints from what the solution does.
const START: &str = "the solution starts";

#[test]
fn every_integer_type_prints_as_std_does() {
    let mut solution = Solution::start(|| {
        run(|_, output| {
            let mut rng = fastrand::Rng::with_seed(1);
            let random = (0..2000).map(|_| (rng.i128(..) >> rng.u32(60..128)).to_string());
            let words = random.chain(edges()).collect_vec();
            macro_rules! print_twice {
                ($($integer:ty)*) => {$(
                    for number in words.iter().filter_map(|it| it.parse::<$integer>().ok()) {
                        output.print(number)?;
                        output.line(number)?;
                    }
                )*};
            }
            print_twice!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
            Ok(())
        })
    });
    let printed = solution.finish();
    assert!(printed.len() > 2 * super::BUFFER_BYTES);
    for (ours, stds) in printed.lines().tuples() {
        assert_eq!(ours, stds);
    }
}

#[test]
fn values_print_with_spaces_between() {
    let mut solution = Solution::start(|| {
        run(|input, output| {
            let heights: Vec<i64> = input.vec(3)?;
            output.print(&heights)?;
            output.print((2, "apples", 'x', 0.5, &heights[1..]))?;
            output.print(&heights[..0])?;
            output.print_all(heights.iter().map(|height| height + 1))?;
            output.print(input.table::<u8>((2, 2))?)?;
            output.print(input.map(b".#")?)?;
            write!(output, "{:.2} ", 2.0 / 3.0)?;
            // This reads the input while the output is in use.
            output.line((0..2).map(|_| input.read::<u8>().unwrap()).format("+"))
        })
    });
    solution.send("3 -1 0\n1 2\n3 4\n.#\n#.\n\n5 6");
    let expected = "3 -1 0\n2 apples x 0.5 -1 0\n\n4 0 1\n1 2\n3 4\n.#\n#.\n0.67 5+6\n";
    assert_eq!(solution.finish(), expected);
}

#[test]
fn a_dialogue_needs_no_flush_and_waits_for_nothing_unsent() {
    fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        output.print("ready")?;
        output.print(input.read::<u64>()? + 1)?;
        output.print(input.line()?)?;
        output.print(input.grid((2, 2), b".#")?.only(b'#')?.row)?;
        output.print(input.read::<char>()?)
    }
    let mut solution = Solution::start(|| run(solve));
    for (said, reply) in [
        ("ready\n", "7\r\n"),
        ("8\n", "a b\n"),
        ("a b\n", "..\n#.\n"),
        ("1\n", "é\n"),
    ] {
        assert_eq!(solution.next_line(), said);
        solution.send(reply);
    }
    assert_eq!(solution.next_line(), "é\n");
}

#[test]
fn cases_end_with_their_count_while_the_input_stays_open() {
    let mut solution = Solution::start(|| {
        run(|input, output| {
            input.each_case(|input| output.print(input.read::<u8>()?))?;
            output.print("done")
        })
    });
    solution.send("2\n4\n5\n0\n");
    assert_eq!(
        [(); 3].map(|()| solution.next_line()),
        ["4\n", "5\n", "done\n"]
    );
}

#[test]
fn text_lines_and_answers_print_as_a_statement_shows_them() {
    let mut solution = Solution::start(|| {
        run(|input, output| {
            let (bytes, chars): (Vec<u8>, Vec<char>) = input.read()?;
            output.text(&bytes)?;
            output.text(&chars[1..])?;
            output.text(vec![bytes; 2])?;
            output.text(Grid::filled((2, 1), 'é'))?;
            output.text(input.map(b".#")?)?;
            output.lines([vec![1, 2], vec![], vec![3]])?;
            output.lines(0..0)?;
            output.yes_no(true)?;
            output.yes_no(false)?;
            output.print((1, Shown(true), [Shown('x')]))
        })
    });
    solution.send("ab 迷宫\n.#\n#.");
    let expected = "ab\n宫\nab\nab\né\né\n.#\n#.\n1 2\n\n3\nYes\nNo\n1 true x\n";
    assert_eq!(solution.finish(), expected);
}

#[test]
fn a_failed_parse_is_one_line() {
    let mut solution = Solution::start(|| {
        run(|input, output| loop {
            let number: u8 = input.line()?.parse()?;
            output.print(number)?;
        })
    });
    solution.send("7\nseven\n");
    assert_eq!(solution.next_line(), "7\n");
    let expected = "error: cannot parse the input: invalid digit found in string\n";
    assert_eq!(solution.errors(), expected);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_that_names_the_output() {
    let mut solution = Solution::start(|| {
        run_on_files("/dev/null", "/dev/full", |_, output| {
            output.print(7)?;
            Err(output.flush().unwrap_err().clone())
        })
    });
    assert!(solution
        .errors()
        .starts_with("error: cannot write the output: No space"));
}

#[test]
fn a_broken_pipe_of_the_input_is_no_success() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::BrokenPipe.into())
        }
    }
    let mut solution = Solution::start(|| run(|_, _| Input::new(Broken).end()));
    assert_eq!(
        solution.errors(),
        "error: cannot read the input: broken pipe\n"
    );
}

#[test]
fn zero_has_no_sign() {
    let mut solution =
        Solution::start(|| run(|_, output| output.print((-0.0, -0.0f32, [-0.0, -0.5]))));
    assert_eq!(solution.finish(), "0 0 0 -0.5\n");
}

#[test]
fn another_thread_may_print() {
    let mut solution = Solution::start(|| {
        run(|_, output| {
            thread::spawn(|| println!("first")).join().unwrap();
            output.print("second")
        })
    });
    assert_eq!(solution.finish(), "first\nsecond\n");
}

#[test]
fn a_large_stack_holds_deep_recursion_and_answers_survive_a_panic() {
    fn depth(steps: u32) -> u32 {
        let frame = hint::black_box([1; 256]);
        steps
            .checked_sub(1)
            .map_or(0, |left| depth(left) + frame[0])
    }
    let mut solution = Solution::start(|| {
        run_with_stack(256, |_, output| {
            output.print(depth(20_000))?;
            panic!("too late")
        })
    });
    assert_eq!(solution.next_line(), "20000\n");
    assert_eq!(solution.child.wait().unwrap().code(), Some(101));
}

#[test]
fn a_stack_that_cannot_be_had_is_done_without() {
    let mut solution = Solution::start(|| {
        run_with_stack(usize::MAX, |input, output| {
            output.print(input.read::<u8>()? + 1)
        })
    });
    solution.send("6");
    assert_eq!(solution.finish(), "7\n");
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_word_is_refused_in_little_memory() {
    let mut solution = Solution::start_in_little_memory(|| {
        run_with_stack(256, |_, output| {
            output.print(Input::new(std::io::repeat(b'a')).read::<String>()?)
        })
    });
    let expected = "error: line 1, column 1: expected a word (under 100000000 bytes), found `aaa";
    let errors = solution.errors();
    assert!(errors.starts_with(expected), "{errors}");
}

#[test]
fn named_files_are_read_and_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_string();
    let count_legs = || {
        run_on_files(&path("cows.in"), &path("cows.out"), |input, output| {
            output.print(4 * input.read::<u8>()?)
        })
    };
    let answer = || fs::read_to_string(path("cows.out")).unwrap();

    fs::write(path("cows.out"), "an earlier answer").unwrap();
    assert_eq!(count_legs(), process::ExitCode::FAILURE);
    assert_eq!(answer(), "an earlier answer");
    fs::write(path("cows.in"), "3\r\n").unwrap();
    assert_eq!(count_legs(), process::ExitCode::SUCCESS);
    assert_eq!(answer(), "12\n");
}

#[test]
#[cfg(debug_assertions)]
fn debug_names_its_values_on_standard_error() {
    let line = line!() + 3;
    let mut solution = Solution::start(|| {
        let words = vec![String::from("a")];
        debug!(words, words.len() + { 1 });
        run(|_, output| output.print(words))
    });
    assert_eq!(solution.finish(), "a\n");
    let expected = format!("line {line}: words = [\"a\"], words.len() + {{ 1 }} = 2\n");
    assert_eq!(solution.errors(), expected);
}

mod with_a_debug_of_its_own {
    use grid_common::*;

    macro_rules! debug {
        ($row:expr) => {
            Pos::new($row, 0)
        };
    }

    #[test]
    fn a_solution_gets_its_own() {
        assert_eq!(debug!(3).row, 3);
    }
}

struct Solution {
    child: process::Child,
    stdout: BufReader<process::ChildStdout>,
}

impl Solution {
    /// Runs the calling test in a new process, in which this call runs `main` and exits.
    fn start(main: fn() -> process::ExitCode) -> Self {
        Self::start_by(Command::new(env::current_exe().unwrap()), main)
    }

    /// Like `start`, with 256 MB of address space.
    #[cfg(target_os = "linux")]
    fn start_in_little_memory(main: fn() -> process::ExitCode) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"ulimit -v 262144 && exec "$0" "$@""#]);
        // glibc would reserve 64 MB for each of the test harness's threads.
        shell.env("MALLOC_ARENA_MAX", "1");
        shell.arg(env::current_exe().unwrap());
        Self::start_by(shell, main)
    }

    fn start_by(mut this_test: Command, main: fn() -> process::ExitCode) -> Self {
        if env::var_os("BE_THE_SOLUTION").is_some() {
            // A deadlock must fail the test, not hang it.
            thread::spawn(|| {
                thread::sleep(Duration::from_secs(60));
                process::abort()
            });
            println!("{START}");
            process::exit(i32::from(main() != process::ExitCode::SUCCESS));
        }
        let mut child = this_test
            .args([thread::current().name().unwrap(), "--exact", "--nocapture"])
            .env("BE_THE_SOLUTION", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        assert!((stdout.by_ref().lines()).any(|line| line.unwrap().ends_with(START)));
        Self { child, stdout }
    }

    fn send(&mut self, text: &str) {
        let stdin = self.child.stdin.as_mut().unwrap();
        stdin.write_all(text.as_bytes()).unwrap();
    }

    fn next_line(&mut self) -> String {
        let mut line = String::new();
        self.stdout.read_line(&mut line).unwrap();
        line
    }

    /// All of standard error, up to the end of the run.
    fn errors(&mut self) -> String {
        let mut errors = String::new();
        let stderr = self.child.stderr.as_mut().unwrap();
        stderr.read_to_string(&mut errors).unwrap();
        errors
    }

    /// Ends the input, and gives the rest of the output of a run that succeeds.
    fn finish(&mut self) -> String {
        self.child.stdin = None;
        let mut printed = String::new();
        self.stdout.read_to_string(&mut printed).unwrap();
        assert!(self.child.wait().unwrap().success());
        printed
    }
}

impl Drop for Solution {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
