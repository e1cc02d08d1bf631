//! What the Competitive Companion browser extension posts about a problem.

use super::Draft;
use anyhow::Result;
use referee::{FileName, Keys, OnlineJudge};
use serde::Deserialize;
use std::path::PathBuf;

/// It posts to all of these.
pub const PORTS: &[u16] = &[1327, 4244, 6174, 10042, 10043, 10045, 27121];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Post {
    name: String,
    /// The judge's name, and then the contest's.
    group: Option<String>,
    url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
    pub batch: Batch,
}

/// A contest comes as `size` posts with one `id`, and a single problem as a batch of one.
#[derive(Deserialize)]
pub struct Batch {
    pub id: String,
    pub size: usize,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// The texts of a sample's files: its input and its answer, or else its one transcript.
pub type Sample = Vec<String>;

impl Post {
    pub fn title(&self) -> String {
        printable(&self.name)
    }

    pub fn url(&self) -> Option<String> {
        self.url
            .as_deref()
            .map(printable)
            .filter(|it| !it.is_empty())
    }

    pub fn samples(&self) -> Vec<Sample> {
        let sample = |test: &Test| {
            let (input, output) = (plain(&test.input), plain(&test.output));
            match self.interactive {
                Some(true) => vec![format!(
                    "The judge says:\n{input}\nThe solution says:\n{output}"
                )],
                _ => vec![input, output],
            }
        };
        self.tests.iter().map(sample).collect()
    }

    /// The names of the files that hold a [`Sample`].
    pub fn sample_paths(&self, number: usize) -> Vec<PathBuf> {
        let extensions: &[_] = if self.interactive == Some(true) {
            &["interaction"]
        } else {
            &["in", "ans"]
        };
        extensions
            .iter()
            .map(|it| format!("sample-{number}.{it}").into())
            .collect()
    }

    pub fn to_draft(&self) -> Result<Draft> {
        let file = |channel: &Option<Channel>| {
            let name = channel
                .iter()
                .find(|it| it.kind == "file")
                .and_then(|it| it.file_name.clone());
            name.map(FileName::try_from).transpose()
        };
        let keys = Keys {
            url: self.url(),
            // A limit that makes no sense, such as 0, is as good as none.
            time_limit: self
                .time_limit
                .map(|ms| ms / 1000.0)
                .filter(|&it| referee::seconds(it).is_ok()),
            memory_limit: self
                .memory_limit
                .filter(|&it| referee::megabytes(it).is_ok()),
            input_file: file(&self.input)?,
            output_file: file(&self.output)?,
            interactive: self.interactive.filter(|&it| it),
            ..Keys::default()
        };
        let mut draft = Draft {
            title: Some(self.title()).filter(|it| !it.is_empty()),
            keys,
            ..Draft::default()
        };
        for (sample, number) in self.samples().into_iter().zip(1..) {
            draft.testdata.extend(
                self.sample_paths(number)
                    .into_iter()
                    .zip(sample.into_iter().map(Into::into)),
            );
        }
        if self.interactive == Some(true) {
            draft.warnings.push(
                "is interactive: its samples are only transcripts, and are not run".to_owned(),
            );
        }
        let (url, group) = (
            self.url().unwrap_or_default(),
            self.group.as_deref().unwrap_or_default(),
        );
        draft.complete(OnlineJudge::of_page(&url, group));
        Ok(draft)
    }
}

/// A sample without the typesetting of its page: non-breaking, thin and zero-width spaces.
fn plain(sample: &str) -> String {
    let is_space = |c| matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}');
    let spaced = sample.replace("&nbsp;", " ").replace(is_space, " ");
    spaced
        .replace(['\u{200b}', '\u{2060}', '\u{feff}'], "")
        .replace("\r\n", "\n")
}

/// One line that cannot steer a terminal or reorder the text around it.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|&c| !steers(c)).take(500).collect()
}
