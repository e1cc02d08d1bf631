//! Adds a problem that the browser has posted, or the samples that a known one lacks.

use super::companion::{Post, Sample};
use super::draft::TESTDATA;
use super::install::{counted, install};
use super::name::Names;
use crate::transaction::Transaction;
use anstream::println;
use anyhow::{Context, Result};
use problems::{Problem, Workspace};
use process::Cancel;
use referee::{shown, write_file};
use std::fs;
use std::path::Path;

/// Says what it did, with the path of the problem's source. `folder` leads from the root.
pub fn add_post(post: &Post, folder: &Path, cancel: &Cancel) -> Result<()> {
    let title = post.title();
    let add = || {
        let transaction = Transaction::begin(&Workspace::load(None, cancel)?, cancel)?;
        let workspace = &transaction.workspace;
        let mut problems = workspace.problems.iter();
        let Some(known) = problems.find(|problem| is_posted(problem, post)) else {
            let place = Names::of(workspace, folder)?.for_title(&title);
            let mut draft = post.to_draft()?;
            draft.case_count = add_new_samples(&transaction.staging.join(TESTDATA), post)?;
            return install(transaction, &[place], &draft);
        };
        let name = &known.name;
        let added = counted(add_new_samples(&known.testdata, post)?, "sample");
        let source = shown(known.source());
        println!("Kept {name}, which is \"{title}\" already, and added {added}: {source}");
        Ok(())
    };
    add().with_context(|| format!("cannot add \"{title}\""))
}

/// A page has many URLs and may hold many problems, so the title must match, and the URL or the samples.
fn is_posted(problem: &Problem, post: &Post) -> bool {
    let own_url = problem.package.metadata["judge"]["url"].as_str();
    let has_url = own_url.is_some() && own_url == post.url().as_deref();
    let own_title = problem.package.description.as_deref();
    if own_title != Some(&post.title()) {
        // A problem that was made by name has no title to differ.
        return has_url && post.batch.size <= 1 && own_title == Some("A contest problem");
    }
    let stored = stored_samples(&problem.testdata, post);
    let posted = post.samples();
    let are_all_in = |some: &[Sample], all: &[Sample]| {
        !some.is_empty() && some.iter().all(|sample| all.contains(sample))
    };
    has_url || are_all_in(&stored, &posted) || are_all_in(&posted, &stored)
}

/// A sample is new if its input is, so that an answer which the user has corrected stays.
fn add_new_samples(testdata: &Path, post: &Post) -> Result<usize> {
    let stored = stored_samples(testdata, post);
    let mut new = post.samples();
    new.retain(|sample| !stored.iter().any(|old| old[0] == sample[0]));
    let is_free = |file: &String| !testdata.join(file).exists();
    let numbered = (1..).map(|number| post.sample_files(number));
    let free = numbered.filter(|files| files.iter().all(is_free));
    for (sample, files) in new.iter().zip(free) {
        for (text, file) in sample.iter().zip(files) {
            write_file(&testdata.join(file), text)?;
        }
    }
    Ok(new.len())
}

fn stored_samples(testdata: &Path, post: &Post) -> Vec<Sample> {
    let read = |file| {
        let text = fs::read_to_string(testdata.join(file)).ok()?;
        Some(text.replace("\r\n", "\n"))
    };
    let sample = |number| post.sample_files(number).into_iter().map(read).collect();
    let file_count = fs::read_dir(testdata).map_or(0, Iterator::count);
    (1..=file_count).filter_map(sample).collect()
}
