//! Kattis packages, judged in place and as imported.

use super::actor::verdicts;
use crate::common::Sandbox;
use referee::Package;

impl Sandbox {
    /// Writes the folder `package`. A case is its name, what the actor is to say, and the answer.
    fn package(&self, files: &[(&str, &str)], cases: &[(&str, &str, &str)]) {
        for (path, text) in files {
            self.write(format!("package/{path}"), text);
        }
        for (case, output, answer) in cases {
            self.write(format!("package/data/{case}.in"), format!("say {output}"));
            self.write(format!("package/data/{case}.ans"), answer);
        }
    }

    /// Checks that the package gives these verdicts, and that its imported copy does too.
    #[track_caller]
    fn assert_package_gives(&self, expected: &str, phrases: &[&str]) {
        let outcome = self.xtask(&["judge", self.name(), "package"]);
        assert_eq!(
            verdicts(outcome.assert(1, phrases)),
            expected,
            "{}",
            outcome.text()
        );

        // The actor's crate is not a whole problem, so `new` adopts it.
        self.add_stand_in_libraries();
        self.xtask(&["new", self.name(), "--samples", "package"])
            .assert(0, &["Adopted"]);
        let outcome = self.xtask(&["judge"]);
        assert_eq!(verdicts(&outcome), expected, "{}", outcome.text());
    }
}

#[test]
fn a_legacy_package_adds_a_groups_flags_to_its_own() {
    let sandbox = Sandbox::actor("legacy", "");
    sandbox.package(
        &[
            (
                "problem.yaml",
                "validator_flags: float_tolerance 1e-3\nlimits:\n  memory: 300",
            ),
            (".timelimit", "2.5\n"),
            (
                "data/secret/strict/testdata.yaml",
                "output_validator_flags: case_sensitive",
            ),
            ("output_validators/unused/run", "exit 43"),
        ],
        &[
            ("sample/1", "yes   0.5001", "YES\n0.5\n"),
            ("secret/far", "0.51", "0.5"),
            ("secret/strict/deep/1", "yes 0.5001", "YES 0.5"),
            ("secret/strict/deep/2", "YES 0.5001", "YES 0.5"),
        ],
    );
    sandbox.assert_package_gives(
        "sample/1=AC secret/far=WA secret/strict/deep/1=WA secret/strict/deep/2=AC",
        &["(2.5 s, 300 MB)", "a legacy package: the default validator"],
    );
    sandbox.set_judge_keys("");
    (sandbox.xtask(&["judge", "legacy", "package/data/sample/1.in"])).assert(0, &["1 AC"]);
    (sandbox.xtask(&["judge", "legacy", "package/data/sample"])).assert(1, &["own rules"]);
}

#[test]
fn the_default_validator_leaves_no_decimals_in_doubt() {
    let sandbox = Sandbox::actor("flagless", "");
    let cases = [("secret/1", "yes  1", "YES 1"), ("secret/2", "0.50", "0.5")];
    sandbox.package(&[("problem.yaml", "")], &cases);
    sandbox.assert_package_gives("secret/1=AC secret/2=WA", &["ignores spacing and case"]);
}

#[test]
fn every_validator_of_a_legacy_package_must_accept() {
    let sandbox = Sandbox::actor("twofold", "");
    sandbox.package(
        &[
            ("problem.yaml", "validation: custom"),
            (
                "output_validators/a.py",
                "exit(42 if 'a' in input() else 43)",
            ),
            (
                "output_validators/b/build",
                "echo '#!/bin/sh' | cat - body > run; chmod +x run",
            ),
            ("output_validators/b/body", "grep -q b && exit 42; exit 43"),
        ],
        &[
            ("secret/1", "ab", ""),
            ("secret/2", "a", ""),
            ("secret/3", "b", ""),
        ],
    );
    let verdicts = "secret/1=AC secret/2=WA secret/3=WA";
    sandbox.assert_package_gives(verdicts, &["its own validators; it states no time limit"]);
}

#[test]
fn a_newer_package_has_constants_arguments_and_scores() {
    let sandbox = Sandbox::actor("newer", "");
    let description = "problem_format_version: 2025-09\ntype: [scoring]\n\
                       limits: {time_limit: 3, output: 1}\nconstants: {accept: {value: 42}}";
    let validator = "import sys\n\
                     open(sys.argv[3] + 'score.txt', 'w').write(str(int(input()) * int(sys.argv[4])))\n\
                     sys.exit({{accept}})";
    sandbox.package(
        &[
            ("problem.yaml", description),
            ("output_validator/score.py", validator),
            (
                "data/secret/test_group.yaml",
                "output_validator_args: ['1']",
            ),
            ("data/secret/2.yaml", "output_validator_args: [5]"),
            ("data/secret/2.out", "an example"),
            ("data/invalid_input/1.in", "panic"),
        ],
        &[
            ("secret/1", "25", ""),
            ("secret/2", "5", ""),
            ("secret/3", "5", ""),
            ("secret/4", "25\nshout 2000000", ""),
            ("valid_output/1", "0", ""),
        ],
    );
    sandbox.assert_package_gives(
        "secret/1=AC secret/2=AC secret/3=PC secret/4=WA",
        &["(3 s, 2048 MB)", "2025-09", "5 out of 25", "more than 1 MB"],
    );
}

#[test]
fn an_interactive_package_keeps_its_transcripts_but_runs_none() {
    let sandbox = Sandbox::actor("talking", "");
    let validator = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\n\
                     exit(42 if input() == open(sys.argv[2]).read() else 43)";
    sandbox.package(
        &[
            ("problem.yaml", "validation: custom interactive"),
            ("output_validators/talk/talk.py", validator),
            ("data/sample/1.interaction", "<say 1\n>1\n"),
        ],
        &[("secret/1", "1", "1"), ("secret/2", "1", "2")],
    );
    sandbox.assert_package_gives("secret/1=AC secret/2=WA", &["interactive validator"]);
    assert!(
        sandbox
            .path("testdata/talking/sample/1.interaction")
            .exists()
    );
}

#[test]
fn refuses_by_name_what_it_cannot_judge() {
    let sandbox = Sandbox::new();
    sandbox.package(&[], &[("secret/1", "1", "1")]);
    for (description, complaint) in [
        (
            "type: [interactive, multi-pass]",
            "multi-pass problems are not supported",
        ),
        (
            "type: pass-fail submit-answer",
            "submit-answer problems are not supported",
        ),
        ("problem_format_version: 2031-01", "its format is 2031-01"),
        ("validation: custom", "needs an output validator"),
        ("validator_flags: sloppy", "no flag `sloppy`"),
        ("limits: {memory: lots}", "bad limits.memory"),
        ("limits: {time_limit: -1}", "time limit must be"),
        ("limits: [", "bad problem.yaml"),
    ] {
        sandbox.write("package/problem.yaml", description);
        let error = format!("{:#}", Package::read(&sandbox.path("package")).unwrap_err());
        assert!(error.contains(complaint), "{error}");
    }
}
