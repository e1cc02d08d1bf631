//! Adds a crate to the workspace's `members`.

use anyhow::{Context, Result};
use toml_edit::{DocumentMut, Value};

/// The new member comes last, on a line of its own. Every comment stays with its member.
pub fn with_member(manifest: &str, member: &str) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let members = document
        .get_mut("workspace")
        .and_then(|it| it.get_mut("members")?.as_array_mut());
    let members = members.context("it has no `workspace.members` list")?;
    // What stands before `]` is the comment of the member that was last.
    let comment = members.trailing().as_str().unwrap_or_default().trim_end();
    let member = Value::from(member).decorated(format!("{comment}\n    "), "");
    members.push_formatted(member);
    members.set_trailing_comma(true);
    members.set_trailing("\n");

    // toml_edit writes LF, whatever it read.
    let edited = document.to_string();
    if manifest.contains("\r\n") {
        return Ok(edited.replace("\r\n", "\n").replace('\n', "\r\n"));
    }
    Ok(edited)
}

#[cfg(test)]
mod tests {
    use super::with_member;

    #[test]
    fn comments_and_line_ends_are_kept() {
        for line_end in ["\n", "\r\n"] {
            let manifest = |more| {
                format!("# Top\n[workspace]\nmembers = [\n    'z', # Z\n{more}] # End\n")
                    .replace('\n', line_end)
            };
            assert_eq!(
                with_member(&manifest(""), "m").unwrap(),
                manifest("    \"m\",\n")
            );
        }
    }
}
