//! Refuses code that needs more than its own text: another kind of crate, a file or a variable.

use crate::crates::Crate;
use crate::refusal::refusal;
use crate::syntax::{ItemKind, Kind, Token, find, is_at, items, occurs, visit};
use anyhow::Result;
use std::fmt;

/// Fails if the program needs a crate whose source was not read.
pub fn ensure_no_stand_in(crates: &[Crate]) -> Result<()> {
    let Some(krate) = crates.iter().find(|krate| krate.is_missing()) else {
        return Ok(());
    };
    let stand_in = items(&krate.code.inner).find(|item| item.kind == ItemKind::MacroRules);
    let name = stand_in.map(|item| krate.original_name(item.name()));
    let name = name.unwrap_or(&krate.module);
    let reason = match stand_in {
        Some(_) => format!("the program uses its proc macro `{name}`, which only cargo can build"),
        None => "it binds the libraries of one system".to_owned(),
    };
    let mut users = crates.iter().rev();
    let mention = users.find_map(|user| find(&user.code.inner, &|tokens| tokens[0].is(name)));
    let origin = mention.and_then(|token| token.origin.as_ref());
    let way_out = "Write out the code that it makes.";
    Err(refusal(krate, origin, &reason, way_out))
}

/// Fails if live code has something that loading could not resolve.
pub fn ensure_self_contained(crates: &[Crate]) -> Result<()> {
    for krate in crates {
        let mut obstacles = Vec::new();
        visit(&krate.code.inner, &mut |tokens, index| {
            obstacles.extend(obstacle(&tokens[index..]).map(|found| (&tokens[index], found)));
        });
        if let Some((token, (reason, way_out))) = obstacles.first() {
            return Err(refusal(krate, token.origin.as_ref(), reason, way_out));
        }
    }
    Ok(())
}

/// What is wrong with the code that starts `tokens`, and the way out.
fn obstacle(tokens: &[Token]) -> Option<(String, &'static str)> {
    let [first, second, rest @ ..] = tokens else {
        return None;
    };
    let arguments = match rest.first() {
        Some(group) if second.is("!") => &group.inner[..],
        _ => &[],
    };
    let literal = arguments.first().filter(|it| it.kind == Kind::Literal);
    let code = fmt::from_fn(|f| write!(f, "{}{second}{}", first.text, rest[0]));
    Some(match first.text.as_str() {
        "cfg" | "cfg_attr"
            if has_computed_feature(&second.inner) || has_computed_feature(arguments) =>
        {
            (
                "a macro's argument names the feature in a `cfg`".to_owned(),
                "Pass the macro all of `feature = \"name\"`, as a `meta`.",
            )
        }
        "mod" if second.kind == Kind::Variable && is_at(rest, 0, &[";"]) => (
            "a macro's argument names the file of a module".to_owned(),
            "Write each `mod name;` outside the macro.",
        ),
        "mod" if is_at(rest, 0, &[";"]) => (
            format!("cannot tell which file `{code}` means, as a macro or the target decides"),
            "Give it one plain `#[path]`.",
        ),
        "include" | "include_str" | "include_bytes" if !arguments.is_empty() => (
            if rest[0].to_string().contains("OUT_DIR") {
                "it includes code or data that its build script generates".to_owned()
            } else {
                format!("cannot find the file of `{code}` from every place that expands it")
            },
            "Keep the file with the sources, and name it by a literal outside any macro.",
        ),
        // A judge may set a variable of its own, but none of cargo's.
        "option_env" if !literal?.text.contains("CARGO_PKG_") => return None,
        "env" | "option_env" if literal.is_some() => (
            format!("a judge has no value for `{code}`"),
            "Write the value as a literal.",
        ),
        _ => return None,
    })
}

/// Whether `predicate` has `feature = $name`, or a `$key = ..` that may turn out to be a feature.
fn has_computed_feature(predicate: &[Token]) -> bool {
    occurs(predicate, &|tokens| match tokens {
        [key, equals, value, ..] if equals.is("=") => {
            key.kind == Kind::Variable || (key.is("feature") && value.text.starts_with('$'))
        }
        _ => false,
    })
}
