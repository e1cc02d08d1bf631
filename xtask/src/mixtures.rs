//! Refuses a solution that goes around the buffers of grid-common's `Input` and `Output`.
//!
//! Such a call may be on a branch that no sample takes, so the source is read, not run.

use crate::files;
use anyhow::{Result, bail};
use problems::Problem;
use rustc_lexer::{FrontmatterAllowed, TokenKind};
use std::fs;

/// The functions of grid-common that give a solution its buffers.
const RUNNERS: [&str; 3] = ["run", "run_with_stack", "run_on_files"];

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
    // Without one of these calls there is no buffer, whatever is left of the template.
    let makes_buffers = |words: &[&str]| match words {
        [before, name, ..] if RUNNERS.contains(name) => !matches!(*before, "." | "fn"),
        _ => words == ["Input", ":", ":", "new"],
    };
    if !all_words.contains(&"grid_common") || !all_words.windows(4).any(makes_buffers) {
        return Ok(());
    }
    let used = Vec::from_iter(
        ["Input", "Output"]
            .into_iter()
            .filter(|it| uses(&all_words, it)),
    );
    let defines = |start: &[&str]| all_words.windows(start.len()).any(|it| it == start);

    let mut complaints = Vec::new();
    for ((file, text), tokens) in files.iter().zip(&all_tokens) {
        let words = Vec::from_iter(tokens.iter().map(|it| it.0));
        for (at, &(word, line)) in tokens.iter().enumerate() {
            let Some((needs, complaint)) = bypass(word, &words[..at], &words[at + 1..]) else {
                continue;
            };
            let is_own = defines(&["macro_rules", "!", word])
                || defines(&["let", word, "=", "|"])
                || defines(&["fn", word]);
            let is_qualified = words[..at].ends_with(&[":", ":"]);
            if !used.contains(&needs) || (is_own && !is_qualified) {
                continue;
            }
            let code = comparison::visible(text.lines().nth(line - 1).unwrap_or_default().trim());
            complaints.push(format!("{file}:{line}: {complaint}\n    {code}"));
        }
    }
    if !complaints.is_empty() {
        bail!("{}", complaints.join("\n"));
    }
    Ok(())
}

/// If `word` starts a call that goes around a buffer: whose, and what to say.
fn bypass(word: &str, before: &[&str], after: &[&str]) -> Option<(&'static str, &'static str)> {
    let is_macro = matches!(after, ["!", "(" | "{" | "[", ..]);
    let is_call = after.starts_with(&["("]) && !matches!(before, [.., "." | "fn"]);
    // The statement that the call is in, and the one before it.
    let mut statements = before.rsplit(|it| matches!(*it, ";" | "{" | "}"));
    let (own, previous) = (
        statements.next().unwrap_or_default(),
        statements.next().unwrap_or_default(),
    );
    Some(match word {
        "println" if is_macro => (
            "Output",
            "`println!` prints out of order beside `Output`: use `output.print(..)?` or `writeln!(output, ..)?`",
        ),
        "print" if is_macro => (
            "Output",
            "`print!` prints out of order beside `Output`: use `write!(output, ..)?`",
        ),
        "stdout" if is_call => (
            "Output",
            "`stdout()` prints out of order beside `Output`: use `write!(output, ..)?`",
        ),
        "exit"
            if is_call
                && !(previous.contains(&"flush")
                    && before[before.len() - own.len() - 1] == ";") =>
        {
            (
                "Output",
                "`process::exit` loses what `Output` holds: use `return Ok(())`",
            )
        }
        "stdin" if is_call && !own.contains(&"Input") => (
            "Input",
            "`stdin()` loses input beside `Input`: use `input.line()?` or `input.read()?`",
        ),
        "input" | "input_interactive" if is_macro => (
            "Input",
            "`input!` loses input beside `Input`: use `input.read()?`",
        ),
        _ => return None,
    })
}

/// Whether a parameter of the type `kind` is used. To pass it to one of the solution's own
/// functions is no use, as that function's parameter is looked at in its turn.
fn uses(words: &[&str], kind: &str) -> bool {
    let is_own_function = |name: &str| words.windows(2).any(|it| it == ["fn", name]);
    // The parameter that is in scope and any variable that hides it, with their depths in braces.
    let (mut parameter, mut hidden_at, mut depth) = (None::<(&str, i32)>, None, 0);
    // The word before each bracket that is open.
    let mut callees = Vec::new();
    // Whether the next block is that of a `for` which hides the parameter.
    let mut loop_variable = false;
    for (at, &word) in words.iter().enumerate() {
        let (before, after) = (&words[..at], &words[at + 1..]);
        match word {
            "{" | "(" | "[" => callees.push(before.last().copied().unwrap_or_default()),
            "}" | ")" | "]" => drop(callees.pop()),
            _ => {}
        }
        depth += i32::from(word == "{") - i32::from(word == "}");
        if word == "{" && std::mem::take(&mut loop_variable) {
            hidden_at = Some(depth);
        }
        hidden_at.take_if(|it| depth < *it);
        parameter.take_if(|it| depth < it.1 || (word == "fn" && depth == it.1));

        if word != "_" && declares(kind, before, after, callees.last().copied()) {
            (parameter, hidden_at) = (Some((word, depth)), None);
        } else if parameter.is_some_and(|it| it.0 == word) && hidden_at.is_none() {
            match (before, after) {
                ([.., "let"] | [.., "let", "mut"], _) => hidden_at = Some(depth),
                ([.., "for"], _) => loop_variable = true,
                ([.., "."] | [.., ":", ":"] | [.., "_", "="], _) | (_, ["!" | "|", ..]) => {}
                ([.., "(" | ","], ["," | ")", ..])
                    if callees.last().is_some_and(|it| is_own_function(it)) => {}
                _ => return true,
            }
        }
    }
    false
}

/// Whether the word between `before` and `after` is a parameter of the type `kind`: one that says
/// so, or one of the closure that is given to `run`.
fn declares(kind: &str, before: &[&str], after: &[&str], callee: Option<&str>) -> bool {
    if let [":", "&", "mut", rest @ ..] | [":", "&", _, "mut", rest @ ..] = after {
        return rest
            .strip_prefix(&["grid_common", ":", ":"])
            .unwrap_or(rest)
            .starts_with(&[kind]);
    }
    let is_in_place = match kind {
        "Input" => matches!((before, after), ([.., "|"], [",", _, "|", ..])),
        _ => matches!((before, after), ([.., "|", _, ","], ["|", ..])),
    };
    is_in_place && callee.is_some_and(|it| RUNNERS.contains(&it))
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
    let skipped: [&[&str]; 4] = [
        &["mod", "grid_common", "{"],
        &["#", "[", "test", "]"],
        &["#", "[", "cfg", "(", "test", ")"],
        &["#", "[", "cfg", "(", "debug_assertions", ")"],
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

    const SOLVE: &str = "use grid_common::*; fn main() { run(solve) }\nfn solve(input: &mut Input, output: &mut Output) -> Result<()> {\nBODY }";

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
            (
                "output.line(1)?; let mut stdout = stdout();",
                "write!(output",
            ),
            ("say!(output, 1); println!()", "output.print"),
            ("let printer = Printer(output); println!()", "output.print"),
            (
                "for output in 0..3 {} output.line(1)?; println!()",
                "output.print",
            ),
            (
                "if x { output.flush()? } std::process::exit(0)",
                "return Ok(())",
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
            "helper(input, output); let _ = output; println!() } fn helper() {",
            "println!() } fn mul(rhs: &M) -> Self::Output { rhs.0",
            "println!() } fn total(output: &[i64]) { output.iter()",
            "for output in 0..3 { println!(\"{}\", output.abs()) }",
            "#[cfg(debug_assertions)] println!(); output.print(1) } #[test] fn a() { println!()",
            "macro_rules! println { () => { output.print(1) } } println!()",
            "output.print(1)?; output.flush()?; std::process::exit(0)",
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
