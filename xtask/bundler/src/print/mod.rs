//! Writes the crates out as one file, the author's code first and as it was written.

mod attributes;
mod notice;
mod spacing;

use self::notice::Notices;
use self::spacing::{Spacing, Writer};
use crate::crates::{CORE, Crate};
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

pub struct Printed {
    pub listing: Listing,
    /// The offset at which the libraries start.
    pub solution_end: usize,
    /// A line for each crate, with its bytes.
    sizes: String,
}

impl Printed {
    /// The size with which it arrives, as a web form sends each line end as CRLF.
    pub fn bytes(&self) -> usize {
        self.listing.text.len() + self.listing.text.matches('\n').count()
    }
}

/// Prints `crates` in the most readable layout that fits the judge's limit, with a note for each step.
pub fn print(crates: &[Crate], request: &Request) -> Result<(Printed, Vec<String>)> {
    let mut notes = Vec::new();
    let limit = request.judge.max_bytes;
    let first = if request.minify {
        Layout::Minified
    } else {
        Layout::Readable
    };
    let mut printed = print_as(crates, request, first);
    for (layout, step) in [
        (Layout::Unindented, "removing the libraries' indentation"),
        (
            Layout::ThirdPartyMinified,
            "minifying the third-party libraries",
        ),
        (Layout::Minified, "minifying all libraries"),
    ] {
        if printed.bytes() > limit && !request.minify {
            notes.push(format!(
                "{} bytes is over the limit; {step}",
                printed.bytes()
            ));
            printed = print_as(crates, request, layout);
        }
    }
    if printed.bytes() > limit {
        let (bytes, sizes) = (printed.bytes(), printed.sizes);
        let message = format!(
            "even minified, the bundle has {bytes} bytes, over the limit of {limit}:{sizes}"
        );
        bail!(Refusal {
            message,
            dependency: None
        });
    }
    Ok((printed, notes))
}

fn print_as(crates: &[Crate], request: &Request, layout: Layout) -> Printed {
    let (binary, edition) = (&request.binary, request.judge.edition);
    let (mut listing, mut sizes, mut solution_end) = (Listing::default(), String::new(), 0);
    listing.text =
        format!("{MARK} {binary}` for Rust {edition}. Edit the source, not this file.\n");
    listing.text += &attributes::for_bundle(crates, edition);
    let mut text_readers = leading_to(crates, |it| {
        it.rules.mentions("stringify") || it.rules.mentions("doc")
    });
    text_readers.insert("stringify");
    let mut notices = Notices::default();
    for krate in crates.iter().rev() {
        let (start, module) = (listing.text.len(), &krate.module);
        if krate.is_binary() {
            let mut solution = Listing::default();
            solution.write(&krate.code);
            listing.copy_trimmed(&solution);
            listing.text += "\n";
            if edition == Edition::E2015 {
                listing.text += CORE;
            }
            solution_end = listing.text.len();
        } else if krate.code.inner.is_empty() {
            // Only a glob or a macro's argument names it.
            listing.text += &format!("\npub mod {module} {{}}\n");
        } else {
            let minifies = layout == Layout::Minified
                || (layout == Layout::ThirdPartyMinified && krate.is_third_party());
            let mut writer = Writer::new(layout == Layout::Readable, &text_readers);
            writer.tokens(
                &krate.code.inner,
                if minifies {
                    Spacing::Minified
                } else {
                    Spacing::AsWritten
                },
            );
            listing.text += &format!(
                "\n{}#[allow(warnings)]\npub mod {module} {{\n",
                notices.of(krate)
            );
            listing.copy_trimmed(&writer.listing);
            listing.text += "\n}\n";
        }
        sizes += &format!(
            "\n{:>9}  {}",
            listing.text.len() - start,
            krate.package.name
        );
    }
    Printed {
        listing,
        solution_end,
        sizes,
    }
}
