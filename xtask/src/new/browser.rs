//! Adds the problems that the browser posts.

use super::companion::{Post, printable};
use super::folder::Folder;
use super::install;
use super::listener::Listener;
use super::name::Names;
use crate::style::print_error;
use crate::workspace::{Problem, Workspace};
use anstream::println;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::mpsc;

/// `cargo xtask new --listen`: waits for one problem or contest, and for any that overlaps it.
pub fn run(port: Option<u16>, folder: &Folder) -> Result<ExitCode> {
    let (sender, posts) = mpsc::channel();
    let mut listener = Some(Listener::start(port, move |post| drop(sender.send(post)))?);
    println!("Click Competitive Companion's plus on a problem or a contest. Ctrl-C stops.");

    let mut batches = BTreeMap::new();
    let mut names = Vec::new();
    let mut status = ExitCode::SUCCESS;
    let mut next = posts.recv().ok();
    while let Some(post) = next {
        let batch = batches.entry(post.batch.id.clone());
        let (received, _) = batch.or_insert((0, post.batch.size));
        *received += 1;
        match add_post(post, folder) {
            Ok(added) => names.extend(added),
            Err(error) => {
                print_error(&error);
                status = ExitCode::FAILURE;
            }
        }
        batches.retain(|_, (received, size)| received < size);
        for (received, size) in batches.values() {
            println!("Received {received} of {size}; waiting for the rest. Ctrl-C stops.");
        }
        next = posts.try_recv().ok().or_else(|| {
            // Closing comes first, so that a post accepted at the last moment is still received.
            listener.take_if(|_| batches.is_empty());
            posts.recv().ok()
        });
    }
    if let [first, others @ ..] = &names[..] {
        match others {
            [] => println!("Next:"),
            _ => println!("Next, and likewise for the others:"),
        }
        super::print_next_steps(first, &folder.member(first));
    }
    Ok(status)
}

/// Adds a problem in `folder` unless the workspace has it already, and says which.
/// Returns its name if it is new.
pub fn add_post(post: Post, folder: &Folder) -> Result<Option<String>> {
    let title = printable(&post.title);
    let add = || -> Result<Option<String>> {
        // Each post must see the problems of the earlier ones.
        let workspace = Workspace::load(None)?;
        let known = workspace.problems.iter().filter(|it| is_posted(it, &post));
        if let Some(known) = known.max_by_key(|it| it.package.description == post.description()) {
            println!("Kept {}, which is \"{title}\" already", known.name);
            return Ok(None);
        }
        let name = Names::of(&workspace, folder)?.for_title(&post.title);
        let draft = post.into_draft();
        install::add(&workspace, folder, &name, &draft)?;
        println!(
            "Created {name} with {}, from \"{title}\"",
            draft.count("sample")
        );
        draft.warn(&name);
        Ok(Some(name.to_string()))
    };
    add().with_context(|| format!("cannot add \"{title}\""))
}

/// The problems of a contest may all be on one page, so there the title must match too.
fn is_posted(problem: &Problem, post: &Post) -> bool {
    let package = &problem.package;
    let url = package.metadata["judge"]["url"].as_str();
    url.is_some()
        && url == post.url().as_deref()
        && (post.batch.size <= 1 || package.description == post.description())
}
