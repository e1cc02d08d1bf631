//! Gives code from edition 2021 on what it counts on in the editions before.

use crate::crates::{Crate, root_of};
use crate::syntax::{Kind, MacroPart, Token, snippet};
use cargo_metadata::Edition;

/// What 2021 added to the prelude, by the words that may need it. Older editions skip an array's
/// own `into_iter` and take the one of a slice, but they do find that of any other trait.
const PRELUDE: [(&[&str], &str); 4] = [
    (
        &["FromIterator", "from_iter"],
        "pub use std::iter::FromIterator;",
    ),
    (&["TryFrom", "try_from"], "pub use std::convert::TryFrom;"),
    (&["TryInto", "try_into"], "pub use std::convert::TryInto;"),
    (
        &["into_iter"],
        "pub trait ArrayIntoIter: IntoIterator + Sized {
        fn into_iter(self) -> Self::IntoIter { IntoIterator::into_iter(self) }
    }
    impl<T, const N: usize> ArrayIntoIter for [T; N] {}",
    ),
];

/// Rewrites the crates from 2021 on, if the bundle's `edition` is an earlier one.
pub fn backport(crates: &mut [Crate], edition: Edition) {
    if edition >= Edition::E2021 {
        return;
    }
    // One crate's macro may be expanded in another.
    let is_mentioned = |word: &&str| crates.iter().any(|krate| krate.code.mentions(word));
    let entries = PRELUDE.iter();
    let needed = entries.filter(|(words, _)| words.iter().any(is_mentioned));
    let prelude: String = needed.map(|(_, code)| format!("\n    {code}")).collect();
    let newer = crates.iter_mut().filter(|it| it.edition >= Edition::E2021);
    newer.for_each(|krate| rewrite(krate, &prelude));
}

fn rewrite(krate: &mut Crate, prelude: &str) {
    let root = root_of(&krate.module);
    if prelude.is_empty() {
        return walk(&mut krate.code, &[]);
    }
    // As with the real prelude, a module's own names win over those of a glob.
    let import = format!("\n#[allow(unused_imports)]\nuse {root}::prelude_2021::*;");
    walk(&mut krate.code, &snippet(&import));
    let module = format!("\n#[allow(warnings)]\npub(crate) mod prelude_2021 {{{prelude}\n}}");
    krate.code.inner.extend(snippet(&(import + &module)));
}

/// Mends the messages of panics, and adds `import` to each module.
fn walk(group: &mut Token, import: &[Token]) {
    for index in 0..group.inner.len() {
        let (before, rest) = group.inner.split_at_mut(index);
        let token = &mut rest[0];
        walk(token, import);
        match (MacroPart::after(before), &*before) {
            (Some(MacroPart::Arguments("panic" | "unreachable")), _) => {
                format_message(token, false)
            }
            (Some(MacroPart::Arguments("assert" | "debug_assert")), _) => {
                format_message(token, true)
            }
            (_, [.., keyword, _]) if keyword.is("mod") && token.is("{") => {
                token.inner.extend_from_slice(import);
            }
            _ => {}
        }
    }
}

/// Before 2021, a panic's message is no format unless arguments follow it.
fn format_message(arguments: &mut Token, has_condition: bool) {
    let Some(last) = arguments.inner.iter().rposition(|it| !it.is(",")) else {
        return;
    };
    let before = &arguments.inner[..last];
    let message = &arguments.inner[last];
    // After a format, a literal is only an argument.
    let is_format = |pair: &[Token]| pair[0].is(",") && pair[1].kind == Kind::Literal;
    let is_alone = match before {
        [] => !has_condition,
        [.., comma] => has_condition && comma.is(",") && !before.windows(2).any(is_format),
    };
    if is_alone && message.kind == Kind::Literal && message.text.contains(['{', '}']) {
        let formatted = snippet(&format!("\"{{}}\", format_args!({})", message.text));
        arguments.replace(last..last + 1, formatted);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::test_crates;

    #[test]
    fn newer_code_keeps_its_prelude_and_its_panic_messages() {
        let library = r#"mod a { fn f(n: u64) -> u8 { n.try_into().unwrap() } }
            fn g(n: u8) { assert!(n > 0, "{n}"); panic!("{}", "{") }"#;
        let mut crates = test_crates::program(Edition::E2021, library, "");
        backport(&mut crates, Edition::E2015);
        insta::assert_snapshot!(crates[0].code, @r#"
        mod a { fn f(n: u64) -> u8 { n.try_into().unwrap() }
        #[allow(unused_imports)]
        use crate::lib::prelude_2021::*; }
        fn g(n: u8) { assert!(n > 0, "{}", format_args!("{n}")); panic!("{}", "{") }
        #[allow(unused_imports)]
        use crate::lib::prelude_2021::*;
        #[allow(warnings)]
        pub(crate) mod prelude_2021 {
            pub use std::convert::TryInto;
        }
        "#);
    }
}
