//! Adds a problem that the browser has posted, or the samples that a known one lacks.

use super::companion::{Post, Sample};
use super::{Folder, Names, install};
use crate::files;
use anstream::println;
use anyhow::{Context, Result};
use problems::{Problem, Workspace};
use process::Cancel;
use std::fs;

/// Says what it did, with the path of the problem's source.
pub fn add_post(post: &Post, folder: &Folder, cancel: &Cancel) -> Result<()> {
    let title = post.title();
    let add = || -> Result<()> {
        // Each post must see the problems of the earlier ones.
        let workspace = Workspace::load(None, cancel)?;
        let _lock = install::lock(&workspace, cancel)?;
        if let Some(known) = workspace.problems.iter().find(|it| is_posted(it, post)) {
            let news = match add_new_samples(known, post)? {
                0 => String::new(),
                1 => ", and added 1 sample".to_owned(),
                count => format!(", and added {count} samples"),
            };
            println!(
                "Kept {}, which is \"{title}\" already{news}: {}",
                known.name,
                files::shown(known.source())
            );
            return Ok(());
        }
        let place = Names::of(&workspace, folder)?.for_title(&title);
        let draft = post.to_draft()?;
        install::add(&workspace, &place, &draft, cancel)?;
        let source = files::shown(&workspace.root.join(&place.member).join("src/main.rs"));
        println!(
            "Created {} with {}, from \"{title}\": {source}",
            place.name,
            draft.count("sample")
        );
        Ok(())
    };
    add().with_context(|| format!("cannot add \"{title}\""))
}

/// A page has many URLs and may hold many problems, so the title must match, and the URL or the samples.
fn is_posted(problem: &Problem, post: &Post) -> bool {
    let package = &problem.package;
    let has_url =
        post.url().is_some() && package.metadata["judge"]["url"].as_str() == post.url().as_deref();
    if package.description != Some(post.title()) {
        // A problem that was made by name has no title to differ.
        return has_url
            && post.batch.size <= 1
            && package.description.as_deref() == Some("A contest problem");
    }
    let (stored, posted) = (stored_samples(problem, post), post.samples());
    let are_all_in = |some: &[Sample], all: &[Sample]| {
        !some.is_empty() && some.iter().all(|it| all.contains(it))
    };
    has_url || are_all_in(&stored, &posted) || are_all_in(&posted, &stored)
}

/// A sample is new if its input is, so that an answer which the user has corrected stays.
fn add_new_samples(problem: &Problem, post: &Post) -> Result<usize> {
    let stored = stored_samples(problem, post);
    let mut new = post.samples();
    new.retain(|sample| !stored.iter().any(|it| it[0] == sample[0]));
    let paths = |number| {
        post.sample_paths(number)
            .into_iter()
            .map(|it| problem.testdata.join(it))
    };
    let free = (1..).filter(|&number| !paths(number).any(|it| it.exists()));
    for (sample, number) in new.iter().zip(free) {
        for (path, text) in paths(number).zip(sample) {
            files::replace(&path, text.as_bytes())?;
        }
    }
    Ok(new.len())
}

fn stored_samples(problem: &Problem, post: &Post) -> Vec<Sample> {
    let read = |path| {
        Some(
            fs::read_to_string(problem.testdata.join(path))
                .ok()?
                .replace("\r\n", "\n"),
        )
    };
    let sample = |number| post.sample_paths(number).into_iter().map(read).collect();
    let files = fs::read_dir(&problem.testdata)
        .into_iter()
        .flatten()
        .count();
    (1..=files).filter_map(sample).collect()
}
