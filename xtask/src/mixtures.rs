//! Refuses a solution that goes around the buffers of grid-common's `Input` and `Output`.
//!
//! Such a call may be on a branch that no sample takes, so the source is read, not run.

use crate::files;
use anyhow::{Result, bail};
use problems::Problem;
use rustc_lexer::{FrontmatterAllowed, TokenKind};
use std::fs;

/// A token that is neither a comment nor a blank, with the number of its line.
type Token<'a> = (&'a str, usize);

/// Reads the files of the problem's own binary.
pub fn check_problem(problem: &Problem) -> Result<()> {
    let read = |path| Some((files::shown(path), fs::read_to_string(path).ok()?));
    let paths = Vec::from_iter(problem.module_files());
    check(&Vec::from_iter(paths.iter().filter_map(|it| read(it))))
}

/// Reads a bundle, which also has the code that the solution uses of other libraries.
pub fn check_bundle(source: &str) -> Result<()> {
    check(&[("the bundle".to_owned(), source.to_owned())])
}

/// Each file is its name and its text.
fn check(files: &[(String, String)]) -> Result<()> {
    let all_tokens = Vec::from_iter(files.iter().map(|(_, text)| tokens(text)));
    let all_words = Vec::from_iter(all_tokens.iter().flatten().map(|it| it.0));
    if !all_words.contains(&"grid_common") {
        return Ok(());
    }
    let (reads, prints) = (uses(&all_words, "Input"), uses(&all_words, "Output"));
    let has_own = |name| {
        all_words
            .windows(2)
            .any(|it| matches!(it[0], "fn" | "let" | "mut") && it[1] == name)
    };

    let mut complaints = Vec::new();
    for ((file, text), tokens) in files.iter().zip(&all_tokens) {
        let words = Vec::from_iter(tokens.iter().map(|it| it.0));
        for (at, &(word, line)) in tokens.iter().enumerate() {
            let (before, after) = (&words[..at], &words[at + 1..]);
            let is_macro = after.starts_with(&["!"]) && !after.starts_with(&["!", "="]);
            let is_call =
                after.starts_with(&["("]) && !matches!(before.last(), Some(&("." | "fn")));
            let is_stds =
                |module| is_call && (before.ends_with(&[module, ":", ":"]) || !has_own(word));
            let feeds_input = || {
                before
                    .iter()
                    .rev()
                    .take_while(|it| **it != ";")
                    .any(|it| *it == "Input")
                    && before.iter().rev().take(10).any(|it| *it == "new")
            };
            let complaint = match word {
                "println" if prints && is_macro => {
                    "`println!` prints out of order beside `Output`: use `output.print(..)?` or `writeln!(output, ..)?`"
                }
                "print" if prints && is_macro => {
                    "`print!` prints out of order beside `Output`: use `write!(output, ..)?`"
                }
                "stdout" if prints && is_stds("io") => {
                    "`stdout()` prints out of order beside `Output`: use `write!(output, ..)?`"
                }
                "exit" if prints && is_stds("process") => {
                    "`process::exit` loses what `Output` holds: use `return Ok(())`"
                }
                "stdin" if reads && is_stds("io") && !feeds_input() => {
                    "`stdin()` loses input beside `Input`: use `input.line()?` or `input.read()?`"
                }
                "input" | "input_interactive"
                    if reads && is_macro && all_words.contains(&"proconio") =>
                {
                    "`input!` loses input beside `Input`: use `input.read()?`"
                }
                _ => continue,
            };
            let code = comparison::visible(text.lines().nth(line - 1).unwrap_or_default().trim());
            complaints.push(format!("{file}:{line}: {complaint}\n    {code}"));
        }
    }
    if !complaints.is_empty() {
        bail!("{}", complaints.join("\n"));
    }
    Ok(())
}

/// Whether a parameter of the type `kind` is read from or printed to, and not merely passed on.
fn uses(words: &[&str], kind: &str) -> bool {
    let mut names = Vec::new();
    for (at, word) in words.iter().enumerate() {
        if *word == kind {
            // The name stands before the colon of `name: &mut grid_common::Output`.
            let before = words[..at]
                .iter()
                .rposition(|it| *it == "&")
                .filter(|it| at - it <= 9);
            names.extend(before.and_then(|it| words[..it].strip_suffix(&[":"])?.last()));
        } else if ["run", "run_with_stack", "run_on_files"].contains(word) {
            let closure = words[at..]
                .split(|it| matches!(*it, ";" | "{"))
                .next()
                .unwrap_or_default();
            if let Some([input, ",", output]) = closure.split(|it| *it == "|").nth(1) {
                names.push(if kind == "Input" { input } else { output });
            }
        }
    }

    // Each `let` of such a name, with the depth of the block in which it hides the parameter.
    let (mut hidden, mut depth) = (Vec::new(), 0);
    for (at, word) in words.iter().enumerate() {
        let (before, after) = (&words[..at], &words[at + 1..]);
        match *word {
            "{" => depth += 1,
            "}" => {
                hidden.retain(|&(_, hidden_at)| hidden_at < depth);
                depth -= 1;
            }
            _ if !names.contains(&word) || hidden.iter().any(|it| it.0 == word) => {}
            _ if matches!(before, [.., "let"] | [.., "let", "mut"]) => hidden.push((word, depth)),
            _ if after.starts_with(&["."])
                || matches!(before, [.., "write" | "writeln", "!", "("]) =>
            {
                return true;
            }
            _ if matches!(before, [.., name, "="] | [.., name, "=", "&", "mut", "*"] if *name != "_") =>
            {
                return true;
            }
            _ => {}
        }
    }
    false
}

/// The tokens of the code that a judge runs, but for the library itself.
fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest, mut line) = (Vec::new(), text, 1);
    for token in rustc_lexer::tokenize(text, FrontmatterAllowed::No) {
        let word;
        (word, rest) = rest.split_at(token.len as usize);
        if !matches!(
            token.kind,
            TokenKind::Whitespace | TokenKind::LineComment { .. } | TokenKind::BlockComment { .. }
        ) {
            tokens.push((word, line));
        }
        line += word.matches('\n').count();
    }
    let skipped: [&[&str]; 2] = [
        &["mod", "grid_common", "{"],
        &["#", "[", "cfg", "(", "test", ")"],
    ];
    for start in skipped {
        while let Some(at) = tokens
            .windows(start.len())
            .position(|it| it.iter().map(|it| &it.0).eq(start))
        {
            let mut depth = 0;
            let length = tokens[at..].iter().position(|&(word, _)| {
                depth += i32::from(word == "{") - i32::from(word == "}");
                depth <= 0 && matches!(word, "}" | ";")
            });
            tokens.drain(at..length.map_or(tokens.len(), |it| at + it + 1));
        }
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOLVE: &str = "use grid_common::*;\nfn solve(input: &mut Input, output: &mut Output) -> Result<()> {\nBODY }";

    fn complaint(frame: &str, body: &str) -> Option<String> {
        check(&[("main.rs".to_owned(), frame.replace("BODY", body))])
            .err()
            .map(|it| it.to_string())
    }

    #[test]
    fn names_the_line_and_the_call_to_use() {
        let closure = "fn main() {\ngrid_common::run_with_stack(8, |input, output| {\nBODY }) }";
        for (body, advice) in [
            ("if x { println!(\"-1\") } output.print(1)", "output.print"),
            ("print!(\"a\"); writeln!(output, \"b\")", "write!(output"),
            ("let out = output; let s = io::stdout();", "write!(output"),
            ("output.line(1)?; std::process::exit(0)", "return Ok(())"),
            (
                "use std::process::exit; output.line(1)?; exit(0)",
                "return Ok(())",
            ),
            (
                "let n: u8 = input.read()?; std::io::stdin().lines();",
                "input.line",
            ),
            ("input.read()?; proconio::input! { n: u8 }", "input.read"),
            (
                "{ let output = 1; } println!(); output.line(1)",
                "output.print",
            ),
        ] {
            for frame in [SOLVE, closure] {
                let said = complaint(frame, body).unwrap_or_default();
                assert!(
                    said.starts_with("main.rs:3: ") && said.contains(advice),
                    "{body}: {said}"
                );
            }
        }
    }

    #[test]
    fn one_way_of_printing_and_one_of_reading_pass() {
        for body in [
            "println!(\"{}\", input.read::<u8>()?); std::process::exit(0)",
            "helper(input, output); let _ = output; println!()",
            "let mut output = String::new(); output.push('a'); println!(\"{output}\")",
            "eprintln!(); /* println!() */ output.print(\"println!()\")",
            "let exit = |at| at; exit(1); maze.exit(); output.print(print != 1)",
            "std::io::stdin().lines(); output.print(1)",
            "Input::new(std::io::stdin()); input.read()",
            "output.print(1) } #[cfg(test)] mod tests { fn show() { println!() }",
            "output.print(1) } mod grid_common { fn flush() { io::stdout() }",
        ] {
            assert_eq!(complaint(SOLVE, body), None, "{body}");
        }
    }
}
