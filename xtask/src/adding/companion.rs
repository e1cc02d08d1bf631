//! What the Competitive Companion browser extension posts about a problem.

use super::draft::Draft;
use anyhow::Result;
use referee::{FileName, OnlineJudge};
use serde::Deserialize;
use serde_json::Value;

/// Some pages give a standard stream where a file's name belongs. In lower case, it starts so.
const STREAM_NAMES: [&str; 3] = ["standard ", "стандартный ", "стандартне "];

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
    input: Option<Value>,
    output: Option<Value>,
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

/// The texts of a sample's files: its input and its answer, or else its one transcript.
pub type Sample = Vec<String>;

impl Post {
    pub fn title(&self) -> String {
        printable(&self.name)
    }

    /// The problem's own page.
    pub fn url(&self) -> Option<String> {
        let url = printable(self.url.as_ref().filter(|url| !url.is_empty())?);
        // Codeforces also lists a whole contest on one page, and then only the title has the letter.
        if self.judge().as_deref() == Some("codeforces")
            && let Some(contest) = url.split(['?', '#']).next()?.strip_suffix("/problems")
            && let Some((letter, _)) = self.name.split_once(". ")
            && letter.chars().all(|c| c.is_ascii_alphanumeric())
        {
            return Some(format!("{contest}/problem/{letter}"));
        }
        Some(url)
    }

    fn judge(&self) -> Option<String> {
        let url = self.url.as_deref().unwrap_or_default();
        OnlineJudge::of_page(url, self.group.as_deref().unwrap_or_default())
    }

    pub fn samples(&self) -> Vec<Sample> {
        let sample = |test: &Test| {
            let input = plain(&test.input);
            let output = plain(&test.output);
            if self.interactive != Some(true) {
                return vec![input, output];
            }
            let transcript = format!("The judge says:\n{input}\nThe solution says:\n{output}");
            vec![transcript]
        };
        self.tests.iter().map(sample).collect()
    }

    /// The names of the files that hold a [`Sample`].
    pub fn sample_files(&self, number: usize) -> Vec<String> {
        let file = |extension| format!("sample-{number}.{extension}");
        match self.interactive {
            Some(true) => vec![file("interaction")],
            _ => vec![file("in"), file("ans")],
        }
    }

    /// All but the samples.
    pub fn to_draft(&self) -> Result<Draft> {
        let mut draft = Draft::default();
        let keys = &mut draft.keys;
        keys.url = self.url();
        keys.judge = self.judge();
        // A limit that makes no sense, such as 0, is as good as none.
        let seconds = self.time_limit.map(|milliseconds| milliseconds / 1000.0);
        keys.time_limit = seconds.filter(|&limit| referee::seconds(limit).is_ok());
        let megabytes = self.memory_limit;
        keys.memory_limit = megabytes.filter(|&limit| referee::megabytes(limit).is_ok());
        keys.input_file = self.input.as_ref().and_then(named_file).transpose()?;
        keys.output_file = self.output.as_ref().and_then(named_file).transpose()?;
        keys.interactive = self.interactive.filter(|&is_set| is_set);
        draft.title = Some(self.title());
        Ok(draft)
    }
}

/// The file that a post's `input` or `output` names, unless that is a standard stream.
fn named_file(stream: &Value) -> Option<Result<FileName>> {
    let name = stream["fileName"].as_str()?.trim();
    let lower = name.to_lowercase();
    let is_standard = matches!(&*lower, "stdin" | "stdout")
        || STREAM_NAMES.iter().any(|start| lower.starts_with(start));
    (stream["type"] == "file" && !is_standard).then(|| name.to_owned().try_into())
}

/// A sample without the typesetting of its page: non-breaking, thin and zero-width spaces.
fn plain(sample: &str) -> String {
    let is_space = |c| matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}');
    let spaced = sample.replace("&nbsp;", " ").replace(is_space, " ");
    let visible = spaced.replace(['\u{200b}', '\u{2060}', '\u{feff}'], "");
    visible.replace("\r\n", "\n")
}

/// One line that cannot steer a terminal or reorder the text around it.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|&c| !steers(c)).take(500).collect()
}
