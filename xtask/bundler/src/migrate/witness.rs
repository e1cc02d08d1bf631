//! Makes rustc report the temporaries of a block that is an operand, as in `f({ a.lock().b })`.
//!
//! They last until the end of the block in 2024, and until the end of the statement before that.
//! The lint reports this only if they pass the drop of a variable, so each such block gets one, the
//! witness, for as long as it is linted.

use crate::syntax::{Kind, MacroPart, Token, is_at, is_std_macro, snippet, transcribers_mut};

/// The lint goes by the type, which has a destructor. The value `None` is valid even in a constant.
const WITNESS: &str =
    "let __witness: ::std::option::Option<::std::fs::File> = ::std::option::Option::None;";

/// After these, braces are a block, and its value is used in the same statement.
const BEFORE_OPERAND: [&str; 10] = ["%", "&", "*", "+", "-", "/", "=", "in", "match", "^"];

pub fn insert(group: &mut Token) {
    let is_list = group.is_any(&["(", "["]);
    for index in 0..group.inner.len() {
        let (before, [token, after @ ..]) = group.inner.split_at_mut(index) else {
            continue;
        };
        match MacroPart::after(before) {
            // Elsewhere in a macro's rules or arguments, braces may be anything.
            Some(MacroPart::Rules(_)) => transcribers_mut(token).for_each(|body| {
                if let [block] = &mut body.inner[..] {
                    insert_into(block);
                }
            }),
            Some(MacroPart::Arguments(name)) if !is_std_macro(name) => {}
            _ => {
                insert(token);
                let is_operand = match before.iter().rfind(|it| !it.is("unsafe")) {
                    Some(last) if last.is("=") && is_at(after, 0, &[";"]) => false,
                    Some(last) if !last.is(",") => last.is_any(&BEFORE_OPERAND),
                    _ => is_list,
                };
                let starts_statement = before.last().is_none_or(|last| last.is(";"));
                if is_operand || (starts_statement && is_at(after, 0, &["."])) {
                    insert_into(token);
                }
            }
        }
    }
}

fn insert_into(block: &mut Token) {
    let has_tail = block.inner.last().is_some_and(|it| !it.is(";"));
    let has_call = block.inner.iter().any(|it| it.kind == Kind::Group);
    if block.is("{") && has_tail && has_call && !is_at(&block.inner, 0, &["#", "!"]) {
        block.inner.splice(..0, snippet(WITNESS));
    }
}

pub fn remove(group: &mut Token) {
    if is_at(&group.inner, 0, &["let", "__witness"]) {
        group.inner.drain(..snippet(WITNESS).len());
    }
    group.inner.iter_mut().for_each(remove);
}
