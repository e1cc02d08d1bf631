//! A token tree that prints back as exactly the text it came from.

use super::occurs;
use std::fmt::{self, Display};
use std::path::Path;
use std::rc::Rc;

/// Keywords that cannot be part of a path. `async` can, in edition 2015.
const KEYWORDS: &[&str] = &[
    "as", "break", "const", "continue", "dyn", "else", "enum", "extern", "false", "fn", "for",
    "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return",
    "static", "struct", "trait", "true", "type", "unsafe", "use", "where", "while",
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    Word,
    /// A macro's `$name`. As one token, `$mod` is never taken for a keyword. `$crate` is two.
    Variable,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->` and `=>`.
    Punctuation,
    /// Brackets and what they hold. A whole file is a group without brackets.
    #[default]
    Group,
}

/// The default is an empty file.
#[derive(Clone, Debug, Default)]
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

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    /// Whether this can be a segment of a path.
    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Variable) && !self.is_any(KEYWORDS)
    }

    /// A word's text without `r#`.
    pub fn name(&self) -> &str {
        self.text.strip_prefix("r#").unwrap_or(&self.text)
    }

    /// The value of a string literal.
    pub fn string_value(&self) -> Option<String> {
        let literal = litrs::StringLit::parse(self.text.as_str()).ok()?;
        Some(literal.value().to_owned())
    }

    /// A group's closing bracket.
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
