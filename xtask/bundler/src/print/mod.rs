//! Writes the crates out as one file, the author's code first and as it was written.

mod attributes;
mod notice;
mod spacing;

use self::notice::Notices;
use self::spacing::{Spacing, Writer, text_reading_macros};
use super::apart::CORE;
use super::load::Crate;
use cargo_metadata::Edition;

/// How every bundle starts.
pub const MARK: &str = "// Made by `cargo xtask bundle";

/// How tightly the libraries are written, from the most readable on.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Readable,
    Unindented,
    ThirdPartyMinified,
    Minified,
}

pub struct Bundle {
    pub text: String,
    /// The bytes of each crate.
    pub sizes: Vec<(String, usize)>,
}

pub fn print(crates: &[Crate], problem: &str, edition: Edition, layout: Layout) -> Bundle {
    let mut text =
        format!("{MARK} {problem}` for Rust {edition}. Edit the source, not this file.\n");
    text += &attributes::for_bundle(crates, edition);
    let text_readers = text_reading_macros(crates);
    let mut notices = Notices::default();
    let mut sizes = Vec::new();
    for krate in crates.iter().rev() {
        let start = text.len();
        if krate.is_binary() {
            text += &solution(krate, edition);
        } else if krate.code.inner.is_empty() {
            // Only a glob or a macro's argument names it.
            text += &format!("\npub mod {} {{}}\n", krate.module);
        } else {
            let minifies = layout == Layout::Minified
                || (layout == Layout::ThirdPartyMinified && krate.is_third_party());
            let mut writer = Writer {
                text: String::new(),
                indents: layout == Layout::Readable,
                text_readers: &text_readers,
                is_in_macro: false,
            };
            let spacing = if minifies {
                Spacing::Minified
            } else {
                Spacing::AsWritten
            };
            writer.tokens(&krate.code.inner, spacing);
            let (notice, module, code) = (notices.of(krate), &krate.module, writer.text.trim());

            text += &format!("\n{notice}#[allow(warnings)]\npub mod {module} {{\n{code}\n}}\n");
        }
        sizes.push((krate.package.name.to_string(), text.len() - start));
    }
    Bundle { text, sizes }
}

fn solution(krate: &Crate, edition: Edition) -> String {
    let core = match edition {
        Edition::E2015 => CORE,
        _ => "",
    };
    format!("{}\n{core}", krate.code.to_string().trim())
}
