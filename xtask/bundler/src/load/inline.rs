//! Puts module files, included files and `env!` values in their places.

use super::configure::Configuration;
use crate::syntax::{Item, ItemKind, MacroPart, Token, comma_separated, is_at, is_leading_colons};
use crate::syntax::{exported_macro, parse_file, snippet};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// No real crate nests files this deep, so one that does includes itself.
const MAX_DEPTH: usize = 64;

const INCLUDES: [&str; 3] = ["include", "include_bytes", "include_str"];

/// The name of the macro whose head ends `before`, if its `rules` include a file. rustc looks for
/// that beside the macro's caller.
pub fn including_macro<'a>(before: &'a [Token], rules: &Token) -> Option<&'a str> {
    let includes = |name: &&str| rules.mentions(name);
    match MacroPart::after(before)? {
        MacroPart::Rules(name) if INCLUDES.iter().any(includes) => Some(name),
        _ => None,
    }
}

/// Expands the code of one file or inline module, whose place decides where the files that it names
/// are.
#[derive(Clone)]
pub struct Inliner<'a> {
    configuration: &'a Configuration<'a>,
    file: PathBuf,
    /// Where `mod name;` looks.
    modules: PathBuf,
    /// What `#[path]` is relative to.
    path_base: PathBuf,
    depth: usize,
}

impl<'a> Inliner<'a> {
    pub fn new(file: &Path, configuration: &'a Configuration) -> Self {
        Self {
            configuration,
            file: file.to_owned(),
            modules: folder_of(file),
            path_base: folder_of(file),
            depth: 0,
        }
    }

    pub fn read(&self) -> Result<Token> {
        let name = || self.file.display().to_string();
        ensure!(self.depth < MAX_DEPTH, "{} includes itself", name());
        let source = fs::read_to_string(&self.file).with_context(name)?;
        // rustc, too, reads CRLF as LF, even inside a string.
        let source = source.replace("\r\n", "\n");
        let source = source.trim_start_matches('\u{feff}');
        let source = &source[rustc_lexer::strip_shebang(source).unwrap_or(0)..];
        let mut code = parse_file(source, &self.file).with_context(name)?;
        self.configuration.apply(&mut code);
        self.expand(&mut code)?;
        Ok(code)
    }

    pub fn expand(&self, group: &mut Token) -> Result<()> {
        let mut index = 0;
        while index < group.inner.len() {
            let may_start_module = group.inner[index].is_any(&["#", "pub", "mod"]);
            index = if may_start_module && let Some(end) = self.module(group, index)? {
                end
            } else if let Some(end) = self.builtin_macro(group, index)? {
                end
            } else if exported_macro(&group.inner[..index]).is_some()
                || including_macro(&group.inner[..index], &group.inner[index]).is_some()
            {
                index + 1
            } else {
                self.expand(&mut group.inner[index])?;
                index + 1
            };
        }
        Ok(())
    }

    /// Fills in the module that starts at `start`, if one does, and returns where it ends.
    fn module(&self, group: &mut Token, start: usize) -> Result<Option<usize>> {
        let item = Item::first_of(&group.inner[start..]);
        if item.kind != ItemKind::Module || item.rest.len() != 2 {
            return Ok(None);
        }
        let name = item.name().to_owned();
        let last = start + item.tokens.len() - 1;
        let attribute = item.attribute("path");
        let path = attribute.and_then(|attribute| attribute.inner.last()?.string_value());
        let path = path.map(|path| self.path_base.join(path));
        let attribute_end = attribute.and_then(|attribute| item.tokens.element_offset(attribute));

        if item.body().is_some() {
            let modules = path.unwrap_or_else(|| self.modules.join(&name));
            let inside = Self {
                path_base: modules.clone(),
                modules,
                ..self.clone()
            };
            inside.expand(&mut group.inner[last])?;
            return Ok(Some(last + 1));
        }

        let plain = self.modules.join(format!("{name}.rs"));
        let nested = self.modules.join(&name);
        let inside = match path {
            Some(file) => self.enter(folder_of(&file), file),
            None if plain.is_file() => self.enter(nested, plain),
            None => self.enter(nested.clone(), nested.join("mod.rs")),
        };
        // A missing file may be for another platform. If its module is live, `check` refuses it.
        if !inside.file.is_file() {
            return Ok(None);
        }
        group.inner[last] = bracketed(inside.read()?, " {", "\n");
        let Some(offset) = attribute_end else {
            return Ok(Some(last + 1));
        };
        group.replace(start + offset - 1..start + offset + 1, Vec::new());
        Ok(Some(last - 1))
    }

    /// Expands the macro at `index` if it reads from this machine, and returns where it ends.
    fn builtin_macro(&self, group: &mut Token, index: usize) -> Result<Option<usize>> {
        let [name, bang, arguments, ..] = &group.inner[index..] else {
            return Ok(None);
        };
        let is_builtin = name.is_any(&["env", "option_env"]) || name.is_any(&INCLUDES);
        if !bang.is("!") || !is_builtin {
            return Ok(None);
        }
        let first = comma_separated(&arguments.inner).next();
        let Some(argument) = first.and_then(|first| self.constant(first)) else {
            return Ok(None);
        };
        let Some(start) = std_path_start(&group.inner, index) else {
            return Ok(None);
        };
        let file = folder_of(&self.file).join(&argument);
        let mut end = index + 3;
        let replacement = match (name.text.as_str(), self.configuration.variable(&argument)) {
            ("env", Some(value)) => snippet(&format!("{value:?}")),
            ("option_env", Some(value)) => snippet(&format!("Some({value:?})")),
            ("env" | "option_env", None) => return Ok(None),
            _ if !file.is_file() => return Ok(None),
            ("include_str", _) => snippet(&format!("{:?}", fs::read_to_string(file)?)),
            ("include_bytes", _) => snippet(&format!("b\"{}\"", fs::read(file)?.escape_ascii())),
            _ => {
                let code = self.enter(folder_of(&file), file).read()?;
                if is_expression(&code.inner) {
                    vec![bracketed(code, "(", "")]
                } else {
                    end += usize::from(is_at(&group.inner, end, &[";"]));
                    code.inner
                }
            }
        };
        let length = replacement.len();
        group.replace(start..end, replacement);
        Ok(Some(start + length))
    }

    /// The value of a string made of literals, `concat!` and `env!`.
    fn constant(&self, expression: &[Token]) -> Option<String> {
        match expression {
            [literal] => literal.string_value(),
            [name, _, parts] if name.is("concat") => {
                let parts = comma_separated(&parts.inner);
                parts.map(|part| self.constant(part)).collect()
            }
            [name, _, key] if name.is("env") => {
                let key = key.inner.first()?.string_value()?;
                self.configuration.variable(&key)
            }
            _ => None,
        }
    }

    fn enter(&self, modules: PathBuf, file: PathBuf) -> Self {
        Self {
            configuration: self.configuration,
            path_base: folder_of(&file),
            file,
            modules,
            depth: self.depth + 1,
        }
    }
}

/// Whether an included file holds an expression rather than items.
fn is_expression(tokens: &[Token]) -> bool {
    match (Item::first_of(tokens).kind, tokens.last()) {
        (ItemKind::Other, Some(_)) => true,
        (ItemKind::Invocation, Some(last)) => !last.is_any(&[";", "{"]),
        _ => false,
    }
}

/// Where the path of the macro at `index` starts, unless it leads to some other crate's macro.
fn std_path_start(tokens: &[Token], index: usize) -> Option<usize> {
    match &tokens[..index] {
        [before @ .., root, colons] if colons.is("::") && root.is_any(&["std", "core"]) => {
            let is_absolute = before.last().is_some_and(|last| last.is("::"))
                && is_leading_colons(tokens, before.len() - 1);
            Some(before.len() - usize::from(is_absolute))
        }
        [.., last] if last.is("::") => None,
        _ => Some(index),
    }
}

/// A file's code inside the bracket that ends `opening`, after `padding`.
fn bracketed(mut code: Token, opening: &str, padding: &str) -> Token {
    let bracket = opening.trim_start();
    code.space = opening.replace(bracket, "");
    code.text = bracket.to_owned();
    if let Some(first) = code.inner.first_mut() {
        first.space.insert_str(0, padding);
    }
    // The file may end in a line comment.
    if !code.end_space.ends_with('\n') {
        code.end_space.push('\n');
    }
    code
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}
