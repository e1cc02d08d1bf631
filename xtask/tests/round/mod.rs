//! The commands of a rated round: `setup`, `watch`, `run` and `submit`.

#![cfg(unix)]

mod clipboard;
mod season;
mod submit;
mod watch;

use crate::common::Sandbox;

/// Each problem asks for twice a number, and its one sample is 200.
const DOUBLES: &str = "u32::from(n) * grid_common::TWO";

impl Sandbox {
    /// A workspace with the problems `a` and `b`, both still the template, and a clipboard.
    fn round() -> Self {
        let sandbox = Self::new();
        let package = "package = { version = '0.1.0', edition = '2021' }";
        sandbox.write(
            "Cargo.toml",
            format!("[workspace]\nresolver = '2'\nmembers = []\n{package}"),
        );
        sandbox.add_stand_in_libraries();
        sandbox.write("samples/1.in", "200\n");
        sandbox.write("samples/1.ans", "400\n");
        for name in ["a", "b"] {
            let url = format!("--url=https://codeforces.com/contest/7/problem/{name}");
            sandbox
                .xtask(&["new", name, "--samples=samples", "--time-limit=500", &url])
                .assert(0, &[]);
        }
        sandbox.fake_clipboard();
        sandbox
    }

    /// Adds the problems `a`, `b` and `c` to the folder `contests/ROUND`, each with a right solution.
    fn add_round(&self, round: &str) {
        let folder = format!("--in=contests/{round}");
        let new = ["new", "a", "b", "c", "--time-limit=500", &folder];
        self.xtask(&new).assert(0, &[]);
        for name in ["a", "b", "c"] {
            for file in ["1.in", "1.ans"] {
                let sample = self.read(format!("samples/{file}"));
                self.write(format!("testdata/{round}-{name}/{file}"), sample);
            }
            self.save(&format!("contests/{round}/{name}"), DOUBLES);
        }
    }

    /// The workspace of [`Sandbox::round`], with the rounds `r1` and `r2` too.
    fn season() -> Self {
        let sandbox = Self::round();
        sandbox.add_round("r1");
        sandbox.add_round("r2");
        sandbox
    }

    /// Saves a solution that prints `expression`. Like an editor, this renames a draft.
    fn save(&self, problem: &str, expression: &str) {
        let read = "std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap()";
        let main = format!("fn main() {{ let n: u8 = {read}; println!(\"{{}}\", {expression}); }}");
        let draft = self.path(format!("{problem}/src/.draft"));
        self.write(&draft, main);
        std::fs::rename(&draft, draft.with_file_name("main.rs")).unwrap();
    }
}
