//! The space between a library's tokens: much as it was, or as little as is safe.

use crate::syntax::{Kind, Listing, MacroPart, Token, follows, is_at, occurs, pieces};
use std::collections::HashSet;

/// Minified lines end at the first chance past this, as editors and judges dislike huge ones.
const MINIFIED_LINE_BYTES: usize = 200;
/// A group that was spread over lines is joined if its line then stays under this.
const SHORT_LINE_BYTES: usize = 100;

/// Writes a library without its comments. It changes no token, except that it may drop a
/// trailing comma.
pub struct Writer<'a> {
    pub listing: Listing,
    /// Whether lines are indented. That is done with tabs, which take an eighth off the size.
    indents: bool,
    /// The macros that may see the spacing or the doc comments of their arguments.
    text_readers: &'a HashSet<&'a str>,
    is_in_macro: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    AsWritten,
    OneLine,
    Minified,
}

impl<'a> Writer<'a> {
    pub fn new(indents: bool, text_readers: &'a HashSet<&'a str>) -> Self {
        Self {
            listing: Listing::default(),
            indents,
            text_readers,
            is_in_macro: false,
        }
    }

    pub fn tokens(&mut self, tokens: &[Token], spacing: Spacing) {
        for (index, token) in tokens.iter().enumerate() {
            let previous = tokens[..index].last();
            let needs_space =
                !token.space.is_empty() && previous.is_some_and(|left| would_merge(left, token));
            let ends_item = previous.is_some_and(|left| left.is_any(&[";", "{"]));
            let is_call = token.is(".") && tokens.get(index + 1).is_some_and(Token::is_name);
            let is_tight = token.space.is_empty()
                || previous.is_none()
                || (is_call && token.space.contains('\n'));
            match spacing {
                Spacing::AsWritten => self.space(&token.space, previous.is_some()),
                Spacing::OneLine if needs_space || !is_tight => self.listing.text.push(' '),
                Spacing::Minified if ends_item && self.line_length() > MINIFIED_LINE_BYTES => {
                    self.listing.text.push('\n')
                }
                Spacing::Minified if needs_space => self.listing.text.push(' '),
                _ => {}
            }
            self.listing.write_text(token);
            if token.kind == Kind::Group {
                self.group(tokens, index, spacing);
                self.listing.text += token.closer();
            }
        }
    }

    /// Writes what is between the brackets of the group at `index`.
    fn group(&mut self, tokens: &[Token], index: usize, spacing: Spacing) {
        let before = &tokens[..index];
        let group = &tokens[index];
        let starts_chain = is_at(tokens, index + 1, &["else", "if"]);
        let part = MacroPart::after(before);
        if matches!(part, Some(MacroPart::Arguments(name)) if self.text_readers.contains(name)) {
            group.inner.iter().for_each(|it| self.listing.write(it));
            self.listing.text += &group.end_space;
            return;
        }
        let was_in_macro = self.is_in_macro;
        self.is_in_macro |= part.is_some();
        match spacing {
            Spacing::Minified => self.tokens(&group.inner, spacing),
            Spacing::OneLine => self.one_line(before, group),
            Spacing::AsWritten if !starts_chain && self.one_line_if_short(before, group) => {}
            Spacing::AsWritten => {
                self.tokens(&group.inner, spacing);
                self.space(&group.end_space, false);
            }
        }
        self.is_in_macro = was_in_macro;
    }

    /// Writes `group` on one line if it is short, and returns whether it was. rustfmt spreads many
    /// a short list over several lines, which costs bytes.
    fn one_line_if_short(&mut self, before: &[Token], group: &Token) -> bool {
        let start = self.listing.text.len();
        let needs_lines = |tokens: &[Token]| match tokens {
            [end, next, ..] if end.is(";") => next.space.contains('\n'),
            _ => tokens[0].is_any(&["=>", "#", "fn", "use"]),
        };
        if occurs(&group.inner, &needs_lines) {
            return false;
        }
        self.one_line(before, group);
        let fits =
            self.line_length() < SHORT_LINE_BYTES && !self.listing.text[start..].contains('\n');
        if !fits {
            self.listing.truncate(start);
        }
        fits
    }

    fn one_line(&mut self, before: &[Token], group: &Token) {
        // A trailing comma matters to a macro, and in `(one,)`.
        let is_list = !group.is("(") || before.last().is_some_and(Token::is_name);
        let inner = match &group.inner[..] {
            [list @ .., comma] if comma.is(",") && is_list && !self.is_in_macro => list,
            all => all,
        };
        let is_padded = group.is("{") && !inner.is_empty() && !follows(before, before.len(), "::");
        self.listing.text.extend(is_padded.then_some(' '));
        self.tokens(inner, Spacing::OneLine);
        self.listing.text.extend(is_padded.then_some(' '));
    }

    /// Writes the blanks of `space`, without its comments.
    fn space(&mut self, space: &str, may_be_blank_line: bool) {
        let blanks = || pieces(space).filter(|piece| !piece.starts_with('/'));
        let Some((_, indentation)) = blanks().filter_map(|blank| blank.rsplit_once('\n')).last()
        else {
            return self.listing.text.extend((!space.is_empty()).then_some(' '));
        };
        let is_blank_line = may_be_blank_line && blanks().any(|blank| blank.contains("\n\n"));
        self.listing.text += if is_blank_line { "\n\n" } else { "\n" };
        if self.indents {
            self.listing.text += &indentation.replace("    ", "\t");
        }
    }

    fn line_length(&self) -> usize {
        let backwards = self.listing.text.bytes().rev();
        backwards.take_while(|&byte| byte != b'\n').count()
    }
}

/// Whether two tokens would be read as something else with no space between them.
fn would_merge(left: &Token, right: &Token) -> bool {
    const PAIRS: &str =
        "// /* */ :: -> <- => == != <= >= && || << >> += -= *= /= %= ^= &= |= .. .= ## $$";
    let (Some(last), Some(first)) = (left.text.chars().last(), right.text.chars().next()) else {
        return false;
    };
    match (left.kind, right.kind) {
        (Kind::Group, _) | (_, Kind::Group) => false,
        (Kind::Punctuation, Kind::Punctuation) => {
            PAIRS.split(' ').any(|pair| pair.chars().eq([last, first]))
        }
        (Kind::Punctuation, _) => last == '#' || (last == '.' && right.kind == Kind::Literal),
        (_, Kind::Punctuation) => first == '#' || (first == '.' && left.kind == Kind::Literal),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::snippet;
    use crate::test_crates;
    use cargo_metadata::Edition;
    use rustc_lexer::{FrontmatterAllowed, tokenize};
    use std::fs;
    use std::path::Path;

    #[test]
    fn comments_go_and_tokens_stay_apart() {
        let library = "/// Docs.
            fn f(a: &i32) -> bool {
                let range = max(
                    1. ..2., // A comment.
                    stringify!(a  +  b),
                );
                *a < -1 && 6 / *a == 2
            }";
        let [krate, _] = test_crates::program(Edition::E2021, library, "");
        let text_readers = HashSet::from(["stringify"]);
        let texts = [Spacing::AsWritten, Spacing::Minified].map(|spacing| {
            let mut writer = Writer::new(true, &text_readers);
            writer.tokens(&krate.code.inner, spacing);
            writer.listing.text.trim().to_owned()
        });
        insta::assert_snapshot!(texts.join("\n---\n"), @r"
        fn f(a: &i32) -> bool {
        	let range = max(1. ..2., stringify!(a  +  b));
        	*a < -1 && 6 / *a == 2
        }
        ---
        fn f(a:&i32)->bool{let range=max(1. ..2.,stringify!(a  +  b),);*a< -1&&6/ *a==2}
        ");
    }

    #[test]
    fn minifying_changes_no_token_in_any_file_of_the_cases() {
        let mut count = 0;
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/bundles/cases");
        for entry in fs::read_dir(folder).unwrap() {
            let text = fs::read_to_string(entry.unwrap().path()).unwrap();
            let sections = text.split("\n=== ").flat_map(|case| case.split("\n--- "));
            for (_, code) in sections.filter_map(|section| section.split_once(".rs\n")) {
                let text_readers = HashSet::new();
                let mut writer = Writer::new(false, &text_readers);
                writer.tokens(&snippet(code), Spacing::Minified);
                assert_eq!(rustcs_tokens(&writer.listing.text), rustcs_tokens(code));
                count += 1;
            }
        }
        assert!(count > 300, "{count} files");
    }

    /// The tokens of `code`, with operators joined as rustc's parser joins them.
    fn rustcs_tokens(mut code: &str) -> Vec<&str> {
        const OPERATORS: &str =
            "<<= >>= ... ..= :: -> <- => == != <= >= && || << >> += -= *= /= %= ^= &= |= ..";
        let mut tokens = Vec::new();
        while let Some(lexeme) = tokenize(code, FrontmatterAllowed::No).next() {
            let operator = OPERATORS
                .split(' ')
                .find(|operator| code.starts_with(operator));
            let token;
            (token, code) = code.split_at(operator.map_or(lexeme.len as usize, str::len));
            if !token.trim().is_empty() && !token.starts_with("//") && !token.starts_with("/*") {
                tokens.push(token);
            }
        }
        tokens
    }
}
