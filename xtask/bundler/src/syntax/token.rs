//! A token tree that prints back as exactly the text it came from.

use anyhow::{Result, bail};
use rustc_lexer::{Cursor, FrontmatterAllowed, TokenKind as Lexeme};
use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::Path;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// A macro's `$name`. As one token, `$mod` is never taken for a keyword. `$crate` is two.
    Variable,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->` and `=>`.
    Punctuation,
    /// Brackets and what they hold. A whole file is a group without brackets.
    Group,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// The blanks and comments before it.
    pub space: String,
    /// For a group, its opening bracket.
    pub text: String,
    pub inner: Vec<Token>,
    /// The blanks and comments before a group's closing bracket.
    pub end_space: String,
    /// Where it was read. Punctuation that the bundler adds has no origin.
    pub origin: Option<Origin>,
}

/// A line of a source file.
#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Rc<Path>,
    pub line: usize,
}

/// Parses the `source` of `file` into one group.
pub fn parse_file(source: &str, file: &Path) -> Result<Token> {
    let (file, mut line, mut counted) = (Rc::<Path>::from(file), 1, 0);
    parse(source, |offset| {
        line += source[counted..offset]
            .bytes()
            .filter(|&it| it == b'\n')
            .count();
        counted = offset;
        let file = file.clone();
        Some(Origin { file, line })
    })
}

/// Parses `source` into one group. `origin_at` is asked for the offset of each token in turn.
pub fn parse(source: &str, mut origin_at: impl FnMut(usize) -> Option<Origin>) -> Result<Token> {
    let mut open = vec![Token::new(Kind::Group, "", String::new(), None)];
    let (mut space, mut rest) = (String::new(), source);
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
            _ => Kind::Punctuation,
        };
        let space = std::mem::take(&mut space);
        let origin = origin_at(source.len() - rest.len() - text.len());
        let token = match text {
            "(" | "[" | "{" => {
                open.push(Token::new(Kind::Group, text, space, origin));
                continue;
            }
            ")" | "]" | "}" => match open.pop() {
                Some(group) if group.closer() == text => Token {
                    end_space: space,
                    ..group
                },
                _ => {
                    let line = source[..source.len() - rest.len()].lines().count();
                    bail!("line {line}: unmatched `{text}`");
                }
            },
            _ => Token::new(kind, text, space, origin),
        };
        let innermost = open.len() - 1;
        open[innermost].push(token);
    }
    match open.pop() {
        Some(file) if open.is_empty() => Ok(Token {
            end_space: space,
            ..file
        }),
        _ => bail!("a bracket is never closed"),
    }
}

/// The tokens of code that the bundler writes itself.
pub fn snippet(code: &str) -> Vec<Token> {
    parse(code, |_| None)
        .expect("the bundler's own code is balanced")
        .inner
}

/// Whether `tokens` has the texts of `pattern` from `index` on.
pub fn is_at(tokens: &[Token], index: usize, pattern: &[&str]) -> bool {
    for (offset, text) in pattern.iter().enumerate() {
        if index + offset >= tokens.len() || !tokens[index + offset].is(text) {
            return false;
        }
    }
    true
}

/// Whether the token before `index` is `text`.
pub fn follows(tokens: &[Token], index: usize, text: &str) -> bool {
    index > 0 && tokens[index - 1].is(text)
}

/// Calls `look` at every position of `tokens` and of the groups in it.
pub fn visit<'a>(tokens: &'a [Token], look: &mut impl FnMut(&'a [Token], usize)) {
    for (index, token) in tokens.iter().enumerate() {
        look(tokens, index);
        visit(&token.inner, look);
    }
}

/// Like [`visit`], for editing. `edit` is given a group and a position in it.
pub fn visit_mut(
    group: &mut Token,
    edit: &mut impl FnMut(&mut Token, usize) -> Result<()>,
) -> Result<()> {
    for index in 0..group.inner.len() {
        edit(group, index)?;
        visit_mut(&mut group.inner[index], edit)?;
    }
    Ok(())
}

/// The first token, here or in a group, from which on the tokens are what `is_wanted`.
pub fn find<'a>(
    mut tokens: &'a [Token],
    is_wanted: &impl Fn(&[Token]) -> bool,
) -> Option<&'a Token> {
    while let [first, rest @ ..] = tokens {
        if is_wanted(tokens) {
            return Some(first);
        }
        if let Some(found) = find(&first.inner, is_wanted) {
            return Some(found);
        }
        tokens = rest;
    }
    None
}

pub fn occurs(tokens: &[Token], is_wanted: &impl Fn(&[Token]) -> bool) -> bool {
    find(tokens, is_wanted).is_some()
}

/// The value of a string literal.
pub fn string_value(token: &Token) -> Option<String> {
    let literal = litrs::StringLit::parse(token.text.as_str()).ok()?;
    Some(literal.value().to_owned())
}

impl Token {
    fn new(kind: Kind, text: &str, space: String, origin: Option<Origin>) -> Self {
        Self {
            kind,
            space,
            text: text.to_owned(),
            inner: Vec::new(),
            end_space: String::new(),
            origin,
        }
    }

    fn push(&mut self, token: Self) {
        match self.inner.last_mut() {
            Some(last) if last.is("$") && token.kind == Kind::Word && !token.is("crate") => {
                last.kind = Kind::Variable;
                last.text += &token.text;
            }
            _ => self.inner.push(token),
        }
    }

    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// Whether this can be a segment of a path.
    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Variable) && !super::is_keyword(&self.text)
    }

    /// A word's text without `r#`.
    pub fn name(&self) -> &str {
        self.text.strip_prefix("r#").unwrap_or(&self.text)
    }

    pub fn closer(&self) -> &'static str {
        match self.text.as_str() {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            _ => "",
        }
    }

    /// Whether `word` occurs anywhere inside.
    pub fn mentions(&self, word: &str) -> bool {
        occurs(&self.inner, &|tokens| tokens[0].name() == word)
    }

    /// All the words inside.
    pub fn words(&self) -> HashSet<&str> {
        let mut words = HashSet::new();
        visit(&self.inner, &mut |tokens, index| {
            if tokens[index].kind == Kind::Word {
                words.insert(tokens[index].name());
            }
        });
        words
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.display(), self.line)
    }
}

impl Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.space)?;
        f.write_str(&self.text)?;
        self.inner.iter().try_for_each(|token| token.fmt(f))?;
        f.write_str(&self.end_space)?;
        f.write_str(self.closer())
    }
}
