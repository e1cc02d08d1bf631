//! Cuts dead code out of the token tree.

use super::index::Index;
use crate::crates::Crate;
use crate::syntax::{ItemKind, Token, comma_separated, items};

/// Copies of the live crates, with only their `live` nodes.
pub fn sweep<'a>(crates: &[Crate<'a>], index: &Index, live: &[bool]) -> Vec<Crate<'a>> {
    let is_live = |first_token: &Token| index.at(first_token).is_none_or(|id| live[id]);
    let swept = |krate: &Crate<'a>| {
        let mut copy = krate.clone();
        sweep_items(&krate.code, &mut copy.code, &is_live);
        copy
    };
    let live_crates = crates.iter().filter(|krate| is_live(&krate.code));
    live_crates.map(swept).collect()
}

/// Works from the end, so that positions in `original` and in its `copy` agree.
fn sweep_items(original: &Token, copy: &mut Token, is_live: &impl Fn(&Token) -> bool) {
    let mut end = original.inner.len();
    for item in items(&original.inner).collect::<Vec<_>>().into_iter().rev() {
        let start = end - item.tokens.len();
        let stays = match (item.kind, item.rest) {
            (ItemKind::Use, [tree @ .., _]) => {
                let length = copy.inner.len();
                let stays = sweep_tree(tree, copy, end - 2, is_live);
                end = end + copy.inner.len() - length;
                stays
            }
            _ => is_live(&item.tokens[0]),
        };
        if !stays {
            copy.cut(start..end);
        } else if let ItemKind::Module | ItemKind::Trait | ItemKind::Impl = item.kind {
            sweep_items(&original.inner[end - 1], &mut copy.inner[end - 1], is_live);
        }
        end = start;
    }
}

/// Sweeps a `use` tree, whose last token is at `tip` in `copy`, and returns whether any of it is
/// live.
fn sweep_tree(
    tree: &[Token],
    copy: &mut Token,
    tip: usize,
    is_live: &impl Fn(&Token) -> bool,
) -> bool {
    let Some(original) = tree.last().filter(|last| last.is("{")) else {
        return tree.first().is_some_and(is_live);
    };
    let list = &mut copy.inner[tip];
    let mut end = original.inner.len();
    for branch in original.inner.split_inclusive(|token| token.is(",")).rev() {
        let start = end - branch.len();
        let last = branch.iter().rposition(|it| !it.is(",")).unwrap_or(0);
        if !sweep_tree(&branch[..=last], list, start + last, is_live) {
            if end >= list.inner.len() {
                // The comma before it goes too.
                list.inner.truncate(start.saturating_sub(1));
            } else {
                list.replace(start..end, Vec::new());
            }
        }
        end = start;
    }
    let branches: Vec<_> = comma_separated(&list.inner).map(<[_]>::to_vec).collect();
    match &branches[..] {
        [] => return false,
        [only] if !only[0].is("self") => copy.replace(tip..tip + 1, only.clone()),
        _ => {}
    }
    true
}
