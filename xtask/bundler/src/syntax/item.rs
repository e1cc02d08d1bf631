//! Splits tokens into items: where each ends, what kind it is and what it is called.

use super::{Kind, Token, is_at, is_call};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ItemKind {
    InnerAttribute,
    Use,
    ExternCrate,
    Module,
    Function,
    /// A `const` or a `static`.
    Constant,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    Impl,
    MacroRules,
    /// A macro call in the place of an item.
    Invocation,
    /// An `extern` block, a statement, or something that is not understood.
    #[default]
    Other,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub kind: ItemKind,
    /// All its tokens, from the first attribute on.
    pub tokens: &'a [Token],
    pub visibility: &'a [Token],
    /// What follows its keyword. For an invocation, all but the attributes.
    pub rest: &'a [Token],
    pub attributes: &'a [Token],
}

/// The items of a module, a trait or an impl.
pub fn items(mut tokens: &[Token]) -> impl Iterator<Item = Item<'_>> {
    std::iter::from_fn(move || {
        let item = (!tokens.is_empty()).then(|| Item::first_of(tokens))?;
        tokens = &tokens[item.tokens.len()..];
        Some(item)
    })
}

/// Where in `head` the item starts whose keyword comes after it.
pub fn item_start(head: &[Token]) -> usize {
    let mut start = match head {
        [rest @ .., keyword, _] | [rest @ .., keyword] if keyword.is("pub") => rest.len(),
        _ => head.len(),
    };
    while start >= 2 && is_at(head, start - 2, &["#", "["]) {
        start -= 2;
    }
    start
}

/// The brackets of the attributes on that item, from the last to the first.
pub fn attributes_before(head: &[Token]) -> impl Iterator<Item = &Token> {
    let tokens = head[item_start(head)..].iter().rev();
    tokens.filter(|token| token.is("["))
}

impl<'a> Item<'a> {
    pub fn first_of(tokens: &'a [Token]) -> Self {
        let mut at = 0;
        while is_at(tokens, at, &["#", "["]) {
            at += 2;
        }
        let attributes = &tokens[..at];
        if is_at(tokens, at, &["pub"]) {
            at += 1 + usize::from(is_at(tokens, at + 1, &["("]));
        }
        let visibility = &tokens[attributes.len()..at];
        while is_qualifier(&tokens[at..]) {
            at += 1;
        }
        let (kind, keyword_length) = classify(&tokens[at..]);
        let rest = &tokens[at + keyword_length..];
        let rest = &rest[..length(kind, rest)];
        Self {
            kind,
            tokens: &tokens[..at + keyword_length + rest.len()],
            visibility,
            rest,
            attributes,
        }
    }

    /// The name that it defines.
    pub fn name(&self) -> &'a str {
        let mut words = self.rest.iter().filter(|it| !it.is_any(&["mut", "ref"]));
        words.next().map_or("", Token::name)
    }

    /// The braces that end it.
    pub fn body(&self) -> Option<&'a Token> {
        self.rest.last().filter(|last| last.is("{"))
    }

    /// The `[name ..]` of its attribute of that name.
    pub fn attribute(&self, name: &str) -> Option<&'a Token> {
        let mut groups = self.attributes.iter();
        groups.find(|group| is_at(&group.inner, 0, &[name]))
    }
}

fn is_qualifier(tokens: &[Token]) -> bool {
    let [word, next, ..] = tokens else {
        return false;
    };
    match word.text.as_str() {
        "unsafe" | "async" | "default" | "auto" | "safe" => next.kind == Kind::Word,
        "const" => next.is_any(&["fn", "unsafe", "async", "extern"]),
        "extern" => !next.is("crate"),
        // A literal before `fn` is the ABI, as in `extern "C" fn`.
        _ => word.kind == Kind::Literal && next.is("fn"),
    }
}

/// The kind of item that starts with `tokens`, and how many of them are its keyword.
fn classify(tokens: &[Token]) -> (ItemKind, usize) {
    let [first, second, ..] = tokens else {
        return (ItemKind::Other, 0);
    };
    let is_named = matches!(second.kind, Kind::Word | Kind::Variable);
    match first.text.as_str() {
        "#" if is_at(tokens, 1, &["!", "["]) => (ItemKind::InnerAttribute, 2),
        "use" if !second.is("<") => (ItemKind::Use, 1),
        "extern" => (ItemKind::ExternCrate, 2),
        "impl" => (ItemKind::Impl, 1),
        "macro_rules" if second.is("!") => (ItemKind::MacroRules, 2),
        "mod" => (ItemKind::Module, 1),
        "trait" => (ItemKind::Trait, 1),
        "type" => (ItemKind::Alias, 1),
        "fn" if is_named => (ItemKind::Function, 1),
        "const" | "static" if is_named => (ItemKind::Constant, 1),
        "struct" | "enum" | "union" if is_named => (ItemKind::Type, 1),
        _ => {
            let in_path = |token: &&Token| token.is_name() || token.is("::") || token.is("$");
            if is_call(tokens, tokens.iter().take_while(in_path).count()) {
                (ItemKind::Invocation, 0)
            } else {
                (ItemKind::Other, 0)
            }
        }
    }
}

/// How many of the tokens after the keyword belong to the item.
fn length(kind: ItemKind, rest: &[Token]) -> usize {
    use ItemKind::*;
    let mut angle_depth = 0;
    for (index, token) in rest.iter().enumerate() {
        angle_depth += i32::from(token.is("<")) - i32::from(token.is(">"));
        let ends = match kind {
            InnerAttribute => true,
            Use | ExternCrate | Constant | Alias => token.is(";"),
            MacroRules | Invocation if token.kind == Kind::Group => {
                return index + 1 + usize::from(is_at(rest, index + 1, &[";"]));
            }
            // Braces inside angle brackets are a const argument.
            _ => token.is(";") || (token.is("{") && angle_depth <= 0),
        };
        if ends {
            return index + 1;
        }
    }
    rest.len()
}
