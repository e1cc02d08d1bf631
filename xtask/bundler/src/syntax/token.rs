//! A token tree that prints back as exactly the text it came from.

use anyhow::{Result, bail};
use rustc_lexer::{Cursor, FrontmatterAllowed, TokenKind as Lexeme};
use std::fmt::{self, Display};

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
}

/// Parses a file into one group.
pub fn parse(source: &str) -> Result<Token> {
    let mut open = vec![Token::new(Kind::Group, "", String::new())];
    let (mut space, mut rest) = (String::new(), source);
    while !rest.is_empty() {
        let lexeme = Cursor::new(rest, FrontmatterAllowed::No).advance_token();
        let is_pair = ["::", "->", "=>"].iter().any(|pair| rest.starts_with(pair));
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
        let token = match text {
            "(" | "[" | "{" => {
                open.push(Token::new(Kind::Group, text, space));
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
            _ => Token::new(kind, text, space),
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
    parse(code)
        .expect("the bundler's own code is balanced")
        .inner
}

/// Whether `tokens` has the texts of `pattern` from `index` on.
pub fn is_at(tokens: &[Token], index: usize, pattern: &[&str]) -> bool {
    let window = tokens.get(index..index + pattern.len());
    window.is_some_and(|window| {
        window
            .iter()
            .zip(pattern)
            .all(|(token, text)| token.is(text))
    })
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

/// Whether the tokens from some position on, here or in a group, are what `is_wanted`.
pub fn occurs(tokens: &[Token], is_wanted: &impl Fn(&[Token]) -> bool) -> bool {
    (0..tokens.len())
        .any(|index| is_wanted(&tokens[index..]) || occurs(&tokens[index].inner, is_wanted))
}

/// The value of a string literal.
pub fn string_value(token: &Token) -> Option<String> {
    let literal = litrs::StringLit::parse(token.text.as_str()).ok()?;
    Some(literal.value().to_owned())
}

impl Token {
    fn new(kind: Kind, text: &str, space: String) -> Self {
        Self {
            kind,
            space,
            text: text.to_owned(),
            inner: Vec::new(),
            end_space: String::new(),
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
        (self.inner.iter()).any(|token| token.name() == word || token.mentions(word))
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
