//! What the Competitive Companion browser extension posts about a problem.

use super::draft::Draft;
use referee::Limits;
use serde::Deserialize;

/// It posts to all of these.
pub const PORTS: &[u16] = &[1327, 4244, 6174, 10042, 10043, 10045, 27121];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Post {
    #[serde(rename = "name")]
    pub title: String,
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
struct Channel {
    #[serde(rename = "type")]
    kind: String,
}

impl Post {
    pub fn url(&self) -> Option<String> {
        self.url.as_deref().and_then(nonempty)
    }

    /// The title, as a manifest holds it.
    pub fn description(&self) -> Option<String> {
        nonempty(&self.title)
    }

    pub fn into_draft(self) -> Draft {
        let interactive = self.interactive == Some(true);
        let mut draft = Draft {
            title: self.description(),
            url: self.url(),
            // A limit that makes no sense, such as 0, is as good as none.
            time_limit: (self.time_limit).and_then(|ms| Limits::seconds(ms / 1000.0).ok()),
            memory_limit: self.memory_limit.and_then(|mb| Limits::megabytes(mb).ok()),
            ..Draft::default()
        };
        for (test, number) in self.tests.iter().zip(1..) {
            let (input, output) = (plain(&test.input), plain(&test.output));
            let mut add = |extension, text: String| {
                draft
                    .testdata
                    .push((format!("sample-{number}.{extension}").into(), text.into()));
            };
            if interactive {
                add(
                    "interaction",
                    format!("The judge says:\n{input}\nThe solution says:\n{output}"),
                );
            } else {
                add("in", input);
                add("ans", output);
            }
        }
        if interactive {
            draft.rules = "interactive = true".to_owned();
            draft.caveats.push(
                "is interactive: its samples are only transcripts, and are not run".to_owned(),
            );
        }
        let uses_files = [(&self.input, "stdin"), (&self.output, "stdout")]
            .iter()
            .any(|(channel, usual)| channel.as_ref().is_some_and(|it| it.kind != *usual));
        if uses_files {
            draft
                .caveats
                .push("uses files on its judge, but standard input and output here".to_owned());
        }
        draft
    }
}

/// A sample without the typesetting of its page: non-breaking, thin and zero-width spaces.
fn plain(sample: &str) -> String {
    let spaces = |c| matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}');
    (sample.replace(spaces, " ")).replace(['\u{200b}', '\u{2060}', '\u{feff}'], "")
}

fn nonempty(text: &str) -> Option<String> {
    Some(printable(text)).filter(|text| !text.is_empty())
}

/// One line that cannot steer a terminal or reorder the text around it.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|&c| !steers(c)).take(500).collect()
}
