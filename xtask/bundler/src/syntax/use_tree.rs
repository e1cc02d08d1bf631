//! Flattens a `use` tree.

use super::{Token, comma_separated};

/// One thing that a `use` imports.
#[derive(Clone)]
pub struct Leaf<'a> {
    /// Starts with `::` if the tree does.
    pub path: Vec<&'a str>,
    /// The name that it gets: `*` for a glob, `_` for none.
    pub name: &'a str,
    /// The first token of its own branch, which tells it from the other leaves.
    pub first: &'a Token,
}

/// The leaves of the tree that follows the keyword `use`.
pub fn leaves(tree: &[Token]) -> Vec<Leaf<'_>> {
    let mut leaves = Vec::new();
    let end = tree.iter().position(|token| token.is(";"));
    collect(&tree[..end.unwrap_or(tree.len())], Vec::new(), &mut leaves);
    leaves
}

fn collect<'a>(tree: &'a [Token], mut path: Vec<&'a str>, leaves: &mut Vec<Leaf<'a>>) {
    let Some(last) = tree.last() else { return };
    for (index, token) in tree.iter().enumerate() {
        match token.text.as_str() {
            "as" => break,
            "::" if index == 0 && path.is_empty() => path.push("::"),
            "self" if !path.is_empty() => {}
            _ if token.is_name() => path.push(token.name()),
            _ => {}
        }
    }
    if last.is("{") {
        comma_separated(&last.inner).for_each(|branch| collect(branch, path.clone(), leaves));
    } else {
        let name = match path.last() {
            Some(parent) if last.is("self") => parent,
            _ => last.name(),
        };
        let first = &tree[0];
        leaves.push(Leaf { path, name, first });
    }
}
