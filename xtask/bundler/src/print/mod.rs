//! Writes the crates out as one file, the author's code first and as it was written.

mod crate_attributes;
mod licence_notice;
mod spacing;

use self::licence_notice::Notices;
use self::spacing::{Spacing, Writer};
use crate::crates::{Crate, EXTERN_CORE};
use crate::macro_uses::leading_to;
use crate::refusal::Refusal;
use crate::request::Request;
use crate::syntax::Listing;
use anyhow::{Result, bail};
use cargo_metadata::Edition;

/// How every bundle starts.
pub const MARK: &str = "// Made by `cargo xtask bundle";

/// How tightly the libraries are written, from the most readable on.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Readable,
    Unindented,
    ThirdPartyMinified,
    Minified,
}

/// The layouts to try while the bundle is over the limit, with what the user is told.
const STEPS: [(Layout, &str); 3] = [
    (Layout::Unindented, "removing the libraries' indentation"),
    (
        Layout::ThirdPartyMinified,
        "minifying the third-party libraries",
    ),
    (Layout::Minified, "minifying all libraries"),
];

#[derive(Default)]
pub struct Printed {
    pub listing: Listing,
    /// The offset at which the libraries start.
    pub solution_end: usize,
    /// One for each step that made it smaller.
    pub notes: Vec<String>,
    /// A line for each crate, with its bytes.
    sizes: String,
}

impl Printed {
    /// The size with which it arrives, as a web form sends each line end as CRLF.
    pub fn bytes(&self) -> usize {
        self.listing.text.len() + self.listing.text.matches('\n').count()
    }
}

/// Prints `crates` in the most readable layout that fits the judge's limit.
pub fn print(crates: &[Crate], request: &Request) -> Result<Printed> {
    let (first, steps) = match request.minify {
        true => (Layout::Minified, &[][..]),
        false => (Layout::Readable, &STEPS[..]),
    };
    let mut steps = steps.iter();
    let mut notes = Vec::new();
    let mut printed = print_as(crates, request, first);
    let limit = request.judge.max_bytes;
    while printed.bytes() > limit {
        let bytes = printed.bytes();
        let Some(&(layout, step)) = steps.next() else {
            bail!(Refusal::new(format!(
                "even minified, the bundle has {bytes} bytes, over the limit of {limit}:{}",
                printed.sizes
            )));
        };
        notes.push(format!("{bytes} bytes is over the limit; {step}"));
        printed = print_as(crates, request, layout);
    }
    Ok(Printed { notes, ..printed })
}

fn print_as(crates: &[Crate], request: &Request, layout: Layout) -> Printed {
    let binary = &request.binary;
    let edition = request.judge.edition;
    let mut printed = Printed::default();
    let listing = &mut printed.listing;
    listing.text =
        format!("{MARK} {binary}` for Rust {edition}. Edit the source, not this file.\n");
    listing.text += &crate_attributes::for_bundle(crates, edition);
    let mut text_readers = leading_to(crates, |definition| {
        definition.rules.mentions("stringify") || definition.rules.mentions("doc")
    });
    text_readers.insert("stringify");
    let mut notices = Notices::default();
    for krate in crates.iter().rev() {
        let start = listing.text.len();
        let module = &krate.module;
        if krate.is_binary() {
            let mut solution = Listing::default();
            solution.write(&krate.code);
            listing.copy_trimmed(&solution);
            listing.text += "\n";
            if edition == Edition::E2015 {
                listing.text += EXTERN_CORE;
            }
            printed.solution_end = listing.text.len();
        } else if krate.code.inner.is_empty() {
            // The module must exist, because a glob or a macro's argument still names it.
            listing.text += &format!("\npub mod {module} {{}}\n");
        } else {
            let spacing = match layout {
                Layout::Minified => Spacing::Minified,
                Layout::ThirdPartyMinified if krate.is_third_party() => Spacing::Minified,
                _ => Spacing::AsWritten,
            };
            let mut writer = Writer::new(layout == Layout::Readable, &text_readers);
            writer.tokens(&krate.code.inner, spacing);
            let notice = notices.of(krate);
            listing.text += &format!("\n{notice}#[allow(warnings)]\npub mod {module} {{\n");
            listing.copy_trimmed(&writer.listing);
            listing.text += "\n}\n";
        }
        let bytes = listing.text.len() - start;
        printed.sizes += &format!("\n{bytes:>9}  {}", krate.package.name);
    }
    printed
}
