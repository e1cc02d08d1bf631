//! Guesses which of a macro call's arguments name the items that it defines.
//!
//! A rule says only `struct $name`. To take every argument for that name would keep the call alive
//! wherever one of them, such as `u8`, is mentioned.

use super::index::Index;
use super::node::{ModuleId, NodeId};
use super::outline::Outline;
use crate::syntax::ItemKind;
use itertools::Itertools;
use std::mem::take;

/// The types and traits that need no import, so that as a macro's argument they are no new name.
const PRELUDE: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    Box Option Result String Vec AsMut AsRef Clone Copy Default DoubleEndedIterator Drop Eq \
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Into IntoIterator Iterator Ord \
    PartialEq PartialOrd Send Sized Sync ToOwned ToString TryFrom TryInto Unpin";

/// Replaces each `$name` that `outline` defines by the arguments that are spelled like such a name.
pub fn fill_in(outline: &mut Outline, index: &Index, module: ModuleId) {
    let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
    let is_here = |&id: &NodeId| index.nodes[id].parent == module;
    let is_taken = |word: &str| {
        PRELUDE.split(' ').contains(&word)
            || (is_capitalised(word) && index.named(word).iter().any(is_here))
    };
    let bare_paths = outline.arguments.iter().filter(|path| path.len() == 1);
    let words = bare_paths.map(|path| path[0]).unique().collect_vec();
    for (kind, name) in take(&mut outline.defines) {
        if !name.starts_with('$') {
            outline.defines.push((kind, name));
            continue;
        }
        let is_likely = |word: &&str| match kind {
            ItemKind::Type | ItemKind::Trait => is_capitalised(word) && !is_taken(word),
            ItemKind::Module => !is_capitalised(word),
            ItemKind::Alias => !is_taken(word) || *word == words[0],
            _ => true,
        };
        let likely = words.iter().copied().filter(is_likely).collect_vec();
        let names = if likely.is_empty() { &words } else { &likely };
        outline
            .defines
            .extend(names.iter().map(|&name| (kind, name)));
    }
    if outline.methods.iter().any(|name| name.starts_with('$')) {
        outline.methods.extend(words);
    }
}
