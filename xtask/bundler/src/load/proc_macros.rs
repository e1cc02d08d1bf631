//! Replaces a proc-macro crate by empty macros of the same names.
//!
//! Pruning then treats them as any others, and the program is refused only if one of them survives.

use crate::syntax::{Item, Token, is_at, parse, visit};
use anyhow::Result;

pub fn stand_ins(code: Token) -> Result<Token> {
    let mut source = String::new();
    visit(&code.inner, &mut |tokens, index| {
        if !is_at(tokens, index, &["#", "["]) {
            return;
        }
        let name = match &tokens[index + 1].inner[..] {
            [kind, list] if kind.is("proc_macro_derive") => {
                list.inner.first().map_or("_", Token::name)
            }
            [kind] if kind.text.starts_with("proc_macro") => {
                Item::first_of(&tokens[index..]).name()
            }
            _ => return,
        };
        source += &format!("#[macro_export] macro_rules! {name} {{ () => {{}} }}\n");
    });
    parse(&source, |_| None)
}
