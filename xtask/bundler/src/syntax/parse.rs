//! Turns text into a token tree.

use super::{Kind, Origin, Token};
use anyhow::{Result, bail, ensure};
use rustc_lexer::{Cursor, FrontmatterAllowed, TokenKind as Lexeme};
use std::path::Path;
use std::rc::Rc;

/// Parses the `source` of `file` into one group.
pub fn parse_file(source: &str, file: &Path) -> Result<Token> {
    let file = Rc::<Path>::from(file);
    let mut line = 1;
    let mut counted = 0;
    parse(source, |offset| {
        let passed = source[counted..offset].bytes();
        line += passed.filter(|&byte| byte == b'\n').count();
        counted = offset;
        let file = file.clone();
        Some(Origin { file, line })
    })
}

/// Parses `source` into one group. `origin_at` is asked for the offset of each token in turn.
pub fn parse(source: &str, mut origin_at: impl FnMut(usize) -> Option<Origin>) -> Result<Token> {
    let mut open = vec![Token::default()];
    let mut space = String::new();
    let mut rest = source;
    while !rest.is_empty() {
        let lexeme = Cursor::new(rest, FrontmatterAllowed::No).advance_token();
        let is_pair = matches!(rest.as_bytes(), [b':', b':', ..] | [b'-' | b'=', b'>', ..]);
        let text;
        (text, rest) = rest.split_at(if is_pair { 2 } else { lexeme.len as usize });
        let kind = match lexeme.kind {
            Lexeme::Whitespace | Lexeme::LineComment { .. } | Lexeme::BlockComment { .. } => {
                space.push_str(text);
                continue;
            }
            Lexeme::Ident | Lexeme::RawIdent | Lexeme::UnknownPrefix => Kind::Word,
            Lexeme::Lifetime { .. } | Lexeme::RawLifetime => Kind::Lifetime,
            Lexeme::Literal { .. } => Kind::Literal,
            Lexeme::OpenParen | Lexeme::OpenBracket | Lexeme::OpenBrace => Kind::Group,
            _ => Kind::Punctuation,
        };
        let mut token = Token {
            kind,
            space: std::mem::take(&mut space),
            text: text.to_owned(),
            origin: origin_at(source.len() - rest.len() - text.len()),
            ..Token::default()
        };
        if kind == Kind::Group {
            open.push(token);
            continue;
        }
        if token.is_any(&[")", "]", "}"]) {
            let Some(mut group) = open.pop_if(|group| group.closer() == text) else {
                let line = source[..source.len() - rest.len()].lines().count();
                bail!("line {line}: unmatched `{text}`");
            };
            group.end_space = token.space;
            token = group;
        }
        let innermost = open.len() - 1;
        open[innermost].push(token);
    }
    ensure!(open.len() == 1, "a bracket is never closed");
    open[0].end_space = space;
    Ok(open.remove(0))
}

/// The tokens of code that the bundler writes itself.
pub fn snippet(code: &str) -> Vec<Token> {
    let group = parse(code, |_| None).expect("the bundler's own code is balanced");
    group.inner
}

impl Token {
    /// Adds `token` to this group, joining `$` and a name into one variable.
    fn push(&mut self, token: Self) {
        match self.inner.last_mut() {
            Some(last) if last.is("$") && token.kind == Kind::Word && !token.is("crate") => {
                last.kind = Kind::Variable;
                last.text += &token.text;
            }
            _ => self.inner.push(token),
        }
    }
}
